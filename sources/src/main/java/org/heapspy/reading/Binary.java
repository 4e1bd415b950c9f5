package org.heapspy.reading;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** What the readers of binary files have in common. */
public final class Binary {
    private Binary() {}

    public static boolean startsWith(byte[] head, byte[] magic) {
        return head.length >= magic.length && Arrays.equals(head, 0, magic.length, magic, 0, magic.length);
    }

    /**
     * The index of the first byte in a range that is not 0, or the range's end. logrotate's copytruncate leaves zeros.
     */
    public static int skipZeros(byte[] bytes, int from, int end) {
        int at = from;
        while (at < end && bytes[at] == 0) {
            at++;
        }
        return at;
    }

    /** Memory grows with the bytes actually read, so a corrupt {@code count} cannot exhaust it. */
    public static byte[] exactly(InputStream in, int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw new EOFException();
        }
        return bytes;
    }
}
