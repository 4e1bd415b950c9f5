package org.heapspy.reading;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/** Takes the gzip wrappers off a file. The streams that it returns can be peeked at. */
public final class Unpacking {
    private static final int MAX_LAYERS = 3;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final byte[] GZIP = {0x1f, (byte) 0x8b};

    private Unpacking() {}

    public static InputStream unpacked(InputStream file) throws IOException {
        var limit = new GrowthLimit();
        return buffered(limit.content(layersOff(limit.packed(file), limit)));
    }

    /** The caller limits the growth of whatever it takes as content. */
    public static InputStream layersOff(InputStream packed, GrowthLimit limit) throws IOException {
        InputStream in = buffered(packed);
        for (int layer = 0; Arrays.equals(peek(in, GZIP.length), GZIP); layer++) {
            if (layer == MAX_LAYERS) {
                throw new UnsupportedInputException(
                        "has more than " + MAX_LAYERS + " layers of gzip. Unpack it first.");
            }

            in = buffered(limit.layer(inflating(in)));
        }
        return in;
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

    private static InputStream inflating(InputStream gzip) throws IOException {
        var promising = new BlockFilter(gzip) {
            // Of gzip files that were joined with cat, the JDK looks for the next only if bytes are promised.
            @Override
            public int available() {
                return 1;
            }
        };
        return new GZIPInputStream(promising, BUFFER_BYTES);
    }
}
