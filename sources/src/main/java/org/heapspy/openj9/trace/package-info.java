/** Reads OpenJ9's binary traces: the output of -Xtrace, and Snap files. */
@NullMarked
package org.heapspy.openj9.trace;

import org.jspecify.annotations.NullMarked;
