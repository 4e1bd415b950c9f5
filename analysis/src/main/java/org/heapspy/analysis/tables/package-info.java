/** The tables that are only shown and written, and how their rows come from a run. */
@NullMarked
package org.heapspy.analysis.tables;

import org.jspecify.annotations.NullMarked;
