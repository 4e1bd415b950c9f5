package org.heapspy.sim.heap;

import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** An area that allocates from the smallest hole that fits, and joins neighbouring holes as objects are freed. */
public final class FreeListArea extends Area {
    private final Heap heap;
    private final NavigableMap<Integer, Integer> sizeByStart = new TreeMap<>();
    private final NavigableSet<Long> bySize = new TreeSet<>();
    private int freeWords;

    public FreeListArea(Heap heap, String name, int start, int size) {
        super(name, start, size);
        this.heap = heap;
        addHole(start, size);
    }

    /** Returns {@link Heap#NULL} if no hole is large enough. */
    public int allocate(int size) {
        Long best = bySize.ceiling(key(0, size));
        if (best == null) {
            return Heap.NULL;
        }
        int address = best.intValue();
        int rest = removeHole(address) - size;
        if (rest > 0) {
            addHole(address + size, rest);
        }
        return address;
    }

    public void free(int object) {
        int end = object + heap.sizeOf(object);
        heap.release(object);
        Map.Entry<Integer, Integer> before = sizeByStart.lowerEntry(object);
        int start = before != null && before.getKey() + before.getValue() == object ? before.getKey() : object;
        removeHole(start);
        addHole(start, end + removeHole(end) - start);
    }

    public long freeBytes() {
        return Heap.bytesIn(freeWords);
    }

    /** Maps each hole's address to its size in words. */
    public NavigableMap<Integer, Integer> holeSizes() {
        return Collections.unmodifiableNavigableMap(sizeByStart);
    }

    public int holes() {
        return bySize.size();
    }

    /** The size in bytes of the largest hole that overlaps a range. */
    public int largestHole(int from, int to) {
        int largest = 0;
        int first = requireNonNullElse(sizeByStart.floorKey(from), from);
        for (Map.Entry<Integer, Integer> hole : sizeByStart.subMap(first, to).entrySet()) {
            largest = hole.getKey() + hole.getValue() > from ? Math.max(largest, hole.getValue()) : largest;
        }
        return largest * Heap.WORD_BYTES;
    }

    private void addHole(int start, int size) {
        sizeByStart.put(start, size);
        bySize.add(key(start, size));
        freeWords += size;
    }

    /** Removes a hole and returns its size, or 0 if no hole starts there. */
    private int removeHole(int start) {
        int size = requireNonNullElse(sizeByStart.remove(start), 0);
        bySize.remove(key(start, size));
        freeWords -= size;
        return size;
    }

    private static long key(int start, int size) {
        return ((long) size << Integer.SIZE) | start;
    }
}
