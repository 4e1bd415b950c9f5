/** Seeded programs for the simulated heap. They see only roots, so they run alike under any collector. */
@NullMarked
package org.heapspy.sim.workload;

import org.jspecify.annotations.NullMarked;
