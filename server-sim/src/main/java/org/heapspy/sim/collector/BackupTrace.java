package org.heapspy.sim.collector;

import org.heapspy.sim.heap.Heap;

/** Mark-sweep for a reference-counting collector, to free the dead cycles that counting cannot. */
final class BackupTrace {

    static final String CODE = Pseudocode.MARK + Pseudocode.SWEEP;

    private final Heap heap;
    private final ReferenceCounts counts;
    private final Marker marker;
    private final Sweeper sweeper;

    BackupTrace(Heap heap, Observer observer, ReferenceCounts counts) {
        this.heap = heap;
        this.counts = counts;
        marker = new Marker(heap, observer);
        sweeper = new Sweeper(heap, observer, counts.area);
    }

    /** Returns a caption. The recomputed counts include references from roots. */
    String run() {
        marker.mark();
        heap.forEachObject(counts.area, object -> heap.addToCount(object, -heap.count(object)));
        counts.forEachRoot(counts::increment);
        heap.forEachObject(counts.area, object -> {
            if (heap.isMarked(object)) {
                counts.forEachCounted(object, counts::increment);
            }
        });
        sweeper.sweep();
        // The trace treats the finalizer queue as a root, so it has not cleared the weak fields to objects that only
        // the queue holds. This call clears them.
        counts.freeUnreferenced();
        return "The trace freed " + sweeper.progress() + ".";
    }

    void describe(CollectorStateBuilder state) {
        marker.describe(state);
        sweeper.describe(state);
    }
}
