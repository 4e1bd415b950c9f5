/** Compiles a student's collector, runs it as one of ours, and checks each of its calls. */
@NullMarked
package org.heapspy.sim.homework;

import org.jspecify.annotations.NullMarked;
