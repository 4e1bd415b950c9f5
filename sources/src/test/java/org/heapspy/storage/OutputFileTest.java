package org.heapspy.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.testing.Heaps;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OutputFileTest {
    static Stream<Configuration> systems() {
        return Stream.of(Configuration.unix(), Configuration.osX(), Configuration.windows());
    }

    @ParameterizedTest
    @MethodSource("systems")
    void theNameHasTheOldFileUntilTheNewOneIsWhole(Configuration system) throws IOException {
        try (FileSystem files = Jimfs.newFileSystem(system)) {
            Path file = Files.writeString(files.getPath("out.csv").toAbsolutePath(), "old");
            assertThatThrownBy(() -> OutputFile.write(file, out -> {
                        out.write(new byte[100_000]);
                        throw new CancellationException();
                    }))
                    .isInstanceOf(CancellationException.class);
            OutputFile.write(file, out -> {
                out.write("new".getBytes(UTF_8));
                out.flush();
                assertThat(file).hasContent("old");
            });
            assertThat(file).hasContent("new");
            try (Stream<Path> all = Files.list(file.getParent())) {
                assertThat(all).containsExactly(file);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("systems")
    void aRecordingGrowsUnderItsName(Configuration system) throws IOException {
        try (FileSystem files = Jimfs.newFileSystem(system)) {
            Path file = files.getPath("run.heapspy");
            try (var writer = RecordingWriter.create(file, true, Heaps.run(1))) {
                writer.frame(Heaps.frame(Heaps.run(1), 0, 5));
                assertThat(Files.size(file)).isEqualTo(writer.bytes());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("systems")
    void aRecordingGrowsBesideAnOldOneAndReplacesItAtItsEnd(Configuration system) throws IOException {
        try (FileSystem files = Jimfs.newFileSystem(system)) {
            Path file = Files.writeString(files.getPath("run.heapspy"), "old");
            var writer = RecordingWriter.create(file, true, Heaps.run(1));
            writer.frame(Heaps.frame(Heaps.run(1), 0, 5));
            Path beside = writer.besideOldFile().orElseThrow();
            assertThat(file).hasContent("old");
            assertThat(beside).hasSize(writer.bytes());

            writer.close();

            assertThat(file).hasSize(writer.bytes());
            assertThat(beside).doesNotExist();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkStaysALinkAndAPrivateFileStaysPrivate(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("private"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);
        OutputFile.write(link, out -> out.write('x'));
        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("x");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }
}
