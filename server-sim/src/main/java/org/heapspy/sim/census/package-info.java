/** Counts what lies in a simulated heap into the streams of the server API. */
@NullMarked
package org.heapspy.sim.census;

import org.jspecify.annotations.NullMarked;
