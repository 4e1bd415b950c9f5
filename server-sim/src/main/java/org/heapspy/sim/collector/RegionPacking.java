package org.heapspy.sim.collector;

import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.RegionArea;

/** How a heap of regions is compacted: no object crosses the edge of a region, and humongous ones stay. */
record RegionPacking(Heap heap, RegionArea area) implements Compactor.Packing {
    /** The live objects must be marked. */
    static void compact(Heap heap, Observer observer, RegionArea area) {
        new Compactor(heap, observer, area, new RegionPacking(heap, area), top -> area.classifyAfterCompaction())
                .compact();
    }

    @Override
    public int place(int object, int top) {
        int at = takesRoom(object) ? top : object;
        while (at < object
                && (isKept(area.regionOf(at)) || area.regionOf(at) != area.regionOf(at + heap.sizeOf(object) - 1))) {
            at = area.startOf(area.regionOf(at) + 1);
        }
        return at;
    }

    @Override
    public boolean takesRoom(int object) {
        return !area.isHumongous(heap.sizeOf(object));
    }

    private boolean isKept(int region) {
        return (area.type(region) == RegionArea.Type.HUMONGOUS_START
                        || area.type(region) == RegionArea.Type.HUMONGOUS_CONTINUED)
                && heap.isMarked(heap.objectBefore(area.startOf(region)));
    }
}
