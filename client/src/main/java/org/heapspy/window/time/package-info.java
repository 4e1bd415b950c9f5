/** The controls that move through a run. */
@NullMarked
package org.heapspy.window.time;

import org.jspecify.annotations.NullMarked;
