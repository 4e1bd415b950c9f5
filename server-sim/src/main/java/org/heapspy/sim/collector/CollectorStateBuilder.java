package org.heapspy.sim.collector;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.CollectorState;
import org.heapspy.sim.heap.FreeListArea;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.RangeBitmap;

/** Collects what a collector has in hand, to be drawn. Addresses are the heap's. */
public final class CollectorStateBuilder {
    /** More would not be seen. */
    private static final int MOST_ITEMS = 24;

    private static final int MOST_RANGES = 600;

    public final List<CollectorState.Pointer> pointers = new ArrayList<>();
    public final List<CollectorState.Range> ranges = new ArrayList<>();
    public final List<CollectorState.Worklist> worklists = new ArrayList<>();

    private final Heap heap;

    public CollectorStateBuilder(Heap heap) {
        this.heap = heap;
    }

    void pointer(String name, int address) {
        pointers.add(new CollectorState.Pointer(name, Heap.byteAddress(address)));
    }

    void range(CollectorState.Range.Kind kind, int start, int size) {
        if (ranges.size() < MOST_RANGES) {
            ranges.add(new CollectorState.Range(kind, Heap.byteAddress(start), Heap.bytesIn(size)));
        }
    }

    void strips(CollectorState.Range.Kind kind, RangeBitmap bitmap) {
        IntStream.of(bitmap.starts()).forEach(start -> range(kind, start, bitmap.size()));
    }

    void objects(String name, IntStream objects, int count) {
        worklists.add(new CollectorState.Worklist(
                name,
                objects.filter(heap::isObject)
                        .limit(MOST_ITEMS)
                        .mapToObj(object -> heap.names().label(heap.identity(object)))
                        .toList(),
                count));
    }

    void freeList(FreeListArea area) {
        area.holeSizes().entrySet().stream()
                .limit(MOST_RANGES)
                .forEach(hole -> range(CollectorState.Range.Kind.HOLE, hole.getKey(), hole.getValue()));
        worklists.add(new CollectorState.Worklist(
                "Free list",
                area.holeSizes().values().stream()
                        .limit(MOST_ITEMS)
                        .map(size -> Bytes.text(Heap.bytesIn(size)))
                        .toList(),
                area.holes()));
    }
}
