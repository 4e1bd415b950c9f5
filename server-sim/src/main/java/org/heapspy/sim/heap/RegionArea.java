package org.heapspy.sim.heap;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Equal regions, each of one type. Small objects are bump-allocated in a region of their type, and a humongous object
 * takes contiguous regions of its own.
 */
public final class RegionArea extends Area {
    /** The order matches the display of HotSpot's G1 regions. */
    public enum Type {
        FREE,
        EDEN,
        SURVIVOR,
        OLD,
        HUMONGOUS_START,
        HUMONGOUS_CONTINUED;

        public boolean isYoung() {
            return this == EDEN || this == SURVIVOR;
        }
    }

    private final Heap heap;
    private final int regionSize;
    private final boolean youngFromTheTop;
    private final Type[] types;
    private final int[] used;
    private final Map<Type, Integer> filling = new EnumMap<>(Type.class);

    public RegionArea(Heap heap, int regionBytes, boolean youngFromTheTop) {
        super("Heap", Heap.BASE, heap.size() - heap.size() % Heap.wordsIn(regionBytes));
        this.heap = heap;
        this.youngFromTheTop = youngFromTheTop;
        regionSize = Heap.wordsIn(regionBytes);
        types = new Type[(end() - start()) / regionSize];
        used = new int[types.length];
        Arrays.fill(types, Type.FREE);
    }

    @Override
    public int partSize() {
        return regionSize;
    }

    public int regions() {
        return types.length;
    }

    public int regionOf(int address) {
        return (address - start()) / regionSize;
    }

    public int startOf(int region) {
        return start() + region * regionSize;
    }

    public Type type(int region) {
        return types[region];
    }

    public Type typeAt(int address) {
        return types[regionOf(address)];
    }

    public IntStream regionsOf(Type... wanted) {
        return IntStream.range(0, types.length).filter(region -> List.of(wanted).contains(types[region]));
    }

    public int count(Type... wanted) {
        return (int) regionsOf(wanted).count();
    }

    public void forEachObjectIn(int region, IntConsumer action) {
        heap.forEachObject(startOf(region), startOf(region + 1), action);
    }

    public long usedBytes(int region) {
        return Heap.bytesIn(used[region]);
    }

    public boolean isHumongous(int size) {
        return size > regionSize / 2;
    }

    /** Takes another region only while the type has fewer than {@code mostRegions}. Returns {@link Heap#NULL} if there is no room. */
    public int allocate(Type type, int size, int mostRegions) {
        Integer region = filling.get(type);
        if (region == null || used[region] + size > regionSize) {
            IntSummaryStatistics free = regionsOf(Type.FREE).summaryStatistics();
            if (free.getCount() == 0 || count(type) >= mostRegions) {
                return Heap.NULL;
            }
            region = type.isYoung() && youngFromTheTop ? free.getMax() : free.getMin();
            types[region] = type;
            filling.put(type, region);
        }
        used[region] += size;
        return startOf(region) + used[region] - size;
    }

    /** Takes a free region for an allocator that divides it itself. Returns its start, or {@link Heap#NULL}. */
    public int allocateRegion() {
        return allocate(Type.OLD, regionSize, regions());
    }

    /** Returns {@link Heap#NULL} unless there are enough contiguous free regions. */
    public int allocateHumongous(int size) {
        int needed = (size + regionSize - 1) / regionSize;
        for (int region = 0, row = 0; region < types.length; region++) {
            row = types[region] == Type.FREE ? row + 1 : 0;
            if (row == needed) {
                takeHumongous(startOf(region - needed + 1), size);
                return startOf(region - needed + 1);
            }
        }
        return Heap.NULL;
    }

    /** Stops allocating in a region. */
    public void retire(int region) {
        filling.values().remove(region);
    }

    public void makeOld(int region) {
        types[region] = Type.OLD;
    }

    /** Frees a region and its objects, along with any continuation regions of a humongous object. */
    public void free(int region) {
        forEachObjectIn(region, heap::release);
        retire(region);
        for (int at = region; at == region || (at < types.length && types[at] == Type.HUMONGOUS_CONTINUED); at++) {
            types[at] = Type.FREE;
            used[at] = 0;
        }
    }

    /** After a compaction, makes each region old, humongous or free according to its contents. */
    public void classifyAfterCompaction() {
        filling.clear();
        Arrays.fill(types, Type.FREE);
        Arrays.fill(used, 0);
        heap.forEachObject(this, object -> {
            if (isHumongous(heap.sizeOf(object))) {
                takeHumongous(object, heap.sizeOf(object));
            } else {
                types[regionOf(object)] = Type.OLD;
                used[regionOf(object)] += heap.sizeOf(object);
            }
        });
    }

    private void takeHumongous(int address, int size) {
        for (int at = address; at < address + size; at += regionSize) {
            types[regionOf(at)] = at == address ? Type.HUMONGOUS_START : Type.HUMONGOUS_CONTINUED;
            used[regionOf(at)] = Math.min(regionSize, address + size - at);
        }
    }
}
