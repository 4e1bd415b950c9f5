package org.heapspy.reading;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;

/** Stops unpacking a decompression bomb. All layers and entries of a file share one limit. */
public final class GrowthLimit {
    /** The allowed expansion ratios, from the smallest to the largest. */
    public enum Allowance {
        /** Deflate reaches 1,032 on zeros, and the bytes of a tar.gz are counted in two layers. */
        DEFLATE(400, 2200),
        /** xz, zstd and bzip2 find repeats that are megabytes apart, such as the region tables in a log. */
        STRONG_COMPRESSION(20_000, 100_000),
        /** A heap may be nearly all zeros, of which xz packs 7,000 bytes into one, and zstd and bzip2 far more. */
        HEAP_DUMP(1_000_000, 1_000_000);

        private final int content;
        private final int skipped;

        Allowance(int content, int skipped) {
            this.content = content;
            this.skipped = skipped;
        }
    }

    private static final int ALWAYS_UNPACKED = 64 << 20;

    private final AtomicLong read = new AtomicLong();
    private final AtomicLong skipped = new AtomicLong();
    private long packed;
    private Allowance allowance = Allowance.DEFLATE;

    public void raiseTo(Allowance larger) {
        allowance = larger.compareTo(allowance) > 0 ? larger : allowance;
    }

    /** Counts the compressed bytes, against which the expansion is measured. */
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

    /** Limits the expansion of bytes that are parsed or kept. */
    public InputStream content(InputStream unpacked) {
        return limited(unpacked, read, () -> allowance.content);
    }

    /** Limits the expansion of bytes that may be unpacked only to skip them. */
    public InputStream layer(InputStream unpacked) {
        return limited(unpacked, skipped, () -> allowance.skipped);
    }

    private InputStream limited(InputStream unpacked, AtomicLong total, IntSupplier mostGrowth) {
        return new BlockFilter(unpacked) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int growth = mostGrowth.getAsInt();
                if (total.get() > ALWAYS_UNPACKED && total.get() / growth > packed) {
                    throw new UnsupportedInputException(
                            "unpacks to over " + Bytes.text(ALWAYS_UNPACKED) + " and more than " + Counts.text(growth)
                                    + " times its size. If it is not a decompression bomb, unpack it first.");
                }
                int count = super.read(into, offset, length);
                total.addAndGet(Math.max(0, count));
                return count;
            }
        };
    }
}
