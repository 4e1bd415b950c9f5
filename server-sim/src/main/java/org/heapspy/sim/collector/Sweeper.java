package org.heapspy.sim.collector;

import java.util.List;
import java.util.function.IntConsumer;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcHeader.Colour;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.FreeListArea;
import org.heapspy.sim.heap.Heap;

/** A pass over an area in address order, which frees white objects and makes the others white again. */
final class Sweeper {
    /** The phases of a trace that is followed by a sweep. */
    static final List<SimEvent> PHASES = List.of(SimEvent.ROOTS, SimEvent.MARK, SimEvent.SWEEP);

    private final Heap heap;
    private final Observer observer;
    private final Area area;
    private final IntConsumer free;
    private int cursor;
    private long freedBytes;
    private int freedObjects;

    Sweeper(Heap heap, Observer observer, FreeListArea area) {
        this(heap, observer, area, area::free);
    }

    Sweeper(Heap heap, Observer observer, Area area, IntConsumer free) {
        this.heap = heap;
        this.observer = observer;
        this.area = area;
        this.free = free;
        cursor = area.end();
    }

    /** Runs the whole sweep without a break. */
    void sweep() {
        begin();
        sweep(Long.MAX_VALUE);
    }

    void begin() {
        cursor = area.start();
        freedBytes = 0;
        freedObjects = 0;
    }

    /** Sweeps about {@code budget} bytes of objects, and returns whether the area is done. */
    boolean sweep(long budget) {
        long passed = 0;
        for (cursor = heap.nextObject(cursor, area.end()); cursor < area.end() && passed < budget; ) {
            int object = cursor;
            passed += heap.bytesOf(object);
            cursor = heap.nextObject(object + heap.sizeOf(object), area.end());
            visit(object);
        }
        if (cursor < area.end()) {
            return false;
        }
        observer.at(CodePoint.SWEPT);
        observer.phaseEnds(SimEvent.SWEEP, "The sweep of " + area.name() + " is done. It freed " + progress() + ".");
        return true;
    }

    boolean isStillToPass(int object) {
        return object >= cursor;
    }

    void describe(CollectorStateBuilder state) {
        if (cursor < area.end()) {
            state.pointer("sweep", cursor);
        }
    }

    String progress() {
        return Counts.text(freedObjects, "object") + " (" + Bytes.text(freedBytes) + ")";
    }

    private void visit(int object) {
        int identity = heap.identity(object);
        boolean marked = heap.isMarked(object);
        observer.count(Observer.Work.VISIT, object);
        if (marked) {
            heap.setColour(object, Colour.WHITE);
        } else {
            freedBytes += heap.bytesOf(object);
            freedObjects++;
            free.accept(object);
        }
        observer.at(marked ? CodePoint.KEEP : CodePoint.FREE);
        observer.step(() -> "Sweeping: " + (marked ? "kept the marked " : "freed the unmarked ")
                + heap.names().object(identity) + ". Freed so far: " + progress() + ".");
    }
}
