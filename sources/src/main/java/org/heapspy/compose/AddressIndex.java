package org.heapspy.compose;

import java.io.IOException;
import java.nio.LongBuffer;
import org.heapspy.model.ArrayStore;
import org.heapspy.model.ObjectGraph;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.wire.GarbledException;

/**
 * Gives each address its rank among all, in constant time and with no sorting of objects, which a dump has in any
 * order. Each 64 KB that holds an object has a bit for each 8 bytes.
 */
public final class AddressIndex {
    private static final int BLOCK_SHIFT = 16;
    private static final int WORDS = 1 << (BLOCK_SHIFT - 9);
    private static final int MOST_BLOCKS = 1 << 19;

    private final ArrayStore arrays;
    private final LongMap blocks = new LongMap();

    /** 64 bits and the rank of the first of them, by turns, so that both come with one miss of the cache. */
    private LongBuffer words;

    private long lastKey = -1;
    private int lastStart;
    private long allBits;
    private int size;

    public AddressIndex(ArrayStore arrays) {
        this.arrays = arrays;
        words = arrays.longs(16 * WORDS);
    }

    public int size() {
        return size;
    }

    /** The largest power of two that divides every address. */
    public int alignment() {
        return (int) Long.lowestOneBit(allBits | 256);
    }

    public void add(long address) throws IOException {
        if (address <= 0 || address >= 1L << 62 || address % 8 != 0) {
            throw new GarbledException("an object whose id is no address");
        } else if (address >>> BLOCK_SHIFT != lastKey) {
            lastStart = blockOf(address >>> BLOCK_SHIFT);
            lastKey = address >>> BLOCK_SHIFT;
        }
        int word = lastStart + wordOf(address);
        long bits = words.get(word);
        if ((bits & bitOf(address)) != 0) {
            throw new GarbledException("two objects at one address");
        }
        words.put(word, bits | bitOf(address));
        allBits |= address;
        size++;
    }

    /** Once all have been added. */
    public void rank() {
        long rank = 0;
        for (long key : blocks.keys().sorted().toArray()) {
            for (int word = (int) blocks.get(key), end = word + 2 * WORDS; word < end; word += 2) {
                words.put(word + 1, rank);
                rank += Long.bitCount(words.get(word));
            }
        }
    }

    /** {@link ObjectGraph#NONE} if no object starts there. Any thread may ask. */
    public int objectAt(long address) {
        long start = address == 0 || address % 8 != 0 ? LongMap.ABSENT : blocks.get(address >>> BLOCK_SHIFT);
        if (start == LongMap.ABSENT) {
            return ObjectGraph.NONE;
        }
        int word = (int) start + wordOf(address);
        long bits = words.get(word);
        return (bits & bitOf(address)) == 0
                ? ObjectGraph.NONE
                : (int) words.get(word + 1) + Long.bitCount(bits & (bitOf(address) - 1));
    }

    private int blockOf(long key) throws UnsupportedInputException {
        long known = blocks.get(key);
        if (known != LongMap.ABSENT) {
            return (int) known;
        } else if (blocks.size() == MOST_BLOCKS) {
            throw new UnsupportedInputException("has objects in more than the 32 GB of addresses that heapspy reads.");
        }
        int start = blocks.size() * 2 * WORDS;
        if (start == words.capacity()) {
            words = arrays.longs(4 * start).put(0, words, 0, start);
        }
        blocks.put(key, start);
        return start;
    }

    private static int wordOf(long address) {
        return 2 * ((int) (address >>> 9) & (WORDS - 1));
    }

    private static long bitOf(long address) {
        return 1L << (address >>> 3);
    }
}
