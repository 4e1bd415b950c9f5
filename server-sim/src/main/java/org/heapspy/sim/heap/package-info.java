/** Simulated memory: objects, references, roots and allocators. It knows no collector. */
@NullMarked
package org.heapspy.sim.heap;

import org.jspecify.annotations.NullMarked;
