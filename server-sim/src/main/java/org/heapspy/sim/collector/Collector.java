package org.heapspy.sim.collector;

import java.util.List;
import java.util.Map;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcHeader;
import org.heapspy.model.RuntimeHeapBuilder;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;

/** Manages a heap's memory. */
public interface Collector {
    Plan plan();

    /** The collector-specific streams for an area, in addition to those that every area has. */
    List<Gauge> gauges(Area area);

    /** Finds room for an object, collecting if need be. Returns {@link Heap#NULL} if even then there is none. */
    int allocate(int size);

    /** Called once a new object has been placed in the allocated memory. */
    default void initialise(int object) {}

    /** The load barrier. Given a field's value, it returns the pointer that the program receives. */
    default int loaded(int owner, int slot, int target) {
        return target;
    }

    /** The address from which the program reads an object's fields, given its pointer to the object. */
    default int forReading(int object) {
        return object;
    }

    /** The address at which the program writes an object's fields. It is also the pointer stored for that object. */
    default int forWriting(int object) {
        return object;
    }

    /** The write barrier, called after each store of a strong reference. For a root the owner is {@link Heap#NULL}. */
    default void written(int owner, int overwritten, int target) {}

    /** Does any work that a store has triggered, such as freeing. Called after the store has been shown. */
    default void afterWrite() {}

    /** Collects the whole heap, or returns false if this collector cannot. {@code reason} is a full sentence. */
    boolean collect(String reason);

    default boolean collectYoung(String reason) {
        return collect(reason);
    }

    /** Starts an incremental or concurrent collection, or returns false if this collector has none. */
    default boolean start(String reason) {
        return false;
    }

    /** Processes one object of the collection begun by {@link #start}. Returns false if none was in progress. */
    default boolean step() {
        return false;
    }

    /** Completes the collection begun by {@link #start}. By default, runs a whole collection. */
    default boolean finish(String reason) {
        return collect(reason);
    }

    /** Called when the program obtains an object without a strong reference, so that a running trace might miss it. */
    default void revived(int object) {}

    /** The index of the source line that a student's collector is at, or -1. */
    default int sourceLine() {
        return -1;
    }

    void describe(CollectorStateBuilder state);

    default GcHeader.Generation generationOf(int object) {
        return GcHeader.Generation.NONE;
    }

    /** Flags the last listed object as young or remembered, if the collector has a single remembered set. */
    default void listGeneration(int object, RuntimeHeapBuilder listed) {}

    /** Whether the current collection is using tri-colour marking at this point. */
    default boolean isTracing() {
        return true;
    }

    /** An area's name in its current role, such as "tospace". */
    default String roleOf(Area area) {
        return area.name();
    }

    /** The address that captions call 0. */
    default int addressOrigin() {
        return Heap.BASE;
    }

    default boolean countsReferences() {
        return false;
    }

    /** A sentence that describes the collector's state while the program runs. */
    String state();

    /** Empty unless the collector has generations. */
    default Map<GcCollection.Pool, PoolUse> pools() {
        return Map.of();
    }
}
