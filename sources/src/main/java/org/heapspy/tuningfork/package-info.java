/** Reads the TuningFork traces in which Jikes RVM tells of MMTk's pages. */
@NullMarked
package org.heapspy.tuningfork;

import org.jspecify.annotations.NullMarked;
