package org.heapspy.sim.collector;

import java.util.List;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.FreeListArea;
import org.heapspy.sim.heap.Heap;

/** Allocate from a free list. When no hole fits, mark what is reachable and sweep the rest onto the list. */
final class MarkSweep implements Collector {
    private final Pseudocode code;
    private final Observer observer;
    private final FreeListArea area;
    private final Marker marker;
    private final Sweeper sweeper;

    MarkSweep(Heap heap, Observer observer, GreyObjects grey) {
        code = Pseudocode.of("""
            new(size):
              take the smallest hole that fits | ALLOCATE
              if there is none: collect
            collect: | START
            """ + grey.code() + Pseudocode.SWEEP);
        this.observer = observer;
        area = new FreeListArea(heap, "Heap", Heap.BASE, heap.size());
        marker = new Marker(heap, observer, grey, object -> object);
        sweeper = new Sweeper(heap, observer, area);
    }

    @Override
    public int allocate(int size) {
        int address = area.allocate(size);
        if (address != Heap.NULL) {
            return address;
        }
        collect(CaptionText.noHole(area, size));
        return area.allocate(size);
    }

    @Override
    public boolean collect(String reason) {
        observer.collectionStarts(GcCollection.Scope.FULL, reason);
        marker.mark();
        sweeper.sweep();
        observer.collectionEnds("Nothing has moved. " + CaptionText.holes(area));
        return true;
    }

    @Override
    public Plan plan() {
        return new Plan(List.of(area), code, Sweeper.PHASES);
    }

    @Override
    public List<Gauge> gauges(Area shown) {
        return List.of(new Gauge.MarkColour(), Gauge.largestHole(area));
    }

    @Override
    public String state() {
        return CaptionText.holes(area);
    }

    @Override
    public void describe(CollectorStateBuilder state) {
        marker.describe(state);
        sweeper.describe(state);
        state.freeList(area);
    }
}
