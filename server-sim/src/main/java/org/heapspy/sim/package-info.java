/** Runs a workload under a collector, and publishes the heap through the server API. */
@NullMarked
package org.heapspy.sim;

import org.jspecify.annotations.NullMarked;
