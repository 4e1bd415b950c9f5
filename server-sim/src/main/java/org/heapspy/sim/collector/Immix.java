package org.heapspy.sim.collector;

import java.util.List;
import org.heapspy.model.Bytes;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.BlockArea;
import org.heapspy.sim.heap.FreeListArea;
import org.heapspy.sim.heap.Heap;

/**
 * Blackburn and McKinley's mark-region collector. The trace marks the lines that objects lie on, and the program
 * then allocates in the gaps. Objects in the sparsest blocks are evacuated, for as long as a small reserve lasts.
 */
final class Immix implements Collector {
    private static final Pseudocode CODE = Pseudocode.of("""
        new(size):
          bump through a run of free lines | ALLOCATE
        collect:
          pick the sparsest blocks | START
        """ + Pseudocode.MARK + Pseudocode.SWEEP + """
        shade(o):
          if o's block was picked: copy o out
          mark the lines that o lies on
        """);

    private static final int LARGE_SHARE = 8;

    private final Heap heap;
    private final Observer observer;
    private final BlockArea blocks;
    private final FreeListArea large;
    private final Marker marker;
    private long evacuatedBytes;

    Immix(Heap heap, Observer observer) {
        this.heap = heap;
        this.observer = observer;
        marker = new Marker(heap, observer, new MarkStack(), this::reach);
        long bytes = heap.geometry().heapBytes();
        blocks = new BlockArea(heap, "Blocks", bytes - bytes / LARGE_SHARE);
        large = new FreeListArea(heap, "Large objects", blocks.end(), Heap.BASE + heap.size() - blocks.end());
    }

    @Override
    public int allocate(int size) {
        int address = find(size);
        // The first trace may only show which blocks are sparse, so that a second can evacuate them.
        for (int attempt = 0; attempt < 2 && address == Heap.NULL; attempt++) {
            collect("There is no room for " + Bytes.text(Heap.bytesIn(size)) + ".");
            address = find(size);
        }
        return address;
    }

    private int find(int size) {
        return Heap.bytesIn(size) >= heap.geometry().large() ? large.allocate(size) : blocks.allocate(size);
    }

    @Override
    public boolean collect(String reason) {
        blocks.prepare();
        evacuatedBytes = 0;
        long sparse = blocks.blocksThatAre(BlockArea.State.EVACUATING);
        observer.collectionStarts(
                GcCollection.Scope.FULL,
                reason
                        + (sparse == 0
                                ? " No block is known to be sparse, so nothing will move."
                                : " The trace will try to evacuate " + Counts.text(sparse, "sparse block") + "."));
        marker.mark();
        new Sweeper(heap, observer, blocks, heap::release).sweep();
        new Sweeper(heap, observer, large).sweep();
        blocks.classifyBlocks();
        observer.collectionEnds("Marked " + Counts.text(blocks.lines().count(), "line") + " and evacuated "
                + Bytes.text(evacuatedBytes) + ". " + state());
        return true;
    }

    private int reach(int object) {
        if (!blocks.contains(object)) {
            return object;
        }
        int copy = blocks.stateAt(object) == BlockArea.State.EVACUATING && !heap.isPinned(object)
                ? blocks.allocateCopy(heap.sizeOf(object))
                : Heap.NULL;
        if (copy != Heap.NULL) {
            heap.copy(object, copy);
            observer.count(Observer.Work.MOVE, copy);
            evacuatedBytes += heap.bytesOf(copy);
        }
        int reached = copy == Heap.NULL ? object : copy;
        blocks.markLines(reached);
        return reached;
    }

    @Override
    public Plan plan() {
        return new Plan(List.of(blocks, large), CODE, Sweeper.PHASES);
    }

    @Override
    public List<Gauge> gauges(Area area) {
        List<BlockArea.State> states = List.of(BlockArea.State.values());
        return area.equals(large)
                ? List.of(new Gauge.MarkColour(), Gauge.largestHole(large))
                : List.of(
                        new Gauge.MarkColour(),
                        new Gauge.OfRange("Line marks", "", blocks.lines()::count),
                        new Gauge.Kinds(
                                "Block",
                                List.of("Free", "Recyclable", "Full", "Evacuating", "Reserved"),
                                address -> states.indexOf(blocks.stateAt(address))));
    }

    @Override
    public String state() {
        return "Left to fill: " + Counts.text(blocks.blocksThatAre(BlockArea.State.RECYCLABLE), "recyclable block")
                + ", then " + blocks.blocksThatAre(BlockArea.State.FREE) + " free.";
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        marker.describe(state);
        state.parts(blocks, block -> "block " + block);
        state.strips(CollectorState.Range.Kind.MARKED_LINE, blocks.lines());
    }
}
