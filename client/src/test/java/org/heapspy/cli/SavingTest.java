package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.heapspy.source.Threads;
import org.heapspy.testing.GuestJvm;
import org.heapspy.testing.Jdks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A full disk is played by a limit on the size of files. */
@EnabledOnOs(OS.LINUX)
class SavingTest {
    private static final List<String> SMALL_DISK = List.of("sh", "-c", "ulimit -f 16 && exec \"$@\"", "sh");
    private static final Path SAMPLES = Path.of("../sources/src/test/resources").toAbsolutePath();
    private static final String LOG = SAMPLES + "/hotspot/g1-regions-jdk17.log.gz";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"export, old.jsonl", "render, old.png", "render, old.gif"})
    void aFailedSaveLeavesTheOldFileAndNothingElse(String command, String name) throws Exception {
        Files.writeString(folder.resolve(name), "old");
        assertThat(failure(SMALL_DISK, command, LOG, "--count", "8", "-o", name))
                .contains(name, "too large");
        assertThat(folder.resolve(name)).hasContent("old");
        assertThat(folder.toFile().list()).containsOnly(name, "tmp");
    }

    @Test
    void anInterruptedExportOfAFileLeavesTheOldOne() throws Exception {
        Files.writeString(folder.resolve("old"), "old");
        Process export = Processes.start(folder, List.of(), List.of("export", "/dev/stdin", "-o", "old"));
        Threads.start("endless log", () -> {
            try (Writer log = export.outputWriter(UTF_8)) {
                for (int id = 0; ; id++) {
                    log.write("GC(" + id + ") Pause Young (G1 Evacuation Pause) 6M->2M(64M) 1.000ms\n");
                }
            } catch (IOException ignored) {
                // The export is over.
            }
        });
        eventually(() -> assertThat(folder.toFile().list()).hasSize(3));
        export.toHandle().destroy();
        export.waitFor();
        assertThat(folder.resolve("old")).hasContent("old");
        assertThat(folder.toFile().list()).containsOnly("old", "tmp");
    }

    @Test
    void aRecordingIsNotReplacedByASourceThatNeverOpened() throws Exception {
        Files.writeString(folder.resolve("old"), "old");
        assertThat(failure(
                        List.of(),
                        "run",
                        "--headless",
                        "--record",
                        "old",
                        "--overwrite",
                        "--",
                        Jdks.OURS + "/bin/java",
                        "-XX:+NoSuchFlag",
                        "Main"))
                .contains("failed to start");
        assertThat(folder.resolve("old")).hasContent("old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hotspot/g1-default-jdk17.jfr.gz", "tuningfork/genms-3.1.4.trace.gz"})
    void aTemporaryFolderThatIsFullOrMissingIsNamed(String sample) throws Exception {
        String named = "temporary folder " + folder.resolve("tmp");
        assertThat(failure(SMALL_DISK, "info", SAMPLES + "/" + sample))
                .contains(named + " cannot be written")
                .doesNotContain("damaged");
        List<String> removing = List.of("sh", "-c", "rmdir tmp && exec \"$@\"", "sh");
        assertThat(failure(removing, "info", SAMPLES + "/" + sample)).contains(named + " does not exist");
        assertThat(failure(removing, "render", LOG, "-o", "heap.png")).contains(named + " does not exist");
    }

    @ParameterizedTest
    @ValueSource(strings = {"info sim:semispace", "list", "export sim:semispace"})
    void outputToAFullDiskIsNamed(String command) throws Exception {
        assertThat(failure(List.of("sh", "-c", "exec \"$@\" >/dev/full", "sh"), command.split(" ")))
                .contains("Cannot write the output to /dev/full")
                .doesNotContain("unexpected");
    }

    @Test
    void aJvmWhoseLogHasNoRoomIsNotComplete() throws Exception {
        assumeTrue(new ProcessBuilder("unshare", "--mount", "true").start().waitFor() == 0, "Only root may mount.");
        List<String> line = new ArrayList<>(List.of("run", "--headless", "--"));
        line.addAll(GuestJvm.command(Jdks.OURS, folder, "-XX:+UseG1GC"));
        line.add("300");
        Process run = Processes.start(
                folder,
                List.of("unshare", "--mount", "sh", "-c", "mount -t tmpfs -o size=64k none tmp && exec \"$@\"", "sh"),
                line);
        run.getOutputStream().close();
        assertThat(new String(run.getErrorStream().readAllBytes(), UTF_8))
                .contains("no room for the JVM's log in " + folder, "not the whole run");
    }

    private String failure(List<String> prefix, String... arguments) throws Exception {
        Process process = Processes.start(folder, prefix, List.of(arguments));
        String complaints = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(complaints).isEqualTo(1);
        return complaints;
    }
}
