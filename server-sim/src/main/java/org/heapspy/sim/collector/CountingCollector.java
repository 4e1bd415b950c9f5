package org.heapspy.sim.collector;

import java.util.List;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;

/** A collector that counts references and allocates from a free list. */
abstract class CountingCollector implements Collector {
    final Heap heap;
    final Observer observer;
    final ReferenceCounts counts;

    private final Pseudocode code;
    private final List<SimEvent> phases;

    /** {@code phases} is empty if the collector never colours objects. */
    CountingCollector(Heap heap, Observer observer, String code, List<SimEvent> phases) {
        this.heap = heap;
        this.observer = observer;
        this.code = Pseudocode.of(code);
        this.phases = phases;
        counts = new ReferenceCounts(heap, observer, this::lowered);
    }

    /** Called when an object's count has been decremented. */
    void lowered(int object) {}

    @Override
    public void written(int owner, int overwritten, int target) {
        counts.replace(overwritten, target);
    }

    @Override
    public void afterWrite() {
        counts.freeUnreferenced();
    }

    @Override
    public int allocate(int size) {
        int address = counts.area.allocate(size);
        return address == Heap.NULL && collect(CaptionText.noHole(counts.area, size))
                ? counts.area.allocate(size)
                : address;
    }

    @Override
    public Plan plan() {
        return new Plan(List.of(counts.area), code, phases);
    }

    @Override
    public List<Gauge> gauges(Area shown) {
        return phases.isEmpty()
                ? List.of(counts.gauge(), Gauge.largestHole(counts.area))
                : List.of(counts.gauge(), new Gauge.MarkColour(), Gauge.largestHole(counts.area));
    }

    @Override
    public String state() {
        return counts.state();
    }

    @Override
    public boolean countsReferences() {
        return true;
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        state.objects(
                "To be freed",
                counts.unreferenced().stream(),
                counts.unreferenced().size());
        state.freeList(counts.area);
    }
}
