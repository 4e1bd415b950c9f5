package org.heapspy.sim.collector;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.model.GcHeader.Colour;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.FreeListArea;
import org.heapspy.sim.heap.Heap;

/** Mark and sweep in short increments while the program runs. A barrier keeps the program's stores from hiding an object. */
final class Incremental extends SteppedCollector {
    private static final int MARKED_PER_ALLOCATED = 1;
    private static final int SWEPT_PER_ALLOCATED = 6;

    private enum Stage {
        IDLE,
        MARKING,
        SWEEPING
    }

    private final Heap heap;
    private final Observer observer;
    private final Barrier barrier;
    private final Pseudocode code;
    private final FreeListArea area;
    private final Marker marker;
    private final Sweeper sweeper;
    private final Pacer pacer;
    private Stage stage = Stage.IDLE;
    private int shadedByBarrier;

    Incremental(Heap heap, Observer observer, Tuning tuning) {
        this.heap = heap;
        this.observer = observer;
        barrier = requireNonNull(tuning.barrier());
        code = Pseudocode.of(
                barrierCode() + "collect, a little at a time: | START\n" + Pseudocode.MARK + Pseudocode.SWEEP);
        area = new FreeListArea(heap, "Heap", Heap.BASE, heap.size());
        marker = new Marker(heap, observer);
        sweeper = new Sweeper(heap, observer, area);
        pacer = new Pacer(area, tuning);
    }

    @Override
    public void written(int owner, int overwritten, int target) {
        // Roots need no barrier: either a snapshot was taken at the start, or they are rescanned at the end.
        if (stage != Stage.MARKING || owner == Heap.NULL) {
            return;
        }
        boolean fromBlack = heap.colour(owner) == Colour.BLACK;
        if (barrier == Barrier.YUASA) {
            shadedByBarrier += marker.keepSnapshot(owner, overwritten) ? 1 : 0;
        } else if (barrier == Barrier.DIJKSTRA && fromBlack) {
            shadedByBarrier += marker.shadeForBarrier(target, "which a black object now points to") ? 1 : 0;
        } else if (barrier == Barrier.STEELE && fromBlack && target != Heap.NULL && !heap.isMarked(target)) {
            marker.revert(owner);
            observer.barrier(
                    CodePoint.SHADE, () -> "The barrier made " + CaptionText.object(heap, owner) + " grey again.");
            shadedByBarrier++;
        }
    }

    @Override
    public void revived(int object) {
        if (stage == Stage.MARKING && barrier != Barrier.OFF) {
            shadedByBarrier += marker.keepRevived(object) ? 1 : 0;
        }
    }

    @Override
    public void initialise(int object) {
        if ((stage == Stage.MARKING && barrier != Barrier.STEELE) || sweeper.isStillToPass(object)) {
            heap.setColour(object, Colour.BLACK);
        }
    }

    @Override
    public int allocate(int size) {
        pacer.charge(size, this::increment);
        int address = area.allocate(size);
        if (address != Heap.NULL) {
            return address;
        }
        if (isUnderWay()) {
            observer.failed(GcCollection.Failure.CONCURRENT);
        }
        collect(CaptionText.noHole(area, size) + " The program must wait for a whole collection.");
        return area.allocate(size);
    }

    private void increment(long allocated) {
        if (isUnderWay()) {
            advance(allocated);
        } else if (area.freeBytes() < area.capacityBytes() / 2) {
            begin(
                    GcCollection.Scope.MAJOR,
                    "Only " + Bytes.text(area.freeBytes())
                            + " is free, so marking starts. The program will keep running between increments.");
        }
        if (isUnderWay()) {
            observer.incrementEnds(this::state);
        }
    }

    @Override
    boolean isUnderWay() {
        return stage != Stage.IDLE;
    }

    @Override
    void begin(GcCollection.Scope scope, String caption) {
        observer.collectionStarts(scope, caption);
        stage = Stage.MARKING;
        shadedByBarrier = 0;
        marker.shadeRoots();
    }

    @Override
    void advance(long allocated) {
        if (stage == Stage.MARKING
                && marker.scan(
                        allocated * MARKED_PER_ALLOCATED, barrier == Barrier.DIJKSTRA || barrier == Barrier.STEELE)) {
            stage = Stage.SWEEPING;
            sweeper.begin();
        } else if (stage == Stage.SWEEPING && sweeper.sweep(allocated * SWEPT_PER_ALLOCATED)) {
            stage = Stage.IDLE;
            observer.collectionEnds("The collection freed " + sweeper.progress() + ".");
        }
    }

    private String barrierCode() {
        return "write(o, field, new), while marking: | WRITE\n"
                + switch (barrier) {
                    case YUASA -> "  shade what the field held | SHADE\nnew objects are born black | ALLOCATE\n";
                    case DIJKSTRA -> "  if o is black: shade new | SHADE\nnew objects are born black | ALLOCATE\n";
                    case STEELE ->
                        "  if o is black and new is white:\n    make o grey again | SHADE\nnew objects are born white | ALLOCATE\n";
                    default -> "  tell the collector nothing | WRITE\nnew objects are born black | ALLOCATE\n";
                };
    }

    @Override
    public Plan plan() {
        return new Plan(
                List.of(area), code, List.of(SimEvent.ROOTS, SimEvent.MARK, SimEvent.SWEEP, SimEvent.INCREMENT));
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
                        + switch (barrier) {
                            case OFF -> "no barrier tells it of the program's stores.";
                            case STEELE ->
                                "the barrier has made a black object grey again " + Counts.text(shadedByBarrier, "time")
                                        + ".";
                            default -> "the barrier has shaded " + Counts.text(shadedByBarrier, "object") + ".";
                        };
            case SWEEPING -> "The sweep is under way, and has freed " + sweeper.progress() + ".";
        };
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        marker.describe(state);
        sweeper.describe(state);
        state.freeList(area);
    }
}
