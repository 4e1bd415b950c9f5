package org.heapspy.hprof;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import org.heapspy.wire.GarbledException;

/** A dump's bytes, mapped and read at any position by any thread. The caller keeps within {@link #length}. */
final class DumpFile {
    static final int ID_SIZE_AT = 19;
    static final int HEADER_BYTES = 31;
    private static final int SHIFT = 30;
    private static final int MASK = (1 << SHIFT) - 1;

    final long length;
    final int idSize;
    private final ByteBuffer[] parts;

    DumpFile(long length, ByteBuffer... parts) throws IOException {
        if (length < HEADER_BYTES) {
            throw new EOFException();
        }
        this.length = length;
        this.parts = parts;
        idSize = i4(ID_SIZE_AT);
        if (idSize != Integer.BYTES && idSize != Long.BYTES) {
            throw new GarbledException("ids of " + idSize + " bytes");
        }
    }

    static DumpFile map(FileChannel file) throws IOException {
        long length = file.size();
        var parts = new ByteBuffer[(int) (length >> SHIFT) + 1];
        for (int part = 0; part < parts.length; part++) {
            long start = (long) part << SHIFT;
            // The parts overlap, so that no number lies across two.
            parts[part] = file.map(
                    FileChannel.MapMode.READ_ONLY, start, Math.min(length - start, (1L << SHIFT) + Long.BYTES));
        }
        return new DumpFile(length, parts);
    }

    int u1(long at) {
        return parts[(int) (at >> SHIFT)].get((int) at & MASK) & 0xff;
    }

    int u2(long at) {
        return parts[(int) (at >> SHIFT)].getChar((int) at & MASK);
    }

    int i4(long at) {
        return parts[(int) (at >> SHIFT)].getInt((int) at & MASK);
    }

    long u4(long at) {
        return Integer.toUnsignedLong(i4(at));
    }

    long i8(long at) {
        return parts[(int) (at >> SHIFT)].getLong((int) at & MASK);
    }

    long id(long at) {
        return idSize == Long.BYTES ? i8(at) : u4(at);
    }

    String text(long at, int bytes, Charset charset) {
        byte[] copy = new byte[bytes];
        for (int i = 0; i < bytes; i++) {
            copy[i] = (byte) u1(at + i);
        }
        return new String(copy, charset);
    }
}
