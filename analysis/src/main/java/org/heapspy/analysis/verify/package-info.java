/** Verifies the heaps that a runtime or a simulation lists, and follows their objects from one to the next. */
@NullMarked
package org.heapspy.analysis.verify;

import org.jspecify.annotations.NullMarked;
