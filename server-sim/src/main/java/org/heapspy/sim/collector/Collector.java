package org.heapspy.sim.collector;

import java.util.List;
import org.heapspy.sim.heap.Area;

/** Manages a heap's memory. */
public interface Collector {
    List<Area> areas();

    /** The events that it reports between the start and the end of a collection. */
    List<String> phases();

    /** Finds room for an object, collecting if need be. Returns {@link Heap#NULL} if even then there is none. */
    int allocate(int size);
}
