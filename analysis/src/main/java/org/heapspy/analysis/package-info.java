/** Figures that are computed from the models, for any source. */
@NullMarked
package org.heapspy.analysis;

import org.jspecify.annotations.NullMarked;
