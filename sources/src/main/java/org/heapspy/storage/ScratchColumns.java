package org.heapspy.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import org.heapspy.column.ColumnStore;

/** Keeps large columns in unlinked temporary files, so that they need no Java heap and no cleanup. */
public final class ScratchColumns implements ColumnStore {
    private static final int LARGEST_IN_MEMORY = 1 << 20;

    @Override
    public ByteBuffer segment(int bytes) {
        if (bytes <= LARGEST_IN_MEMORY) {

            return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
        }
        try (FileChannel file = TemporaryFolder.openFile(".index")) {
            MappedSegments.requireRoom(TemporaryFolder.path(), bytes);
            return MappedSegments.create(file, 0, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(TemporaryFolderException.of(e));
        }
    }
}
