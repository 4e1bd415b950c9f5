/** Captures of every byte that a GCspy server sent on one connection. */
@NullMarked
package org.heapspy.capture;

import org.jspecify.annotations.NullMarked;
