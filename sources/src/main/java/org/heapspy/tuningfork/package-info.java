/** Reads the TuningFork traces in which Jikes RVM records MMTk's use of pages. */
@NullMarked
package org.heapspy.tuningfork;

import org.jspecify.annotations.NullMarked;
