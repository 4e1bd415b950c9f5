package org.heapspy.hotspot.log;

import java.util.List;
import org.heapspy.model.Space;

/** A picture of the heap, with the figures that it gives exactly. Each of those may be unknown. */
record HeapPicture(List<Space> picture, long used, long capacity) {}
