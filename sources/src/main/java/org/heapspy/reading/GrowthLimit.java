package org.heapspy.reading;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;

/** Stops the unpacking of a file that grows as only a bomb does. All the layers and entries of a file share one. */
public final class GrowthLimit {
    private static final int MOST_GROWTH = 400;
    /** Deflate reaches 1,032 on a heap dump of zeros, and the bytes of a tar.gz are counted in two layers. */
    private static final int MOST_GROWTH_OF_SKIPPED = 2200;

    private static final int ALWAYS_UNPACKED = 64 << 20;

    private final AtomicLong read = new AtomicLong();
    private final AtomicLong skipped = new AtomicLong();
    private long packed;

    /** The file itself, against whose bytes the growth is measured. */
    public InputStream packed(InputStream file) {
        return new BlockFilter(file) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                packed += Math.max(0, count);
                return count;
            }
        };
    }

    /** For a file that is not read from its start. */
    public void setPackedBytes(long bytes) {
        packed = bytes;
    }

    /** Bytes that are parsed or kept. */
    public InputStream content(InputStream unpacked) {
        return limited(unpacked, read, MOST_GROWTH);
    }

    /** Bytes that may only have to be unpacked to reach what follows them. */
    public InputStream layer(InputStream unpacked) {
        return limited(unpacked, skipped, MOST_GROWTH_OF_SKIPPED);
    }

    private InputStream limited(InputStream unpacked, AtomicLong total, int growth) {
        return new BlockFilter(unpacked) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                if (total.get() > ALWAYS_UNPACKED && total.get() / growth > packed) {
                    throw new UnsupportedInputException(
                            "unpacks to over " + Bytes.text(ALWAYS_UNPACKED) + " and more than " + Counts.text(growth)
                                    + " times its size. If it is no gzip bomb, unpack it first.");
                }
                int count = super.read(into, offset, length);
                total.addAndGet(Math.max(0, count));
                return count;
            }
        };
    }
}
