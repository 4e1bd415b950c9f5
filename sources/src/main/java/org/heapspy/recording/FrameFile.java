package org.heapspy.recording;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.wire.GarbledException;

/**
 * The frame records of one file, and where each begins. One thread may append while others read. No thread that uses
 * it may be interrupted, since that would close the file for all.
 */
public final class FrameFile implements Closeable {
    private static final int TAIL_BYTES = 64 << 10;

    private final FileChannel channel;
    private final FrameEncoder encoder;

    /** The write buffer of a temporary file. For a recording it has size 0, so that a crash loses nothing. */
    private final ByteBuffer tail;

    private final BitSet keys = new BitSet();
    private long[] offsets = new long[256];
    private int frames;
    private final AtomicLong length = new AtomicLong();

    /** Takes ownership of an empty file, or of one whose frame offsets will be added with {@link #enter}. */
    public FrameFile(FileChannel channel) {
        this(channel, false);
    }

    private FrameFile(FileChannel channel, boolean isTemporary) {
        this.channel = channel;
        encoder = new FrameEncoder(isTemporary);
        tail = ByteBuffer.allocate(isTemporary ? TAIL_BYTES : 0);
    }

    /** Takes over an empty file that only this process reads. */
    public static FrameFile temporary(FileChannel channel) {
        return new FrameFile(channel, true);
    }

    public synchronized int frames() {
        return frames;
    }

    /** The bytes appended so far. */
    public long length() {
        return length.get();
    }

    /** Whether the next frame would be stored whole, so that starting another file costs nothing. */
    public boolean nextIsKey() {
        return encoder.nextIsKey();
    }

    public void append(Frame frame, FrameSummary summary) throws IOException {
        boolean key = encoder.nextIsKey();
        long offset = length();
        write(encoder.encode(frame, summary));
        enter(offset, key);
    }

    /** Frees the memory that only appending needs. */
    public void seal() {
        encoder.release();
    }

    public FrameSummary summary(int position, Run run) throws IOException {
        long offset = offset(position);
        return FrameSummary.read(front(header(offset), offset), run);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    void write(ByteBuffer... pieces) throws IOException {
        long bytes = 0;
        for (ByteBuffer piece : pieces) {
            bytes += piece.remaining();
        }
        if (bytes > tail.remaining()) {
            writeTail();
        }
        if (bytes <= tail.remaining()) {
            synchronized (tail) {
                for (ByteBuffer piece : pieces) {
                    tail.put(piece);
                }
                length.addAndGet(bytes);
            }
            return;
        }
        for (long left = bytes; left > 0; ) {
            left -= channel.write(pieces);
        }
        length.addAndGet(bytes);
    }

    /** If the write fails, the buffer is kept and can still be read. */
    private void writeTail() throws IOException {
        if (tail.position() == 0) {
            return;
        }
        // An earlier try may have written part of it.
        channel.position(length() - tail.position());
        for (ByteBuffer unwritten = tail.duplicate().flip(); unwritten.hasRemaining(); ) {
            channel.write(unwritten);
        }
        synchronized (tail) {
            tail.clear();
        }
    }

    synchronized void enter(long offset, boolean key) {
        if (frames == offsets.length) {
            offsets = Arrays.copyOf(offsets, frames * 2);
        }
        keys.set(frames, key);
        offsets[frames++] = offset;
    }

    synchronized long offset(int position) {
        return offsets[Objects.checkIndex(position, frames)];
    }

    synchronized int keyAtOrBefore(int position) {
        return Math.max(0, keys.previousSetBit(position));
    }

    RecordHeader header(long offset) throws IOException {
        RecordHeader header = RecordHeader.parse(read(offset, RecordHeader.HEADER_BYTES));
        if (header == null) {
            throw new GarbledException("a wrong checksum");
        }
        return header;
    }

    FieldReader front(RecordHeader header, long offset) throws IOException {
        return header.front(read(offset + RecordHeader.HEADER_BYTES, header.frontBytes()));
    }

    FieldReader back(RecordHeader header, long offset) throws IOException {
        return header.back(read(offset + RecordHeader.HEADER_BYTES + header.frontBytes(), header.backBytes()));
    }

    byte[] read(long offset, int count) throws IOException {
        byte[] bytes = new byte[count];
        synchronized (tail) {
            long start = length() - tail.position();
            if (tail.position() > 0 && offset >= start && channel.isOpen()) {
                tail.get((int) (offset - start), bytes);
                return bytes;
            }
        }
        for (var into = ByteBuffer.wrap(bytes); into.hasRemaining(); ) {
            if (channel.read(into, offset + into.position()) < 0) {
                throw new EOFException();
            }
        }
        return bytes;
    }
}
