package org.heapspy.recording;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.heapspy.model.Limits;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/**
 * The header of one record. A record has a small front and a large back, each with its own checksum, so the front
 * can be read alone.
 */
record RecordHeader(Kind kind, int frontBytes, int backBytes, int frontChecksum, int backChecksum) {
    static final int HEADER_BYTES = 22;
    private static final byte MARK = (byte) 0xc5;

    /** Recordings store the ordinals, so the order must not change. */
    enum Kind {
        RUN,
        WARNING,
        KEY,
        DELTA,
        END,
        REPORTS,
        /** Any kind that a later release adds. Such a record is skipped. */
        OTHER
    }

    private static final Kind[] KINDS = Kind.values();

    /** A whole record, as the pieces to write. */
    static ByteBuffer[] pack(Kind kind, FieldWriter front, FieldWriter back) {
        byte[] header = new byte[HEADER_BYTES];
        ByteBuffer.wrap(header)
                .put(MARK)
                .put((byte) kind.ordinal())
                .putInt(front.size())
                .putInt(back.size())
                .putInt(front.checksum())
                .putInt(back.checksum())
                .putInt(checksum(header, 0, HEADER_BYTES - Integer.BYTES));
        return new ByteBuffer[] {ByteBuffer.wrap(header), front.view(), back.view()};
    }

    /** Null if these bytes are not a valid header. */
    static @Nullable RecordHeader parse(byte[] header) {
        ByteBuffer in = ByteBuffer.wrap(header);
        if (header[0] != MARK
                || in.getInt(HEADER_BYTES - Integer.BYTES) != checksum(header, 0, HEADER_BYTES - Integer.BYTES)) {
            return null;
        }
        int kind = in.position(1).get() & 0xff;
        var parsed = new RecordHeader(
                KINDS[Math.min(kind, KINDS.length - 1)], in.getInt(), in.getInt(), in.getInt(), in.getInt());
        return parsed.frontBytes >= 0 && parsed.backBytes >= 0 && parsed.length() <= Limits.MESSAGE_BYTES
                ? parsed
                : null;
    }

    static int checksum(byte[] bytes, int from, int count) {
        var crc = new CRC32C();
        crc.update(bytes, from, count);
        return (int) crc.getValue();
    }

    long length() {
        return (long) HEADER_BYTES + frontBytes + backBytes;
    }

    FieldReader front(byte[] bytes) throws GarbledException {
        return verified(bytes, frontChecksum);
    }

    FieldReader back(byte[] bytes) throws GarbledException {
        return verified(bytes, backChecksum);
    }

    private static FieldReader verified(byte[] bytes, int expected) throws GarbledException {
        if (checksum(bytes, 0, bytes.length) != expected) {
            throw new GarbledException("a wrong checksum");
        }
        return new FieldReader(bytes);
    }
}
