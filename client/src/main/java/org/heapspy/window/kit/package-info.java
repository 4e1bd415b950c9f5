/** The parts that the window's views are built from. */
@NullMarked
package org.heapspy.window.kit;

import org.jspecify.annotations.NullMarked;
