package org.heapspy.sim.collector;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.heapspy.model.Bytes;
import org.heapspy.model.CollectorState;
import org.heapspy.model.TeachingAids;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.FreeListArea;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.RangeBitmap;

/** Gathers a collector's pointers, ranges and worklists for drawing. Takes the heap's word addresses. */
public final class CollectorStateBuilder {
    /** More items would not fit on screen. */
    private static final int MOST_ITEMS = 24;

    private static final int MOST_RANGES = 600;

    public final List<CollectorState.Pointer> pointers = new ArrayList<>();
    public final List<CollectorState.Range> ranges = new ArrayList<>();
    public final List<CollectorState.Worklist> worklists = new ArrayList<>();

    public final List<TeachingAids.Part> parts = new ArrayList<>();
    public final List<TeachingAids.FreeList> freeLists = new ArrayList<>();
    private final Heap heap;

    public CollectorStateBuilder(Heap heap) {
        this.heap = heap;
    }

    public void pointer(String name, int address) {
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

    /** Lists an area's parts, named by their index, if the heap is small enough to be drawn as objects. */
    void parts(Area area, IntFunction<String> name) {
        for (int part = 0;
                heap.geometry().isDrawable() && part < (area.end() - area.start()) / area.partSize();
                part++) {
            parts.add(new TeachingAids.Part(
                    name.apply(part),
                    Heap.byteAddress(area.start() + part * area.partSize()),
                    Heap.bytesIn(area.partSize())));
        }
    }

    void objects(String name, Collection<Integer> objects) {
        objects(name, objects.stream().mapToInt(Integer::intValue), objects.size());
    }

    public void objects(String name, IntStream objects, int count) {
        worklists.add(new CollectorState.Worklist(
                name,
                objects.filter(heap::isObject)
                        .limit(MOST_ITEMS)
                        .mapToObj(object -> heap.names().label(heap.identity(object)))
                        .toList(),
                count));
    }

    void freeList(FreeListArea area) {
        freeList(
                "free list",
                area.holeSizes().keySet(),
                hole -> requireNonNull(area.holeSizes().get(hole)));
    }

    /** A scenario's holes are drawn with their links. A workload has too many for that, so their sizes are listed. */
    void freeList(String name, Collection<Integer> holes, IntUnaryOperator sizeOf) {
        holes.stream()
                .limit(MOST_RANGES)
                .forEach(hole -> range(CollectorState.Range.Kind.HOLE, hole, sizeOf.applyAsInt(hole)));
        if (heap.names().areScripted()) {
            freeLists.add(new TeachingAids.FreeList(
                    name,
                    holes.stream().limit(MOST_RANGES).map(Heap::byteAddress).toList()));
        } else {
            worklists.add(new CollectorState.Worklist(
                    Character.toUpperCase(name.charAt(0)) + name.substring(1),
                    holes.stream()
                            .limit(MOST_ITEMS)
                            .map(hole -> Bytes.text(Heap.bytesIn(sizeOf.applyAsInt(hole))))
                            .toList(),
                    holes.size()));
        }
    }
}
