package org.heapspy.hprof;

import java.io.EOFException;
import java.io.IOException;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import org.heapspy.column.MappedReads;
import org.heapspy.javaheap.BasicType;
import org.heapspy.reading.UnsupportedInputException;
import org.heapspy.wire.GarbledException;

/** A dump's bytes, mapped and read at any position by any thread. The caller keeps within {@link #length}. */
final class DumpFile {
    private static final int ID_SIZE_AT = 19;
    private static final int TIME_AT = 23;
    static final int HEADER_BYTES = 31;
    private static final int SHIFT = 30;
    private static final int MASK = (1 << SHIFT) - 1;

    final long length;
    final int idSize;
    final long takenMillis;
    /** Declared as mapped buffers, which have one implementation, so that the quick JIT inlines their reads. */
    private final MappedByteBuffer[] parts;

    private final Reading<Long> lengthNow;

    interface Reading<T> {
        T read() throws IOException;
    }

    DumpFile(long length, Reading<Long> lengthNow, MappedByteBuffer... parts) throws IOException {
        if (length < HEADER_BYTES) {
            throw new EOFException();
        }
        this.length = length;
        this.parts = parts;
        this.lengthNow = lengthNow;
        takenMillis = i8(TIME_AT);
        idSize = i4(ID_SIZE_AT);
        if (idSize != Integer.BYTES && idSize != Long.BYTES) {
            throw new GarbledException("ids of " + idSize + " bytes");
        }
    }

    /** A user's file has to stay open, so that its length can be checked. */
    static DumpFile map(FileChannel file, boolean isOurCopy) throws IOException {
        long length = file.size();
        var parts = new MappedByteBuffer[(int) (length >> SHIFT) + 1];
        for (int part = 0; part < parts.length; part++) {
            long start = (long) part << SHIFT;
            // The parts overlap, so that no number lies across two.
            parts[part] = file.map(
                    FileChannel.MapMode.READ_ONLY, start, Math.min(length - start, (1L << SHIFT) + Long.BYTES));
        }
        return new DumpFile(length, isOurCopy ? () -> length : file::size, parts);
    }

    /** Runs work that reads the dump, and fails if the file has shrunk or been overwritten. */
    <T> T whileUnchanged(Reading<T> work) throws IOException {
        try {
            requireUnchanged();
            try {
                return work.read();
            } finally {
                MappedReads.throwPendingFault();
                requireUnchanged();
            }
        } catch (InternalError e) {
            requireUnchanged();
            throw e;
        }
    }

    private void requireUnchanged() throws IOException {
        if (lengthNow.read() < length || i8(TIME_AT) != takenMillis) {
            throw new UnsupportedInputException(
                    "has shrunk or been overwritten since it was opened. Open it again once it is whole.");
        }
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

    /** As {@link RawHeap#read} gives it. */
    long read(BasicType type, long at) {
        return switch (type) {
            case OBJECT -> id(at);
            case BOOLEAN, BYTE -> (byte) u1(at);
            case CHAR -> u2(at);
            case SHORT -> (short) u2(at);
            case INT, FLOAT -> i4(at);
            case LONG, DOUBLE -> i8(at);
        };
    }

    void copy(long at, byte[] to, int bytes) {
        int inFirst = Math.min(bytes, MASK + 1 - ((int) at & MASK));
        parts[(int) (at >> SHIFT)].get((int) at & MASK, to, 0, inFirst);
        if (inFirst < bytes) {
            parts[(int) (at >> SHIFT) + 1].get(0, to, inFirst, bytes - inFirst);
        }
    }

    String text(long at, int bytes) {
        byte[] copy = new byte[bytes];
        copy(at, copy, bytes);
        return new String(copy, StandardCharsets.UTF_8);
    }
}
