/** GCspy's messages as values, and their bytes. */
@NullMarked
package org.heapspy.wire;

import org.jspecify.annotations.NullMarked;
