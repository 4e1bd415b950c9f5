/** The simulated collectors, each a short plan over the areas of a heap. */
@NullMarked
package org.heapspy.sim.collector;

import org.jspecify.annotations.NullMarked;
