package org.heapspy.sim.collector;

import java.util.List;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Colour;
import org.heapspy.sim.heap.FreeListArea;
import org.heapspy.sim.heap.Heap;

/**
 * Mark and sweep in short increments while the program runs. The trace keeps whatever was reachable when it began:
 * Yuasa's barrier shades each reference that is overwritten, and new objects are born black.
 */
final class Incremental implements Collector {
    private static final int INCREMENTS_PER_HEAP = 128;
    private static final int MARKED_PER_ALLOCATED = 1;
    private static final int SWEPT_PER_ALLOCATED = 6;

    private enum Stage {
        IDLE,
        MARKING,
        SWEEPING
    }

    private final Heap heap;
    private final Observer observer;
    private final boolean hasBarrier;
    private final FreeListArea area;
    private final Marker marker;
    private final Sweeper sweeper;
    private Stage stage = Stage.IDLE;
    private long owedBytes;
    private int shadedByBarrier;

    Incremental(Heap heap, Observer observer, boolean hasBarrier) {
        this.heap = heap;
        this.observer = observer;
        this.hasBarrier = hasBarrier;
        area = new FreeListArea(heap, "Heap", Heap.BASE, heap.size());
        marker = new Marker(heap, observer);
        sweeper = new Sweeper(heap, observer, area);
    }

    @Override
    public void written(int owner, int overwritten, int target) {
        // The roots need no barrier, as all were shaded when the trace began.
        if (hasBarrier
                && stage == Stage.MARKING
                && owner != Heap.NULL
                && overwritten != Heap.NULL
                && !heap.isMarked(overwritten)) {
            marker.shade(overwritten);
            shadedByBarrier++;
        }
    }

    @Override
    public void initialise(int object) {
        if (stage == Stage.MARKING || sweeper.isStillToPass(object)) {
            heap.setColour(object, Colour.BLACK);
        }
    }

    @Override
    public int allocate(int size) {
        owedBytes += Heap.bytesIn(size);
        if (owedBytes >= area.capacityBytes() / INCREMENTS_PER_HEAP) {
            if (stage != Stage.IDLE) {
                advance(owedBytes);
            } else if (area.freeBytes() < area.capacityBytes() / 2) {
                begin(
                        GcCollection.Scope.MAJOR,
                        "Only " + Bytes.text(area.freeBytes())
                                + " is free, so marking starts. The program will run on between increments.");
            }
            owedBytes = 0;
            if (stage != Stage.IDLE) {
                observer.incrementEnds(this::state);
            }
        }
        int address = area.allocate(size);
        if (address != Heap.NULL) {
            return address;
        }
        if (stage != Stage.IDLE) {
            observer.failed(GcCollection.Failure.CONCURRENT);
        }
        finish();
        begin(
                GcCollection.Scope.FULL,
                CaptionText.noHole(area, size) + " The program must wait for a whole collection.");
        finish();
        return area.allocate(size);
    }

    private void begin(GcCollection.Scope scope, String caption) {
        observer.collectionStarts(scope, caption);
        stage = Stage.MARKING;
        shadedByBarrier = 0;
        marker.shadeRoots();
    }

    private void advance(long allocated) {
        if (stage == Stage.MARKING && marker.scan(allocated * MARKED_PER_ALLOCATED)) {
            stage = Stage.SWEEPING;
            sweeper.begin();
        } else if (stage == Stage.SWEEPING && sweeper.sweep(allocated * SWEPT_PER_ALLOCATED)) {
            stage = Stage.IDLE;
            observer.collectionEnds("The collection freed " + sweeper.progress() + ", all dead before it began.");
        }
    }

    private void finish() {
        while (stage != Stage.IDLE) {
            advance(area.capacityBytes());
        }
    }

    @Override
    public List<Area> areas() {
        return List.of(area);
    }

    @Override
    public List<SimEvent> phases() {
        return List.of(SimEvent.ROOTS, SimEvent.MARK, SimEvent.SWEEP, SimEvent.INCREMENT);
    }

    @Override
    public List<Gauge> gauges(Area shown) {
        return List.of(new Gauge.MarkColour(), Gauge.largestHole(area));
    }

    @Override
    public String state() {
        return switch (stage) {
            case IDLE -> CaptionText.holes(area);
            case MARKING ->
                "Marking is under way, and "
                        + (hasBarrier
                                ? "the barrier has shaded " + Counts.text(shadedByBarrier, "object") + "."
                                : "no barrier tells it of the program's stores.");
            case SWEEPING -> "The sweep is under way, and has freed " + sweeper.progress() + ".";
        };
    }
}
