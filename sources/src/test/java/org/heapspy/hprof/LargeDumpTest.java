package org.heapspy.hprof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.file.FileSource;
import org.heapspy.file.Fixtures;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.JavaThread;
import org.heapspy.model.StackFrame;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeDumpTest {
    @TempDir
    Path folder;

    @Test
    void anArrayThatHotSpotTruncatedIsAWarningAndReachesToTheNextObject() throws Exception {
        long written = (0xffffffffL - 18) / 8;
        long bytes = 16 + 8 * 700_000_000L;
        Path dump = folder.resolve("dump.hprof");
        try (FileChannel file = FileChannel.open(
                dump, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SPARSE)) {
            ByteBuffer start = ByteBuffer.allocate(100)
                    .put("JAVA PROFILE 1.0.2\0".getBytes(UTF_8))
                    .putInt(8)
                    .putLong(0);
            file.write(longs(start, 1 << 20, written).flip());
            file.write(
                    longs(ByteBuffer.allocate(100), (1 << 20) + bytes, 0)
                            .put((byte) 0x2c)
                            .putLong(0)
                            .flip(),
                    file.position() + 8 * written);
        }

        for (int reading = 0; reading < 2; reading++) {
            Collected run = Collected.from(new FileSource(dump));

            assertThat(run.warnings)
                    .containsExactly(
                            Warning.of(Warning.Kind.DUMP_ARRAYS_TRUNCATED).counting(1));
            assertThat(run.last().objects().graph().bytes(0)).isEqualTo(bytes);
        }
    }

    @Test
    void fiveMillionFramesAreReadAndEachThreadHasItsOwn() throws Exception {
        int threads = 50_000;
        int depth = 100;
        Path dump = folder.resolve("dump.hprof");
        try (FileChannel file = FileChannel.open(dump, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.allocate(31)
                    .put("JAVA PROFILE 1.0.2\0".getBytes(UTF_8))
                    .putInt(4)
                    .putLong(0)
                    .flip());
            ByteBuffer out = ByteBuffer.allocate(1 << 13);
            for (int thread = 1; thread <= threads; thread++) {
                int first = thread * depth;
                IntStream.range(first, first + depth)
                        .forEach(id ->
                                record(out, 4, 24).putInt(id).put(new byte[16]).putInt(id));
                record(out, 5, 12 + 4 * depth).putInt(thread).putInt(thread).putInt(depth);
                IntStream.range(first, first + depth).forEach(out::putInt);
                record(out, 0x1c, 14 + 13)
                        .put((byte) 0x23)
                        .putInt(16 * thread)
                        .putLong(0)
                        .put((byte) 8);
                out.put((byte) 8).putInt(16 * thread).putInt(thread).putInt(thread);
                file.write(out.flip());
                out.clear();
            }
            file.write(record(out, 0x2c, 0).flip());
        }

        Collected run = Collected.from(new FileSource(dump));
        List<JavaThread> read = ((JavaHeap) run.last().objects()).threads();

        assertThat(run.warnings).isEmpty();
        assertThat(read.size()).isEqualTo(threads);
        assertThat(read.get(threads - 1).frames().stream().map(StackFrame::line))
                .isEqualTo(LongStream.range(0, depth)
                        .map(at -> (long) threads * depth + at)
                        .boxed()
                        .toList());
    }

    /** Each core reads some of the segments, so the twins are found by different cores. */
    @Test
    void ofTwoObjectsAtOneAddressInDistantSegmentsTheLaterIsDropped() throws Exception {
        int arrays = 1000;
        ByteBuffer out = ByteBuffer.allocate(1 << 16)
                .put("JAVA PROFILE 1.0.2\0".getBytes(UTF_8))
                .putInt(8)
                .putLong(0);
        IntStream.rangeClosed(1, arrays).forEach(array -> longs(out, 64L * array, 0));
        longs(out, 64, 1).putLong(0);
        record(out, 0x2c, 0);

        Collected run = Fixtures.read(folder, Arrays.copyOf(out.array(), out.position()));

        assertThat(run.warnings).anyMatch(warning -> warning.toString().contains("two objects at one address"));
        assertThat(run.last().objects().graph().size()).isEqualTo(arrays);
        assertThat(((JavaHeap) run.last().objects()).length(0)).isZero();
    }

    /** The start of a segment with one array. */
    private static ByteBuffer longs(ByteBuffer out, long id, long length) {
        return record(out, 0x1c, 18 + 8 * length)
                .put((byte) 0x23)
                .putLong(id)
                .putInt(0)
                .putInt((int) length)
                .put((byte) 11);
    }

    private static ByteBuffer record(ByteBuffer out, int tag, long length) {
        return out.put((byte) tag).putInt(0).putInt((int) length);
    }
}
