package org.heapspy.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.heapspy.model.ArrayStore;

/** Keeps large arrays in temporary files that have no name, so that they need neither our heap nor tidying. */
public final class MappedArrays implements ArrayStore {
    private static final int LARGEST_IN_MEMORY = 1 << 20;

    @Override
    public IntBuffer ints(int count) {
        return bytes((long) count * Integer.BYTES).asIntBuffer();
    }

    @Override
    public LongBuffer longs(int count) {
        return bytes((long) count * Long.BYTES).asLongBuffer();
    }

    public ByteBuffer bytes(long count) {
        if (count <= LARGEST_IN_MEMORY) {
            // Direct, so that loops meet buffers of one class only.
            return ByteBuffer.allocateDirect((int) count).order(ByteOrder.nativeOrder());
        }
        try (FileChannel file = TemporaryFolder.openFile(".index")) {
            // A write to a mapped file on a full disk is a crash, and not an exception.
            if (Files.getFileStore(TemporaryFolder.path()).getUsableSpace() < 2 * count) {
                throw new IOException("No space left on device");
            }
            return file.map(FileChannel.MapMode.READ_WRITE, 0, count).order(ByteOrder.nativeOrder());
        } catch (IOException e) {
            throw new UncheckedIOException(
                    e instanceof TemporaryFolderException known ? known : new TemporaryFolderException(e));
        }
    }
}
