package org.heapspy.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import org.heapspy.column.ColumnStore;

/** Keeps large columns in temporary files that have no name, so that they need neither our heap nor tidying. */
public final class ScratchColumns implements ColumnStore {
    private static final int LARGEST_IN_MEMORY = 1 << 20;

    @Override
    public ByteBuffer segment(int bytes) {
        if (bytes <= LARGEST_IN_MEMORY) {
            // Direct, so that loops meet buffers of one class only.
            return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
        }
        try (FileChannel file = TemporaryFolder.openFile(".index")) {
            MappedSegments.requireRoom(TemporaryFolder.path(), bytes);
            return MappedSegments.create(file, 0, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    e instanceof TemporaryFolderException known ? known : new TemporaryFolderException(e));
        }
    }
}
