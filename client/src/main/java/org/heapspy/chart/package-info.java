/** Charts of a run, made with JFreeChart. */
@NullMarked
package org.heapspy.chart;

import org.jspecify.annotations.NullMarked;
