package org.heapspy.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.file.Fixtures.warningKinds;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.heapspy.model.GcCollection;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LogFollowerTest {
    @TempDir
    Path folder;

    private final StringBuilder written = new StringBuilder();
    private final List<Warning> warnings = new ArrayList<>();
    private int pauses;
    private int rotations;
    private long clock = 1_000_000;

    private enum Scheme {
        UNIFIED,
        JDK_8,
        OPENJ9,
        LOGROTATE,
        COPYTRUNCATE,
        COPYTRUNCATE_WITHOUT_APPEND
    }

    @ParameterizedTest
    @EnumSource
    void eachLineIsReadOnceThroughRotation(Scheme scheme) throws Exception {
        write(current(scheme), 2);
        var read = new StringBuilder();
        try (RotatingTail tail = tail(scheme)) {
            for (int round = 0; round < 8; round++) {
                read.append(drained(tail));
                write(current(scheme), 2);
                for (int times = 0; times <= round % 2; times++) {
                    rotate(scheme);
                    read.append(round % 4 == 0 ? drained(tail) : "");
                    write(current(scheme), 1 + round);
                }
            }
            read.append(drained(tail));
        }
        assertThat(read.toString().lines().filter(line -> !line.isEmpty()))
                .containsExactlyElementsOf(written.toString().lines().toList());
        assertThat(warnings).isEmpty();
    }

    @Test
    void filesThatAreOverwrittenBeforeTheyAreReadAreALoss() throws Exception {
        write(current(Scheme.UNIFIED), 1);
        try (RotatingTail tail = tail(Scheme.UNIFIED)) {
            drained(tail);
            for (int times = 0; times < 5; times++) {
                rotate(Scheme.UNIFIED);
                write(current(Scheme.UNIFIED), 1);
            }
            assertThat(drained(tail)).doesNotContain("GC(1)").contains("GC(2)", "GC(5)");
        }
        assertThat(warnings).extracting(Warning::kind).containsExactly(Warning.Kind.ROTATED_WHILE_READING);
    }

    @Test
    void aFollowedLogEndsAsAFinishedOneWhenItIsStopped() throws Exception {
        Path log = current(Scheme.UNIFIED);
        write(log, 3);
        Files.write(folder.resolve("gc.log.0.xz"), Compressor.XZ.pack(Files.readAllBytes(log)));
        Files.delete(log);
        write(log, 3);
        var follower = new LogFollower();
        Collected run = Collected.watching(FileSource.followed(log, follower));
        eventually(() -> assertThat(follower.lastWritten()).isPresent());
        write(log, 3);
        run.awaitFrames(16);
        rotations = 1;
        rotate(Scheme.UNIFIED);
        write(log, 3);
        Files.writeString(log, "[13.000s][info][gc,start] GC(12) Pause Young (Normal) (G1 Evacuation Pause)\n", APPEND);
        touch(log);
        follower.stop();
        run.awaitEnd();
        assertThat(run.reports(GcCollection.class).stream().map(GcCollection::gcId))
                .containsExactlyElementsOf(LongStream.range(0, 12).boxed().toList());
        assertThat(run.texts()).isEqualTo(Fixtures.read(log).texts());
        assertThat(warningKinds(run)).containsExactly(Warning.Kind.LOG_ENDS_IN_COLLECTION);
    }

    @Test
    void aWatchedLogIsReadToItsEndAndItsGrowthIsNoticed() throws Exception {
        Path log = current(Scheme.UNIFIED);
        write(log, 3);
        var watch = new GrowthWatch();
        try (FileSource source = FileSource.watched(folder, null, watch)) {
            assertThat(Collected.from(source).frames).hasSize(6);
            assertThat(watch.hasGrown()).isFalse();
            write(log, 1);
            eventually(() -> assertThat(watch.hasGrown()).isTrue());
        }
    }

    @Test
    void jsonLinesThatAreOverwrittenHaveNotGrown() throws IOException {
        Path file = Files.writeString(folder.resolve("run.jsonl"), "same\nold\n");
        var first = new GrowthWatch();
        first.watchLog(file);
        Files.writeString(file, "same\nnew\nmore\n");
        // Each later watch sees real growth, and so gives the first the time to look.
        for (int look = 0; look < 2; look++) {
            var later = new GrowthWatch();
            later.watchLog(file);
            Files.writeString(file, "more\n", APPEND);
            eventually(() -> assertThat(later.hasGrown()).isTrue());
        }
        assertThat(first.hasGrown()).isFalse();
        first.close();
    }

    @ParameterizedTest
    @CsvSource({"gc.log, 2", "gc.log, 3", "gc.log, 4", "run.1, 2", "run.1, 3"})
    void anOverwrittenLogIsNoticedWhateverItsLength(String name, int count) throws Exception {
        Path log = folder.resolve(name);
        write(log, 3);
        var watch = new GrowthWatch();
        try (FileSource source = FileSource.watched(log, null, watch)) {
            assertThat(Collected.from(source).frames).hasSize(6);
            Files.writeString(log, "");
            write(log, count);
            eventually(() -> assertThat(watch.hasGrown()).isTrue());
        }
    }

    @ParameterizedTest
    @CsvSource({"new, false", "same, false", "same new, false", "same new more, false", "new, true", "same, true"})
    void aFollowedFileThatIsOverwrittenOrReplacedIsReadFromItsStart(String text, boolean byOlderFile) throws Exception {
        Path log = Files.writeString(current(Scheme.UNIFIED), "same old");
        try (RotatingTail tail = tail(Scheme.UNIFIED)) {
            assertThat(drained(tail)).isEqualTo("\nsame old");
            if (byOlderFile) {
                Path other = Files.writeString(folder.resolve("other"), text);
                Files.move(Files.setLastModifiedTime(other, FileTime.fromMillis(1000)), log, REPLACE_EXISTING);
            } else {
                touch(Files.writeString(log, text));
            }
            assertThat(drained(tail)).isEqualTo("\n" + text);
            touch(log);
            assertThat(drained(tail)).isEmpty();
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void aLogThatIsRotatedHasGrown() throws IOException {
        Path log = Files.writeString(folder.resolve("gc.log"), "first\n");
        var watch = new GrowthWatch();
        watch.watchLog(log);
        Files.copy(log, folder.resolve("gc.log.1"));
        Files.writeString(log, "next\n");
        eventually(() -> assertThat(watch.hasGrown()).isTrue());
    }

    private RotatingTail tail(Scheme scheme) {
        return new RotatingTail(new LogFiles(current(scheme)), Set.of(), 0, warnings::add);
    }

    private static String drained(RotatingTail tail) throws IOException {
        ByteBuffer block = ByteBuffer.allocate(1 << 16);
        while (tail.read(block)) {
            assertThat(block.hasRemaining()).isTrue();
        }
        return new String(block.array(), 0, block.position(), UTF_8);
    }

    private Path current(Scheme scheme) {
        return folder.resolve(
                switch (scheme) {
                    case JDK_8 -> "gc.log." + rotations % 3 + ".current";
                    case OPENJ9 -> "gc.log.00" + (rotations % 3 + 1);
                    default -> "gc.log";
                });
    }

    private void rotate(Scheme scheme) throws IOException {
        Path full = current(scheme);
        Path older = folder.resolve("gc.log." + rotations++ % 3);
        String emptied = "";
        switch (scheme) {
            case UNIFIED -> Files.move(full, older, REPLACE_EXISTING);
            case JDK_8 -> {
                Files.move(full, older);
                Files.deleteIfExists(folder.resolve("gc.log." + rotations % 3));
            }
            case OPENJ9 -> {}
            case LOGROTATE -> {
                Path first = folder.resolve("gc.log.1");
                Path second = folder.resolve("gc.log.2");
                if (Files.exists(second)) {
                    Files.write(folder.resolve("gc.log.3.gz"), Packing.gzip(Files.readAllBytes(second)));
                }
                if (Files.exists(first)) {
                    Files.move(first, second, REPLACE_EXISTING);
                }
                Files.move(full, first);
            }
            case COPYTRUNCATE, COPYTRUNCATE_WITHOUT_APPEND -> {
                touch(Files.copy(full, older, REPLACE_EXISTING));
                emptied = scheme == Scheme.COPYTRUNCATE ? "" : "\0".repeat((int) Files.size(full));
            }
        }
        touch(Files.writeString(current(scheme), emptied));
    }

    private void write(Path file, int count) throws IOException {
        for (int each = 0; each < count; each++, pauses++) {
            String line = "[" + (pauses + 1) + ".000s][info][gc] GC(" + pauses
                    + ") Pause Young (Normal) (G1 Evacuation Pause) 6M->2M(64M) 1.500ms\n";
            written.append(line);
            Files.writeString(file, line, CREATE, APPEND);
        }
        touch(file);
    }

    /** A test rotates faster than a file system's clock ticks. */
    private void touch(Path file) throws IOException {
        clock = Math.max(clock, System.currentTimeMillis()) + 1000;
        Files.setLastModifiedTime(file, FileTime.fromMillis(clock));
    }
}
