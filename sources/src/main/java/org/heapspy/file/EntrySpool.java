package org.heapspy.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.heapspy.reading.BlockFilter;
import org.heapspy.storage.TemporaryFolder;
import org.heapspy.storage.TemporaryFolderException;
import org.jspecify.annotations.Nullable;

/** Keeps an archive's entries in one temporary file, since they are not read in the archive's order. */
final class EntrySpool implements Closeable {
    private @Nullable FileChannel file;
    private long size;

    long size() {
        return size;
    }

    /** Wraps a stream so that everything read from it is appended to the spool. */
    InputStream copying(InputStream in) {
        return new BlockFilter(in) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                append(ByteBuffer.wrap(into, offset, Math.max(0, count)));
                return count;
            }
        };
    }

    /** Drops the bytes that were appended from offset {@code start} on. */
    void discardFrom(long start) {
        size = start;
    }

    /** Reads a spooled entry. If reading the original entry failed, the same exception is thrown at its end. */
    InputStream open(long start, long end, @Nullable IOException fault) {
        return new BlockFilter(InputStream.nullInputStream()) {
            private long at = start;

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                if (at == end && fault != null) {
                    throw fault;
                } else if (at == end) {
                    return -1;
                }
                int count = channel().read(ByteBuffer.wrap(into, offset, (int) Math.min(length, end - at)), at);
                at += Math.max(0, count);
                return count;
            }
        };
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    private void append(ByteBuffer bytes) throws TemporaryFolderException {
        FileChannel channel = channel();
        try {
            while (bytes.hasRemaining()) {
                size += channel.write(bytes, size);
            }
        } catch (IOException e) {
            throw new TemporaryFolderException(e);
        }
    }

    private FileChannel channel() throws TemporaryFolderException {
        if (file == null) {
            file = TemporaryFolder.openFile(".entries");
        }
        return file;
    }
}
