package org.heapspy.recording;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.heapspy.reading.Binary;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.wire.GarbledException;

/** The first bytes of a recording. Their shape is the same in every version. */
final class FileHeader {
    static final int VERSION = 2;
    static final int BYTES = 16;
    private static final byte[] MAGIC = {(byte) 0x89, 'H', 'E', 'A', 'P', 'S', 'P', 'Y'};

    private FileHeader() {}

    static byte[] of(int version) {
        byte[] header = new byte[BYTES];
        ByteBuffer.wrap(header)
                .put(MAGIC)
                .putInt(version)
                .putInt(RecordHeader.checksum(header, 0, BYTES - Integer.BYTES));
        return header;
    }

    static boolean hasMagic(byte[] head) {
        return Binary.startsWith(head, MAGIC);
    }

    /** Returns the version. */
    static int check(byte[] header) throws IOException {
        if (header.length < BYTES) {
            throw new EOFException();
        }
        int version = ByteBuffer.wrap(header).getInt(MAGIC.length);
        if (version > VERSION) {
            throw new UnsupportedInputException(
                    "is a recording of format version " + version + ", and this heapspy reads up to version "
                            + VERSION + ". Open it with a newer heapspy."
                            + (Arrays.equals(header, of(version)) ? "" : " Its header may also just be damaged."));
        } else if (version < 1 || !Arrays.equals(header, of(version))) {
            throw new GarbledException("a wrong checksum in its header");
        }
        return version;
    }
}
