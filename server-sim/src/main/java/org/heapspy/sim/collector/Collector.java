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
    List<Area> areas();

    /** The events that it reports between the start and the end of a collection. */
    List<SimEvent> phases();

    /** What explains it in one of its areas, beyond what every area shows. */
    List<Gauge> gauges(Area area);

    /** Finds room for an object, collecting if need be. Returns {@link Heap#NULL} if even then there is none. */
    int allocate(int size);

    /** Called once a new object stands in its room. */
    default void initialise(int object) {}

    /** The load barrier. It is given what a field holds, and returns what the program gets. */
    default int loaded(int owner, int slot, int target) {
        return target;
    }

    /** Where the program reads the fields of an object to which it has this pointer. */
    default int forReading(int object) {
        return object;
    }

    /** Where it writes them. That is also the pointer that it stores for the object. */
    default int forWriting(int object) {
        return object;
    }

    /** The write barrier, called after each store of a strong reference. For a root the owner is {@link Heap#NULL}. */
    default void written(int owner, int overwritten, int target) {}

    /** Does the work that a store has made due, once the store has been seen. */
    default void afterWrite() {}

    /** Collects the whole heap. {@code reason} is a sentence. Tells whether the collector has any collection to run. */
    boolean collect(String reason);

    default boolean collectYoung(String reason) {
        return collect(reason);
    }

    /** Begins a collection that runs between the program's steps, and tells whether the collector has such a one. */
    default boolean start(String reason) {
        return false;
    }

    /** Handles one object of that collection, and tells whether it was still under way. */
    default boolean step() {
        return false;
    }

    /** Ends that collection. One that has none runs a whole one now. */
    default boolean finish(String reason) {
        return collect(reason);
    }

    /** The program gets hold of an object other than through a strong reference, so a trace under way may miss it. */
    default void revived(int object) {}

    Pseudocode pseudocode();

    /** The position of its current line, or -1. */
    default int codeLine(CodePoint point) {
        return pseudocode().positionOf(point);
    }

    void describe(CollectorStateBuilder state);

    default GcHeader.Generation generationOf(int object) {
        return GcHeader.Generation.NONE;
    }

    /** Says whether the object that was listed last is young or remembered, if the collector has one remembered set. */
    default void listGeneration(int object, RuntimeHeapBuilder listed) {}

    /** Whether the collection under way has objects in three colours at this point. */
    default boolean isTracing() {
        return true;
    }

    /** What an area is called while it has its present role. */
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

    /** A sentence on how things stand while the program runs. */
    String state();

    /** Empty unless the collector has generations. */
    default Map<GcCollection.Pool, PoolUse> pools() {
        return Map.of();
    }
}
