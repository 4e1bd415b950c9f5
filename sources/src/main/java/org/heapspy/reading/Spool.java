package org.heapspy.reading;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import org.heapspy.storage.TemporaryFolder;
import org.heapspy.storage.TemporaryFolderException;

/** Keeps the parts of a trace on disk, so that they can be read in the order of their times with little memory. */
public final class Spool implements Closeable {
    private static final int MOST_BYTES = 2000 << 20;

    private final FileChannel file;
    private int size;

    public Spool() throws IOException {
        file = TemporaryFolder.openFile(".spool");
    }

    /** Tells where the bytes will be found. */
    public int append(byte[] bytes) throws IOException {
        if (bytes.length > MOST_BYTES - size) {
            throw new UnsupportedInputException("is larger than the 2,000 MB that heapspy reads of one trace.");
        }
        try {
            Channels.newOutputStream(file).write(bytes);
        } catch (IOException e) {
            throw new TemporaryFolderException(e);
        }
        size += bytes.length;
        return size - bytes.length;
    }

    public ByteBuffer contents() throws IOException {
        return file.map(FileChannel.MapMode.READ_ONLY, 0, size);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
