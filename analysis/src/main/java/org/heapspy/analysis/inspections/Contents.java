package org.heapspy.analysis.inspections;

import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.heapspy.column.LongColumn;
import org.heapspy.javaheap.JavaHeap;

/** Tells whether an array's contents have been seen before, by a hash of 64 bits in a table that can lie outside our heap. */
final class Contents {
    private static final long MULTIPLIER = 0x9e3779b97f4a7c15L;
    private static final byte[] ZEROS = new byte[8192];

    private final JavaHeap heap;
    private final LongColumn seen;
    private final byte[] block = new byte[ZEROS.length];

    // The processor computes both. Their polynomials differ, so together they are as good as one of 64 bits.
    private final CRC32 low = new CRC32();
    private final CRC32C high = new CRC32C();

    /** The table has room for {@code most} hashes, and is fast with up to half as many. */
    Contents(JavaHeap heap, long most) {
        this.heap = heap;
        seen = heap.graph().store().longs(most + 1);
    }

    /** Never 0. {@code salt} tells apart what must not be taken for equal. */
    long hashOf(int array, long salt) {
        low.reset();
        high.reset();
        long from = 0;
        for (int count = block.length; count == block.length; from += count) {
            count = heap.copyBytes(array, from, block);
            low.update(block, 0, count);
            high.update(block, 0, count);
        }
        long sums = high.getValue() << Integer.SIZE | low.getValue();
        return ((salt * MULTIPLIER ^ from) * MULTIPLIER ^ sums) * MULTIPLIER | 1;
    }

    boolean isAllZeros(int array) {
        for (long from = 0; ; from += block.length) {
            int count = heap.copyBytes(array, from, block);
            boolean zeros = Arrays.equals(block, 0, count, ZEROS, 0, count);
            if (!zeros || count < block.length) {
                return zeros;
            }
        }
    }

    /** Adds a hash, and tells whether it was there already. */
    boolean isRepeat(long hash) {
        long size = seen.size();
        for (long slot = Math.multiplyHigh(hash >>> 1, 2 * size); ; slot = slot + 1 == size ? 0 : slot + 1) {
            long known = seen.get(slot);
            if (known == 0 || known == hash) {
                seen.set(slot, hash);
                return known != 0;
            }
        }
    }
}
