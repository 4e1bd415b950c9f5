/** A running HotSpot JVM as a source: watched through a log file, and frozen at gates that are full pipes. */
@NullMarked
package org.heapspy.hotspot.live;

import org.jspecify.annotations.NullMarked;
