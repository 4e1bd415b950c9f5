/** A run's figures, and the rules that judge it. */
@NullMarked
package org.heapspy.analysis.findings;

import org.jspecify.annotations.NullMarked;
