/** What a Java heap shows of its threads, class loaders, finalizers and waste. */
@NullMarked
package org.heapspy.analysis.inspections;

import org.jspecify.annotations.NullMarked;
