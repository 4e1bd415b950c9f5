package org.heapspy.sim.collector;

import java.util.BitSet;
import org.heapspy.model.GcHeader.Colour;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.RegionArea;

/** What a finished marking has found to be live in each region. */
final class RegionLiveness {
    private final RegionArea area;
    private final BitSet objects = new BitSet();
    private final long[] bytes;

    /** Reads the marks, and clears them for the next marking. */
    RegionLiveness(Heap heap, RegionArea area) {
        this.area = area;
        bytes = new long[area.regions()];
        heap.forEachObject(area, object -> {
            if (heap.isMarked(object)) {
                objects.set(object);
                bytes[area.regionOf(object)] += heap.bytesOf(object);
                heap.setColour(object, Colour.WHITE);
            } else {
                // Clear a dead object's references, since their targets may be freed before it is.
                heap.updateAllReferences(object, target -> Heap.NULL);
            }
        });
    }

    BitSet objects() {
        return objects;
    }

    long bytesIn(int region) {
        return bytes[region];
    }

    /** Frees the regions of these types that hold nothing live, and returns how many regions that frees. */
    int freeDeadRegions(RegionArea.Type... types) {
        int before = area.count(RegionArea.Type.FREE);
        area.regionsOf(types).filter(region -> bytes[region] == 0).forEach(area::free);
        return area.count(RegionArea.Type.FREE) - before;
    }
}
