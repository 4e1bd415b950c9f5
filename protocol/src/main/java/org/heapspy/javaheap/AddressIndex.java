package org.heapspy.javaheap;

import java.util.Arrays;
import org.heapspy.column.ColumnStore;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongMap;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectList;

/**
 * Maps an address to its rank among all addresses in constant time, without sorting the dump's unordered objects. Each
 * 64 KB block that holds an object has a bitmap with one bit per 8 bytes.
 */
public final class AddressIndex {
    public static final int BLOCK_SHIFT = 16;

    private static final int WORD_SHIFT = 8;
    private static final int INTS_PER_BLOCK = 2 << (BLOCK_SHIFT - WORD_SHIFT);

    private final ColumnStore store;

    /** By block: where its words start. */
    private final LongMap blocks = new LongMap();

    /** Pairs of a bitmap word and the rank of its first bit, interleaved so that both cost one cache miss. */
    private IntColumn words;

    /** Pairs of a block and its start, by the block's low bits. Adjacent blocks never collide, so most skip the map. */
    private long[] shortcuts = {-1, 0};

    private long lastKey = -1;
    private long lastStart;

    public AddressIndex(ColumnStore store) {
        this.store = store;
        words = store.ints(8 * INTS_PER_BLOCK);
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
        return addBits(lastStart + wordOf(address), bitOf(address));
    }

    /** Returns false if any of the other's addresses was already added. */
    public boolean addAll(AddressIndex other) {
        boolean areNew = true;
        for (long key : other.blocks.keys().toArray()) {
            long start = blockOf(key);
            long theirs = other.blocks.get(key);
            for (int word = 0; word < INTS_PER_BLOCK; word += 2) {
                areNew &= addBits(start + word, other.words.get(theirs + word));
            }
        }
        return areNew;
    }

    /** Computes the ranks. Call it after all addresses have been added. */
    public void rank() {
        shortcuts = new long[8 * Integer.highestOneBit(blocks.size() | 1)];
        Arrays.fill(shortcuts, -1);
        int rank = 0;
        for (long key : blocks.keys().sorted().toArray()) {
            long start = blocks.get(key);
            shortcuts[shortcutOf(key)] = key;
            shortcuts[shortcutOf(key) + 1] = start;
            for (long word = start; word < start + INTS_PER_BLOCK; word += 2) {
                words.set(word + 1, rank);
                rank += Integer.bitCount(words.get(word));
            }
        }
    }

    /** {@link ObjectGraph#NONE} if no object starts there. Any thread may ask. */
    public int objectAt(long address) {
        if (address == 0 || (address & 7) != 0) {
            return ObjectGraph.NONE;
        }
        long key = address >>> BLOCK_SHIFT;
        int shortcut = shortcutOf(key);
        long start = shortcuts[shortcut] == key ? shortcuts[shortcut + 1] : blocks.get(key);
        long word = start + wordOf(address);
        int bits = start == LongMap.ABSENT ? 0 : words.get(word);
        return (bits & bitOf(address)) == 0
                ? ObjectGraph.NONE
                : words.get(word + 1) + Integer.bitCount(bits & (bitOf(address) - 1));
    }

    private boolean addBits(long word, int bits) {
        int old = words.get(word);
        words.set(word, old | bits);
        return (old & bits) == 0;
    }

    private int shortcutOf(long key) {
        return 2 * (int) key & (shortcuts.length - 1);
    }

    private long blockOf(long key) {
        if (blocks.get(key) == LongMap.ABSENT) {
            blocks.put(key, (long) INTS_PER_BLOCK * blocks.size());
            words = words.withRoom((long) INTS_PER_BLOCK * blocks.size(), store);
        }
        return blocks.get(key);
    }

    private static int wordOf(long address) {
        return 2 * ((int) address >>> WORD_SHIFT) & (INTS_PER_BLOCK - 1);
    }

    private static int bitOf(long address) {
        return 1 << ((int) address >>> 3);
    }
}
