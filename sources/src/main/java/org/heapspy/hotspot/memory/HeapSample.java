package org.heapspy.hotspot.memory;

import java.util.List;
import org.heapspy.model.Extent;
import org.heapspy.model.GcHeader;
import org.heapspy.model.Space;
import org.heapspy.source.FrozenHeap;
import org.jspecify.annotations.Nullable;

/**
 * A JVM's heap as it was read at one moment.
 *
 * @param areas the non-empty areas, in address order
 * @param extents in address order
 * @param committedBytes or {@link Readings#UNKNOWN}
 */
public record HeapSample(
        List<Space> spaces,
        List<Extent> extents,
        List<Area> areas,
        long usedBytes,
        long committedBytes,
        FrozenHeap.@Nullable Obstacle obstacle) {

    /** A contiguous run of objects. A large area holds a single object, and may span regions. */
    public record Area(long bottom, long top, GcHeader.Generation generation) {}

    long areaBytes() {
        long bytes = 0;
        for (Area area : areas) {
            bytes += area.top() - area.bottom();
        }
        return bytes;
    }

    /** The area that contains an address, or null. */
    @Nullable
    Area areaAt(long address) {
        int low = 0;
        for (int high = areas.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (areas.get(middle).top() <= address) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < areas.size() && areas.get(low).bottom() <= address ? areas.get(low) : null;
    }

    GcHeader.Generation generationAt(long address) {
        Area area = areaAt(address);
        return area == null ? GcHeader.Generation.NONE : area.generation();
    }

    /** Truncates eden to this many bytes. Anything beyond them is an allocation that has no header yet. */
    public HeapSample withEdenOf(long bytes) {
        List<Area> cut = areas.stream()
                .map(area -> area.generation() == GcHeader.Generation.EDEN
                        ? new Area(area.bottom(), Math.min(area.top(), area.bottom() + bytes), area.generation())
                        : area)
                .filter(area -> area.top() > area.bottom())
                .toList();
        return new HeapSample(spaces, extents, cut, usedBytes, committedBytes, obstacle);
    }
}
