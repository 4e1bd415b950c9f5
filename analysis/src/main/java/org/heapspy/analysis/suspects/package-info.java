/** What a flight recording's samples of old objects say of a leak. */
@NullMarked
package org.heapspy.analysis.suspects;

import org.jspecify.annotations.NullMarked;
