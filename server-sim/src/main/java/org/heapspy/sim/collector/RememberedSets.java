package org.heapspy.sim.collector;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.heap.RegionArea;

/** For each region, the old objects elsewhere that may point into it. An entry may be stale, which costs only a needless scan. */
final class RememberedSets {
    private final Heap heap;
    private final RegionArea area;
    private final List<Set<Integer>> sources;

    RememberedSets(Heap heap, RegionArea area) {
        this.heap = heap;
        this.area = area;
        sources = Stream.<Set<Integer>>generate(HashSet::new)
                .limit(area.regions())
                .toList();
    }

    /**
     * Records a cross-region reference and returns whether it is new. Skips young owners, which are always collected.
     */
    boolean note(int owner, int target) {
        return owner != Heap.NULL
                && target != Heap.NULL
                && area.regionOf(owner) != area.regionOf(target)
                && !area.typeAt(owner).isYoung()
                && sources.get(area.regionOf(target)).add(owner);
    }

    void noteAll(int owner) {
        heap.forEachReference(owner, target -> note(owner, target));
    }

    int size(int region) {
        return sources.get(region).size();
    }

    /** The old objects outside some regions that may point into them, in address order. */
    int[] into(BitSet regions) {
        return regions.stream()
                .flatMap(region -> sources.get(region).stream().mapToInt(Integer::intValue))
                .filter(owner -> heap.isObject(owner)
                        && !regions.get(area.regionOf(owner))
                        && !area.typeAt(owner).isYoung())
                .distinct()
                .sorted()
                .toArray();
    }

    void clear(int region) {
        sources.get(region).clear();
    }

    void rebuild() {
        sources.forEach(Set::clear);
        heap.forEachObject(area, this::noteAll);
    }
}
