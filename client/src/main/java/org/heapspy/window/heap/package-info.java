/** The heap view: every space as a grid of tiles. */
@NullMarked
package org.heapspy.window.heap;

import org.jspecify.annotations.NullMarked;
