package org.heapspy.javaheap;

import org.heapspy.column.ColumnStore;
import org.heapspy.column.LongColumn;
import org.heapspy.column.LongMap;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectList;

/**
 * Maps an address to its rank among all addresses in constant time, without sorting the dump's unordered objects. Each
 * 64 KB block that holds an object has a bitmap with one bit per 8 bytes.
 */
public final class AddressIndex {
    public static final int BLOCK_SHIFT = 16;

    private static final int WORDS = 1 << (BLOCK_SHIFT - 9);

    private final ColumnStore store;
    private final LongMap blocks = new LongMap();

    /** Pairs of a 64-bit bitmap word and the rank of its first bit, interleaved so that both cost one cache miss. */
    private LongColumn words;

    private long lastKey = -1;
    private long lastStart;

    public AddressIndex(ColumnStore store) {
        this.store = store;
        words = store.longs(16 * WORDS);
    }

    public static AddressIndex of(ObjectList objects) {
        var index = new AddressIndex(objects.store());
        for (int object = 0; object < objects.size(); object++) {
            index.add(objects.address(object));
        }
        index.rank();
        return index;
    }

    public int blocks() {
        return blocks.size();
    }

    /** The address must be a multiple of 8. Returns false if it was already added. */
    public boolean add(long address) {
        if (address >>> BLOCK_SHIFT != lastKey) {
            lastKey = address >>> BLOCK_SHIFT;
            lastStart = blockOf(lastKey);
        }
        long word = lastStart + wordOf(address);
        long bits = words.get(word);
        words.set(word, bits | bitOf(address));
        return (bits & bitOf(address)) == 0;
    }

    /** Computes the ranks. Call it after all addresses have been added. */
    public void rank() {
        long rank = 0;
        for (long key : blocks.keys().sorted().toArray()) {
            for (long word = blocks.get(key), end = word + 2 * WORDS; word < end; word += 2) {
                words.set(word + 1, rank);
                rank += Long.bitCount(words.get(word));
            }
        }
    }

    /** {@link ObjectGraph#NONE} if no object starts there. Any thread may ask. */
    public int objectAt(long address) {
        long start = address == 0 || (address & 7) != 0 ? LongMap.ABSENT : blocks.get(address >>> BLOCK_SHIFT);
        if (start == LongMap.ABSENT) {
            return ObjectGraph.NONE;
        }
        long word = start + wordOf(address);
        long bits = words.get(word);
        return (bits & bitOf(address)) == 0
                ? ObjectGraph.NONE
                : (int) words.get(word + 1) + Long.bitCount(bits & (bitOf(address) - 1));
    }

    private long blockOf(long key) {
        if (blocks.get(key) == LongMap.ABSENT) {
            blocks.put(key, 2L * WORDS * blocks.size());
            words = words.withRoom(2L * WORDS * blocks.size(), store);
        }
        return blocks.get(key);
    }

    private static int wordOf(long address) {
        return 2 * ((int) (address >>> 9) & (WORDS - 1));
    }

    private static long bitOf(long address) {
        return 1L << (address >>> 3);
    }
}
