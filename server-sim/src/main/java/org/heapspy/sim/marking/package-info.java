/** Marks a class's collectors, each in a process of its own. */
@NullMarked
package org.heapspy.sim.marking;

import org.jspecify.annotations.NullMarked;
