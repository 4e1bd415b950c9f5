package org.heapspy.hotspot.lines;

import org.heapspy.reading.LinePlace;

record PlacedLine(String text, LinePlace place) {}
