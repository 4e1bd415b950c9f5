package org.heapspy.column;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchesTest {
    private static final int BYTES = 1 << 20;

    @Test
    void aFaultInAMappedFileFailsItsOwnWorkAndNotTheNext(@TempDir Path folder) throws IOException {
        try (FileChannel file = FileChannel.open(Files.write(folder.resolve("file"), new byte[BYTES]), READ, WRITE)) {
            ByteBuffer mapped = file.map(FileChannel.MapMode.READ_ONLY, 0, BYTES);
            long[] read = new long[1];
            file.truncate(0);

            for (int round = 0; round < 20; round++) {
                assertThatThrownBy(() -> Batches.inParallel(1, (from, to) -> read[0] = mapped.getLong(BYTES / 2)))
                        .isInstanceOf(InternalError.class);
                assertThatThrownBy(() -> Batches.onEachCore(1, (from, to) -> read[0] = mapped.getLong(BYTES / 2)))
                        .isInstanceOf(InternalError.class);
            }
        }
    }
}
