/** The language of scenarios. */
@NullMarked
package org.heapspy.sim.script;

import org.jspecify.annotations.NullMarked;
