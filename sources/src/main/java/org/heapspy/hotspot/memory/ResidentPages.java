package org.heapspy.hotspot.memory;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.BitSet;

/** Which pages of one anonymous mapping are resident. */
final class ResidentPages {
    static final int PAGE = 4096;

    /**
     * The pagemap bits for present and exclusively mapped. This excludes the shared zero page, which our own reads of
     * untouched pages map, and which takes no memory.
     */
    private static final long OWN = 1L << 63 | 1L << 56;

    private static final int PAGES_PER_READ = 1 << 15;

    private final long start;
    private final BitSet pages = new BitSet();

    ResidentPages(FileChannel pagemap, Smaps.Area area) throws IOException {
        start = area.start();
        int count = (int) Math.min(Integer.MAX_VALUE, area.bytes() / PAGE);
        ByteBuffer entries = ByteBuffer.allocate(Math.min(count, PAGES_PER_READ) * Long.BYTES)
                .order(ByteOrder.nativeOrder());
        for (int page = 0; page < count; ) {
            if (pagemap.read(entries.clear(), (start / PAGE + page) * Long.BYTES) <= 0) {
                throw new EOFException("the process has ended");
            }
            for (entries.flip(); entries.hasRemaining() && page < count; page++) {
                pages.set(page, (entries.getLong() & OWN) == OWN);
            }
        }
    }

    boolean has(long address) {
        return pages.get((int) ((address - start) / PAGE));
    }

    /** A page that is partly in the range counts for that part. */
    long bytesIn(long from, long to) {
        long bytes = 0;
        for (long at = from; at < to; ) {
            long next = Math.min(to, (at & -PAGE) + PAGE);
            bytes += has(at) ? next - at : 0;
            at = next;
        }
        return bytes;
    }
}
