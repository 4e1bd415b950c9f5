/** Sorts the lines of HotSpot's logs by process and by time, whatever has collected or exported them. */
@NullMarked
package org.heapspy.hotspot.lines;

import org.jspecify.annotations.NullMarked;
