package org.heapspy.model;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Lists where new values differ from old ones, a block at a time. A branch on each value would be mispredicted at each
 * change, so a loop that the JIT vectorises makes a bit for each, and only the set bits are visited.
 */
public final class ChangedTiles {
    public static final int BLOCK = 2048;
    private static final int[] BITS =
            IntStream.range(0, BLOCK).map(i -> 1 << (i % Integer.SIZE)).toArray();

    private final int[] block = new int[BLOCK];
    private final int[] flags = new int[BLOCK];
    private int[] found = new int[BLOCK];
    private int[] values = new int[BLOCK];
    private int count;

    /** Where the caller puts the new values before each {@link #compare}. */
    public int[] block() {
        return block;
    }

    public void clear() {
        count = 0;
    }

    public int count() {
        return count;
    }

    public TileValues.Patch patch() {
        return new TileValues.Patch(Arrays.copyOf(found, count), Arrays.copyOf(values, count));
    }

    /** Writes the changes that were found, from the given one on, into the old values. */
    public void applyTo(int[] before, int first) {
        for (int i = first; i < count; i++) {
            before[found[i]] = values[i];
        }
    }

    /** Compares the start of the block with the old values from an index on. */
    public void compare(int[] before, int from, int size) {
        if (!Arrays.equals(block, 0, size, before, from, from + size)) {
            if (count + size > found.length) {
                found = Arrays.copyOf(found, 2 * count + size);
                values = Arrays.copyOf(values, found.length);
            }
            System.arraycopy(before, from, flags, 0, size);
            System.arraycopy(block, size, flags, size, BLOCK - size);
            flagDifferences(block, flags);
            collect(from);
        }
    }

    private static void flagDifferences(int[] now, int[] flags) {
        for (int i = 0; i < BLOCK; i++) {
            int difference = now[i] ^ flags[i];
            flags[i] = ((difference | -difference) >> 31) & BITS[i];
        }
    }

    private void collect(int from) {
        int end = count;
        for (int i = 0; i < BLOCK; i += Integer.SIZE) {
            for (int bits = union(flags, i) | union(flags, i + 8) | union(flags, i + 16) | union(flags, i + 24);
                    bits != 0;
                    bits &= bits - 1) {
                int at = i + Integer.numberOfTrailingZeros(bits);
                found[end] = from + at;
                values[end++] = block[at];
            }
        }
        count = end;
    }

    private static int union(int[] flags, int i) {
        return flags[i]
                | flags[i + 1]
                | flags[i + 2]
                | flags[i + 3]
                | flags[i + 4]
                | flags[i + 5]
                | flags[i + 6]
                | flags[i + 7];
    }
}
