package org.heapspy.compose;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Takes the gzip and zip wrappers off a file. */
public final class Unpacking {
    private static final int MAX_LAYERS = 3;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final byte[] GZIP = {0x1f, (byte) 0x8b};
    private static final byte[] ZIP = {'P', 'K', 3, 4};

    private Unpacking() {}

    public static InputStream unpacked(InputStream file) throws IOException {
        InputStream in = new BufferedInputStream(file, BUFFER_BYTES);
        for (int layer = 0; layer < MAX_LAYERS; layer++) {
            if (Arrays.equals(peek(in, GZIP.length), GZIP)) {
                in = buffered(new GZIPInputStream(in, BUFFER_BYTES));
            } else if (Arrays.equals(peek(in, ZIP.length), ZIP)) {
                in = buffered(firstFile(new ZipInputStream(in, StandardCharsets.ISO_8859_1)));
            }
        }
        return in;
    }

    public static byte[] peek(InputStream in, int count) throws IOException {
        in.mark(count);
        byte[] head = in.readNBytes(count);
        in.reset();
        return head;
    }

    private static InputStream firstFile(ZipInputStream zip) throws IOException {
        ZipEntry entry = zip.getNextEntry();
        while (entry != null && entry.isDirectory()) {
            entry = zip.getNextEntry();
        }
        return zip;
    }

    private static InputStream buffered(InputStream inflating) {
        // A buffer that is promised more reads on, and then loses what it has when it meets a cut.
        InputStream promisingNothing = new FilterInputStream(inflating) {
            @Override
            public int available() {
                return 0;
            }
        };
        return new BufferedInputStream(promisingNothing, BUFFER_BYTES);
    }
}
