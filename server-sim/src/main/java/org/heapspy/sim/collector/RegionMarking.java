package org.heapspy.sim.collector;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.RegionArea;

/** Marks a snapshot of a heap of regions while the program runs, to learn which old regions hold the most garbage. */
final class RegionMarking {
    /** Emptying a fuller region than this is not worth the copying. */
    private static final double MOST_LIVE = 0.85;

    private final Heap heap;
    private final Observer observer;
    private final RegionArea area;
    private final Marker marker;
    private final boolean takesAnyGarbage;
    private final long[] garbageBytes;
    private final Deque<Integer> candidates = new ArrayDeque<>();
    private boolean underWay;

    RegionMarking(Heap heap, Observer observer, RegionArea area, Marker marker, boolean takesAnyGarbage) {
        this.heap = heap;
        this.observer = observer;
        this.area = area;
        this.marker = marker;
        this.takesAnyGarbage = takesAnyGarbage;
        garbageBytes = new long[area.regions()];
    }

    boolean isUnderWay() {
        return underWay;
    }

    /** The old regions that are worth collecting, the one with the most garbage first. */
    Deque<Integer> candidates() {
        return candidates;
    }

    void begin(String reason) {
        candidates.clear();
        observer.collectionStarts(
                GcCollection.Scope.MAJOR, reason + " Marking will find out how much of each old region is live.");
        underWay = true;
        marker.shadeRoots();
    }

    /** Marks about {@code bytes} bytes of objects. */
    void advance(long bytes) {
        if (underWay && marker.scan(bytes)) {
            underWay = false;
            cleanUp();
        }
    }

    private void cleanUp() {
        var live = new RegionLiveness(heap, area);
        int freed = live.freeDeadRegions(RegionArea.Type.OLD, RegionArea.Type.HUMONGOUS_START);
        Arrays.setAll(garbageBytes, region -> area.usedBytes(region) - live.bytesIn(region));
        area.regionsOf(RegionArea.Type.OLD)
                .filter(region -> garbageBytes[region] > 0
                        && (takesAnyGarbage || live.bytesIn(region) < MOST_LIVE * Heap.bytesIn(area.partSize())))
                .boxed()
                .sorted(Comparator.comparingLong(region -> -garbageBytes[region]))
                .forEach(candidates::add);
        observer.at(CodePoint.CLEAN_UP);
        observer.collectionEnds("Marking has freed " + Counts.text(freed, "region")
                + " with nothing live, and listed " + Counts.text(candidates.size(), "old region") + " with "
                + Bytes.text(candidates.stream()
                        .mapToLong(region -> garbageBytes[region])
                        .sum()) + " of garbage for mixed collections.");
    }
}
