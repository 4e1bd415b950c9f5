package org.heapspy.column;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchesTest {
    private static final int BYTES = 1 << 20;

    @Test
    void aFaultInAMappedFileFailsItsOwnWorkAndNotTheNext(@TempDir Path folder) throws IOException {
        try (FileChannel file = FileChannel.open(Files.write(folder.resolve("file"), new byte[BYTES]), READ, WRITE)) {
            ByteBuffer mapped = file.map(FileChannel.MapMode.READ_ONLY, 0, BYTES);
            long[] read = new long[1];
            List<ThrowingCallable> ways = List.of(
                    () -> Batches.inParallel(1, (from, to) -> read[0] = mapped.getLong(BYTES / 2)),
                    () -> Batches.start(() -> read[0] = mapped.getLong(BYTES / 2))
                            .get(),
                    () -> Batches.onEachCore(1, (from, to) -> read[0] = mapped.getLong(BYTES / 2)));
            // Code that is still cold calls the JVM's runtime anyway.
            for (int round = 0; round < 20_000; round++) {
                ways.forEach(way -> assertThat(catchThrowable(way)).isNull());
            }
            file.truncate(0);

            for (int round = 0; round < 20; round++) {
                ways.forEach(way -> assertThat(catchThrowable(way)).isInstanceOf(InternalError.class));
            }
        }
    }
}
