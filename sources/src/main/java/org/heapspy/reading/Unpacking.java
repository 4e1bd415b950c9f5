package org.heapspy.reading;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.zip.GZIPInputStream;

/** Decompresses a file, through all its layers. The returned streams support {@link #peek}. */
public final class Unpacking {
    private static final int MAX_LAYERS = 3;
    private static final int BUFFER_BYTES = 1 << 16;

    private Unpacking() {}

    public static InputStream unpacked(InputStream file) throws IOException {
        var limit = new GrowthLimit();
        return buffered(limit.content(layersOff(limit.packed(file), limit)));
    }

    /** The caller must apply {@link GrowthLimit#content} to whatever it reads as content. */
    public static InputStream layersOff(InputStream packed, GrowthLimit limit) throws IOException {
        InputStream in = buffered(packed);
        for (int layer = 0; ; layer++) {
            Optional<Compression> compression = Compression.of(peek(in, Compression.HEAD_BYTES));
            if (compression.isEmpty()) {
                return in;
            } else if (layer == MAX_LAYERS) {
                throw new UnsupportedInputException(
                        "has more than " + MAX_LAYERS + " layers of compression. Unpack it first.");
            } else if (compression.get() != Compression.GZIP) {
                limit.raiseTo(GrowthLimit.Allowance.STRONG_COMPRESSION);
            }
            in = buffered(limit.layer(decompressing(compression.get(), in)));
        }
    }

    public static boolean isPacked(byte[] head) {
        return Compression.of(head).isPresent();
    }

    public static InputStream buffered(InputStream in) {
        return new BufferedInputStream(new BlockFilter(in), BUFFER_BYTES);
    }

    public static byte[] peek(InputStream in, int count) throws IOException {
        in.mark(count);
        byte[] head = in.readNBytes(count);
        in.reset();
        return head;
    }

    private static InputStream decompressing(Compression compression, InputStream in) throws IOException {
        return switch (compression) {
            case GZIP -> inflating(in);
            case XZ -> Decompressor.xz(in);
            case ZSTD -> Decompressor.zstd(in);
            case BZIP2 -> Decompressor.bzip2(in);
        };
    }

    private static InputStream inflating(InputStream gzip) throws IOException {
        var promising = new BlockFilter(gzip) {
            // In concatenated gzip files, the JDK looks for the next member only if available() is positive.
            @Override
            public int available() {
                return 1;
            }
        };
        return new GZIPInputStream(promising, BUFFER_BYTES);
    }
}
