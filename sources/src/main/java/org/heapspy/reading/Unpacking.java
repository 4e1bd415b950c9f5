package org.heapspy.reading;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;

/** Takes the gzip and zip wrappers off a file. */
public final class Unpacking {
    private static final int MAX_LAYERS = 3;
    private static final int MOST_GROWTH = 400;
    private static final int ALWAYS_UNPACKED = 64 << 20;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final byte[] GZIP = {0x1f, (byte) 0x8b};
    private static final byte[] ZIP = {'P', 'K', 3, 4};

    private Unpacking() {}

    public static InputStream unpacked(InputStream file) throws IOException {
        var packed = new Counted(file);
        InputStream in = new BufferedInputStream(packed, BUFFER_BYTES);
        for (int layer = 0; layer < MAX_LAYERS; layer++) {
            if (Arrays.equals(peek(in, GZIP.length), GZIP)) {
                in = buffered(new GZIPInputStream(in, BUFFER_BYTES), packed);
            } else if (Arrays.equals(peek(in, ZIP.length), ZIP)) {
                in = buffered(firstFile(new ZipInputStream(in, StandardCharsets.ISO_8859_1)), packed);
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
        try {
            ZipEntry entry = zip.getNextEntry();
            while (entry != null && entry.isDirectory()) {
                entry = zip.getNextEntry();
            }
            return zip;
        } catch (IllegalArgumentException e) {
            throw new ZipException("a name in the archive that is no text");
        }
    }

    private static InputStream buffered(InputStream inflating, Counted packed) {
        InputStream guarded = new Counted(inflating) {
            // A buffer that is promised more reads on, and then loses what it has when it meets a cut.
            @Override
            public int available() {
                return 0;
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                if (count > ALWAYS_UNPACKED && count / MOST_GROWTH > packed.count) {
                    throw new Refusal(
                            "unpacks to more than 400 times its size. If it is no gzip bomb, unpack it first.");
                }
                return super.read(into, offset, length);
            }
        };
        return new BufferedInputStream(guarded, BUFFER_BYTES);
    }

    /** It is only ever read through a buffer. */
    private static class Counted extends FilterInputStream {
        long count;

        Counted(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int read = super.read(into, offset, length);
            count += Math.max(0, read);
            return read;
        }
    }
}
