/** Grades students' collectors, each in a separate process. */
@NullMarked
package org.heapspy.sim.marking;

import org.jspecify.annotations.NullMarked;
