package org.heapspy.damage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** Gives damaged content valid checksums, so that it reaches the parser. */
final class Seals {
    private static final int RECORDING_HEADER = 16;
    private static final int RECORD_HEADER = 22;
    private static final int SNAPSHOT_HEADER = 24;

    private Seals() {}

    static byte[] recording(byte[] data) {
        ByteBuffer file = ByteBuffer.wrap(data.clone());
        for (int at = RECORDING_HEADER; at + RECORD_HEADER <= data.length; ) {
            int front = file.getInt(at + 2);
            int back = file.getInt(at + 6);
            if (front < 0 || back < 0 || (long) front + back > data.length - at - RECORD_HEADER) {
                break;
            }
            file.putInt(at + 10, checksum(file, at + RECORD_HEADER, front));
            file.putInt(at + 14, checksum(file, at + RECORD_HEADER + front, back));
            file.putInt(at + 18, checksum(file, at, 18));
            at += RECORD_HEADER + front + back;
        }
        return file.array();
    }

    /** A snapshot's type as a byte, and then its payload unpacked. */
    static byte[] opened(byte[] snapshot) throws IOException {
        var out = new ByteArrayOutputStream();
        out.write(snapshot[15]);
        new InflaterInputStream(new ByteArrayInputStream(snapshot, SNAPSHOT_HEADER, snapshot.length)).transferTo(out);
        return out.toByteArray();
    }

    static byte[] snapshot(byte[] opened) throws IOException {
        if (opened.length == 0) {
            return opened;
        }
        var packed = new ByteArrayOutputStream();
        var storing = new Deflater(Deflater.NO_COMPRESSION);
        try (var out = new DeflaterOutputStream(packed, storing)) {
            out.write(opened, 1, opened.length - 1);
        } finally {
            storing.end();
        }
        return ByteBuffer.allocate(SNAPSHOT_HEADER + packed.size() + Integer.BYTES)
                .put("nBpRoFiLeR\1\1".getBytes(UTF_8))
                .putInt(opened[0])
                .putInt(packed.size())
                .putInt(opened.length - 1)
                .put(packed.toByteArray())
                .array();
    }

    private static int checksum(ByteBuffer file, int from, int length) {
        var sum = new CRC32C();
        sum.update(file.slice(from, length));
        return (int) sum.getValue();
    }
}
