package org.heapspy.openj9;

import java.util.List;
import java.util.Map;
import org.heapspy.compose.HeapPart;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;

/** The parts that a heap is drawn in. */
public enum HeapShape {
    WHOLE,
    OLD_AND_LARGE,
    GENERATIONS,
    EDEN_AND_REST;

    List<HeapPart> parts(Occupancy heap) {
        HeapPart old = heap.old().less(heap.large()).as("Old space");
        HeapPart large = heap.large().as("Large object area");
        return switch (this) {
            case WHOLE -> List.of(heap.whole().as("Heap"));
            case OLD_AND_LARGE -> List.of(old, large);
            case GENERATIONS -> List.of(heap.young().as("Nursery"), old, large);
            case EDEN_AND_REST -> List.of(heap.young().as("Eden"), heap.old().as("Other regions"));
        };
    }

    /** Sets each pool's usage before the collection, unless it is already set. */
    public void setUseBefore(CollectionBuilder collection, Occupancy heap) {
        pools(heap)
                .forEach((pool, use) -> collection.pools.putIfAbsent(
                        pool, new GcCollection.MemoryUse(use.used(), Readings.UNKNOWN, Readings.UNKNOWN)));
    }

    public void setUseAfter(CollectionBuilder collection, Occupancy heap) {
        pools(heap).forEach((pool, use) -> collection.setUseAfter(pool, use.used(), use.total()));
    }

    private Map<GcCollection.Pool, Occupancy.Amount> pools(Occupancy heap) {
        Occupancy.Amount old = heap.old().less(heap.large());
        return switch (this) {
            case WHOLE -> Map.of();
            case OLD_AND_LARGE -> Map.of(GcCollection.Pool.OLD, old, GcCollection.Pool.LARGE_OBJECTS, heap.large());
            case GENERATIONS ->
                Map.of(
                        GcCollection.Pool.YOUNG,
                        heap.young(),
                        GcCollection.Pool.OLD,
                        old,
                        GcCollection.Pool.LARGE_OBJECTS,
                        heap.large());
            // The other regions have mixed ages, so they do not form a pool.
            case EDEN_AND_REST -> Map.of(GcCollection.Pool.EDEN, heap.young());
        };
    }
}
