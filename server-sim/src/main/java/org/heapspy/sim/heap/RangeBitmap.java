package org.heapspy.sim.heap;

import java.util.BitSet;

/** A bit for each equal strip of the heap: a card table, or Immix's line marks. */
public final class RangeBitmap {
    private final BitSet bits = new BitSet();
    private final int size;

    public RangeBitmap(int bytes) {
        size = Heap.wordsIn(bytes);
    }

    /** The size of one strip, in words. */
    public int size() {
        return size;
    }

    /** Sets every strip that a range of addresses touches. */
    public void set(int from, int to) {
        bits.set(indexOf(from), indexOf(to - 1) + 1);
    }

    public void clear() {
        bits.clear();
    }

    public int count() {
        return bits.cardinality();
    }

    /** How many of the strips that a range touches are set. */
    public int count(int from, int to) {
        return bits.get(indexOf(from), indexOf(to - 1) + 1).cardinality();
    }

    /** The first address of each strip that is set. */
    public int[] starts() {
        return bits.stream().map(this::startOf).toArray();
    }

    /** The start of the first strip at or after {@code from} whose bit equals {@code set}, but at most {@code end}. */
    public int next(boolean set, int from, int end) {
        int index = set ? bits.nextSetBit(indexOf(from)) : bits.nextClearBit(indexOf(from));
        return index < 0 ? end : Math.min(end, startOf(index));
    }

    private int indexOf(int address) {
        return (address - Heap.BASE) / size;
    }

    private int startOf(int index) {
        return Heap.BASE + index * size;
    }
}
