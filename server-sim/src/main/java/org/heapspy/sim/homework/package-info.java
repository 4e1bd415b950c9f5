/** Compiles a student's collector, runs it in the simulator, and checks each of its calls. */
@NullMarked
package org.heapspy.sim.homework;

import org.jspecify.annotations.NullMarked;
