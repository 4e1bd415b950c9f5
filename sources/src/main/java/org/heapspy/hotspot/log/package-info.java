/** HotSpot's unified GC logs. */
@NullMarked
package org.heapspy.hotspot.log;

import org.jspecify.annotations.NullMarked;
