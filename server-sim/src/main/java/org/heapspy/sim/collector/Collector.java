package org.heapspy.sim.collector;

import java.util.List;
import java.util.Map;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;

/** Manages a heap's memory. */
public interface Collector {
    List<Area> areas();

    /** The events that it reports between the start and the end of a collection. */
    List<SimEvent> phases();

    /** What explains it in one of its areas, beyond what every area shows. */
    List<Gauge> gauges(Area area);

    /** Finds room for an object, collecting if need be. Returns {@link Heap#NULL} if even then there is none. */
    int allocate(int size);

    /** Called once a new object stands in its room. */
    default void initialise(int object) {}

    /** The write barrier, called after each store. For a root the owner is {@link Heap#NULL}. */
    default void written(int owner, int overwritten, int target) {}

    /** A sentence on how things stand while the program runs. */
    String state();

    /** Empty unless the collector has generations. */
    default Map<GcCollection.Pool, PoolUse> pools() {
        return Map.of();
    }
}
