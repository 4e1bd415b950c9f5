/** The trace files of the original GCspy. */
@NullMarked
package org.heapspy.trace;

import org.jspecify.annotations.NullMarked;
