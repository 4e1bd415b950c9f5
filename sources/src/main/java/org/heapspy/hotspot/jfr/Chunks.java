package org.heapspy.hotspot.jfr;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.heapspy.model.Limits;
import org.heapspy.reading.Binary;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.storage.TemporaryFolder;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/** Cuts a flight recording into its chunks, and checks each, since some kinds of damage make the JDK's reader hang. */
final class Chunks {
    static final byte[] MAGIC = {'F', 'L', 'R', 0};
    private static final int HEADER_BYTES = 68;
    private static final int SIZE_AT = 8;
    private static final int LAST_CHECKPOINT_AT = 16;
    private static final int METADATA_AT = 24;
    private static final int START_NANOS_AT = 32;
    private static final int DURATION_AT = 40;
    private static final int START_TICKS_AT = 48;
    private static final int FREQUENCY_AT = 56;
    private static final int STATE_AT = 64;
    private static final int METADATA = 0;
    private static final int CHECKPOINT = 1;

    /** Times are nanoseconds since 1970. {@code jvmStart} is approximate, and drifts with the clock. */
    record Header(long start, long end, long jvmStart, boolean finished) {
        private static final long DRIFT = 1_000_000_000;
        private static final long OVERLAP = 1_000_000;

        boolean continues(Header earlier) {
            return start >= earlier.end - OVERLAP && Math.abs(jvmStart - earlier.jvmStart) < DRIFT;
        }
    }

    private Chunks() {}

    /** Copies the next chunk over {@code file}, and returns its header, or null at the end of the input. */
    static @Nullable Header copyNext(InputStream in, Path file) throws IOException {
        byte[] header = in.readNBytes(HEADER_BYTES);
        if (header.length == 0) {
            return null;
        } else if (header.length < HEADER_BYTES) {
            throw new EOFException();
        } else if (!Binary.startsWith(header, MAGIC)) {
            throw new GarbledException("bytes where a chunk should start");
        } else if (header[5] != 2 && header[5] != 1) {
            throw new UnsupportedInputException("has a flight recording in version " + Byte.toUnsignedInt(header[5])
                    + " of the format, where heapspy reads 1 and 2. Open it in JDK Mission Control.");
        }
        ByteBuffer fields = ByteBuffer.wrap(header);
        long size = fields.getLong(SIZE_AT);
        if (size <= HEADER_BYTES || fields.getLong(METADATA_AT) == 0) {
            throw new EOFException();
        }
        // A chunk that its JVM never finished is intact up to the size in its header.
        boolean finished = header[STATE_AT] == 0;
        header[STATE_AT] = 0;
        try (var out = new BufferedOutputStream(TemporaryFolder.overwrite(file))) {
            out.write(header);
            copyEvents(new DataInputStream(in), out, fields, size);
        }
        long start = fields.getLong(START_NANOS_AT);
        long uptime = (long) (1e9 * fields.getLong(START_TICKS_AT) / Math.max(1, fields.getLong(FREQUENCY_AT)));
        return new Header(start, start + fields.getLong(DURATION_AT), start - uptime, finished);
    }

    private static void copyEvents(DataInputStream in, OutputStream out, ByteBuffer header, long size)
            throws IOException {
        Set<Long> checkpoints = new HashSet<>();
        byte[] buffer = new byte[1 << 16];
        boolean hasMetadata = false;
        for (long at = HEADER_BYTES; at < size; ) {
            var start = new ByteArrayOutputStream();
            long length = number(in, start);
            long type = number(in, start);
            if (type == CHECKPOINT) {
                number(in, start);
                number(in, start);
                long back = number(in, start);
                if (back != 0 && !checkpoints.contains(at + back)) {
                    throw new GarbledException("a broken chain of constants");
                }
                checkpoints.add(at);
            }
            hasMetadata |= type == METADATA && at == header.getLong(METADATA_AT);
            if (length < start.size() || length > size - at) {
                throw new GarbledException("an event that overruns its chunk");
            }
            start.writeTo(out);
            int rest = GarbledException.checkCount(length, Limits.MESSAGE_BYTES, "bytes in an event") - start.size();
            if (IOUtils.copyLarge(in, out, 0, rest, buffer) < rest) {
                throw new EOFException();
            }
            at += length;
        }
        if (!hasMetadata || !checkpoints.contains(header.getLong(LAST_CHECKPOINT_AT))) {
            throw new GarbledException("a chunk that does not describe its events");
        }
    }

    /** Reads and copies a varint: seven bits per byte, lowest first, and eight bits in the ninth byte. */
    private static long number(DataInputStream in, OutputStream copy) throws IOException {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = in.readUnsignedByte();
            copy.write(next);
            value |= (long) (shift == 56 ? next : next & 0x7f) << shift;
            if (next < 0x80 || shift == 56) {
                return value;
            }
        }
    }
}
