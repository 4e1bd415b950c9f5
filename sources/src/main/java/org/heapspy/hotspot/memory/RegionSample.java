package org.heapspy.hotspot.memory;

import java.util.ArrayList;
import java.util.List;
import org.heapspy.hotspot.HeapPictures;
import org.heapspy.hotspot.Regions;
import org.heapspy.model.Accuracy;
import org.heapspy.model.Extent;
import org.heapspy.model.GcHeader;
import org.heapspy.model.Space;
import org.heapspy.source.FrozenHeap;
import org.jspecify.annotations.Nullable;

/** Gathers a sample of a heap that is a row of equal regions. */
final class RegionSample {
    private final Regions regions = new Regions();
    private final List<HeapSample.Area> areas = new ArrayList<>();
    private long used;

    RegionSample(long base, long regionBytes) {
        regions.base = base;
        regions.regionBytes = regionBytes;
    }

    /** {@code generation} is null if it holds no objects. A region that {@code continues} belongs to the object before it. */
    void add(int index, int type, long bottom, long top, GcHeader.@Nullable Generation generation, boolean continues) {
        HeapReader.check(
                bottom == regions.base + index * regions.regionBytes
                        && top >= bottom
                        && top - bottom <= regions.regionBytes,
                bottom);
        regions.put(index, type);
        regions.set(Regions.Column.USED, index, top - bottom);
        used += top - bottom;
        if (generation == null || top == bottom) {
            return;
        }
        long start = bottom;
        if (continues) {
            HeapReader.check(!areas.isEmpty() && areas.get(areas.size() - 1).top() == bottom, bottom);
            start = areas.remove(areas.size() - 1).bottom();
        }
        areas.add(new HeapSample.Area(start, top, generation));
    }

    void addUncommitted(int index) {
        regions.uncommit(index);
        regions.set(Regions.Column.USED, index, 0);
    }

    HeapSample build(HeapPictures pictures, FrozenHeap.@Nullable Obstacle obstacle) {
        Space all = pictures.ofRegions(regions, Accuracy.EXACT).get(0);
        // The streams after Used and Type come only from logs.
        var space = new Space(
                all.layout().withStreams(all.layout().streams().subList(0, 2)),
                "",
                all.control(),
                all.streams().subList(0, 2));
        var extent = new Extent(0, 0, regions.base, space.tiles() * regions.regionBytes, regions.regionBytes);
        return new HeapSample(List.of(space), List.of(extent), areas, used, regions.committedBytes(), obstacle);
    }
}
