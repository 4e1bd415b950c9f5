/** The language of conditions. */
@NullMarked
package org.heapspy.analysis.conditions;

import org.jspecify.annotations.NullMarked;
