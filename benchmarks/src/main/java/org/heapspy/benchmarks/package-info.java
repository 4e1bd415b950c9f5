/** The measurements behind {@code docs/performance.md}. */
@NullMarked
package org.heapspy.benchmarks;

import org.jspecify.annotations.NullMarked;
