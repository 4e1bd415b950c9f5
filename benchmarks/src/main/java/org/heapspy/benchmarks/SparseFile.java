package org.heapspy.benchmarks;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes a file in which long runs of zeros take neither time nor room. */
final class SparseFile implements Closeable {
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 20);
    private final FileChannel channel;

    SparseFile(Path file) throws IOException {
        channel = FileChannel.open(
                file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SPARSE);
    }

    /** Where to put the next bytes, with room for half a megabyte. */
    ByteBuffer next() throws IOException {
        if (buffer.position() > buffer.capacity() / 2) {
            flush();
        }
        return buffer;
    }

    void zeros(long count) throws IOException {
        if (count > 0) {
            flush();
            channel.position(channel.position() + count - 1);
            buffer.put((byte) 0);
        }
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            flush();
        }
    }

    private void flush() throws IOException {
        for (buffer.flip(); buffer.hasRemaining(); ) {
            channel.write(buffer);
        }
        buffer.clear();
    }
}
