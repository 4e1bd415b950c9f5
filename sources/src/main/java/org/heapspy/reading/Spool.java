package org.heapspy.reading;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import org.heapspy.storage.TemporaryFolder;
import org.heapspy.storage.TemporaryFolderException;
import org.jspecify.annotations.Nullable;

/** Keeps the parts of a trace, so that they can be read in the order of their times. A large trace goes to disk. */
public final class Spool implements Closeable {
    private static final int MOST_BYTES = 2000 << 20;
    private static final int MOST_IN_MEMORY = 64 << 10;

    private final ByteArrayOutputStream small = new ByteArrayOutputStream();
    private @Nullable FileChannel file;
    private int size;

    /** Reads one part of a trace, and returns false at the end of the file. */
    public interface PartReader {
        boolean readNext() throws IOException;
    }

    /**
     * Reads parts until the file ends. Returns the fault that ended it early, if any, so that the earlier parts can
     * still be shown.
     */
    public static @Nullable IOException readAll(PartReader parts, Runnable between) throws TemporaryFolderException {
        try {
            while (parts.readNext()) {
                between.run();
            }
            return null;
        } catch (TemporaryFolderException e) {
            throw e;
        } catch (IOException e) {
            return e;
        }
    }

    /** Returns the offset of the appended bytes. */
    public int append(byte[] bytes) throws IOException {
        if (bytes.length > MOST_BYTES - size) {
            throw new UnsupportedInputException("is larger than the 2,000 MB that heapspy reads of one trace.");
        }
        if (size + bytes.length <= MOST_IN_MEMORY) {
            small.writeBytes(bytes);
        } else {
            write(bytes);
        }
        size += bytes.length;
        return size - bytes.length;
    }

    private void write(byte[] bytes) throws IOException {
        if (file == null) {
            file = TemporaryFolder.openFile(".spool");
        }
        try {
            OutputStream out = Channels.newOutputStream(file);
            small.writeTo(out);
            small.reset();
            out.write(bytes);
        } catch (IOException e) {
            throw new TemporaryFolderException(e);
        }
    }

    public ByteBuffer contents() throws IOException {
        return file == null ? ByteBuffer.wrap(small.toByteArray()) : file.map(FileChannel.MapMode.READ_ONLY, 0, size);
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
