/** Flight recordings. */
@NullMarked
package org.heapspy.hotspot.jfr;

import org.jspecify.annotations.NullMarked;
