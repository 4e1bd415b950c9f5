/** Computes the tiles of a simulated heap, as streams of the server API. */
@NullMarked
package org.heapspy.sim.census;

import org.jspecify.annotations.NullMarked;
