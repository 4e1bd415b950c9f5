package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;
import static org.heapspy.testing.Waiting.exitStatusOf;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.heapspy.file.FileSource;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.heapspy.testing.Collected;
import org.heapspy.testing.GuestJvm;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.LibraryJvm;
import org.heapspy.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A full disk is played by a limit on the size of files. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class SavingTest {
    private static final List<String> SMALL_DISK = List.of("sh", "-c", "ulimit -f 16 && exec \"$@\"", "sh");
    private static final Path SAMPLES = Path.of("../sources/src/test/resources").toAbsolutePath();
    private static final String SMALL_HEAP = "sim:semispace,heap=8k";
    private static final String LOG = SAMPLES + "/hotspot/g1-regions-jdk17.log.gz";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"export, old.jsonl", "render, old.png", "render, old.gif", "report, old.html"})
    void aFailedSaveLeavesTheOldFileAndNothingElse(String command, String name) throws Exception {
        Files.writeString(folder.resolve(name), "old");
        assertThat(failure(SMALL_DISK, command, LOG, "--count", "8", "-o", name))
                .contains(name, "too large");
        assertThat(folder.resolve(name)).hasContent("old");
        assertThat(folder.toFile().list()).containsOnly(name, "tmp");
    }

    @ParameterizedTest
    @ValueSource(strings = {"export", "export --table classes", "export --table findings", "record --overwrite"})
    void anInterruptedCommandOnAFileLeavesTheOldOne(String command) throws Exception {
        Process process = readingAnEndlessLog(command + " /dev/stdin");

        process.toHandle().destroy();

        assertThat(exitStatusOf(process)).isEqualTo(143);
        assertThat(folder.resolve("old")).hasContent("old");
        assertThat(folder.toFile().list()).containsOnly("old", "tmp");
    }

    @ParameterizedTest
    @ValueSource(strings = {"export", "record --overwrite"})
    void whatCameFromStandardInputBeforeAnInterruptIsKeptBesideTheOldFile(String command) throws Exception {
        Process process = readingAnEndlessLog(command + " -");

        process.toHandle().destroy();

        exitStatusOf(process);
        assertKeptBeside(new String(process.getErrorStream().readAllBytes(), UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"export", "record --overwrite"})
    void anInterruptIsTheNormalEndOfALiveSource(String command) throws Exception {
        Process process = replacingOld(command + " " + SMALL_HEAP);
        awaitDraft();

        process.toHandle().destroy();

        exitStatusOf(process);
        assertThat(folder.toFile().list()).containsOnly("old", "tmp");
        assertThat(Collected.from(new FileSource(folder.resolve("old"))).frames).isNotEmpty();
    }

    /** Nobody reads the rows, so the export is held in the middle of its table. */
    @Test
    void anInterruptDoesNotWaitForATableOfObjects() throws Exception {
        Process export = Processes.start(
                folder,
                List.of(),
                List.of("export", LibraryJvm.dump(folder, 5000).toString(), "--table", "objects"));
        assertThat(export.getInputStream().read()).isEqualTo('{');

        String threads = Jdks.jcmd(Jdks.OURS, export.pid(), "Thread.print");
        export.toHandle().destroy();

        assertThat(threads).contains("RowWriter.writeAll").doesNotContain("SourceRunner");
        assertThat(exitStatusOf(export)).isEqualTo(143);
    }

    @Test
    void aRecordingOfAFileThatFailsLeavesTheOldOneAndNothingElse() throws Exception {
        Files.writeString(folder.resolve("old"), "old");

        assertThat(failure(SMALL_DISK, "record", LOG, "-o", "old", "--overwrite"))
                .contains("too large", "old is unchanged");

        assertThat(folder.resolve("old")).hasContent("old");
        assertThat(folder.toFile().list()).containsOnly("old", "tmp");
    }

    @Test
    void aLiveRecordingThatFailsIsKeptBesideTheOldOne() throws Exception {
        Files.writeString(folder.resolve("old"), "old");

        List<String> diskForSomeFrames = List.of("sh", "-c", "ulimit -f 200 && exec \"$@\"", "sh");

        assertKeptBeside(failure(diskForSomeFrames, "record", SMALL_HEAP, "-o", "old", "--overwrite"));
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
        Programs.requireNamespaces("--mount");
        List<String> line = new ArrayList<>(List.of("run", "--headless", "--"));
        line.addAll(GuestJvm.command(Jdks.OURS, folder, "-XX:+UseG1GC"));
        line.add("300");
        Process run = Processes.start(
                folder,
                List.of("unshare", "--mount", "sh", "-c", "mount -t tmpfs -o size=8k none tmp && exec \"$@\"", "sh"),
                line);
        run.getOutputStream().close();
        assertThat(new String(run.getErrorStream().readAllBytes(), UTF_8))
                .contains("no disk space for the JVM's log in " + folder, "not the whole run");
    }

    private Process replacingOld(String command) throws IOException {
        Files.writeString(folder.resolve("old"), "old");
        return Processes.start(folder, List.of(), List.of((command + " -o old").split(" ")));
    }

    private Process readingAnEndlessLog(String command) throws IOException {
        Process process = replacingOld(command);
        var lines = new AtomicInteger();
        Threads.start("endless log", () -> {
            try (Writer log = process.outputWriter(UTF_8)) {
                while (true) {
                    log.write("GC(" + lines.getAndIncrement()
                            + ") Pause Young (G1 Evacuation Pause) 6M->2M(64M) 1.000ms\n");
                }
            } catch (IOException ignored) {
                // The command is over.
            }
        });
        // That is more than the buffers on the way can hold.
        eventually(() -> assertThat(lines).hasValueGreaterThan(40_000));
        return process;
    }

    private void awaitDraft() {
        eventually(() -> assertThat(folder.toFile().listFiles()).anyMatch(file -> file.length() > 20_000));
    }

    private void assertKeptBeside(String complaints) throws SourceException {
        File[] beside = folder.toFile().listFiles((in, name) -> name.endsWith(".partial"));
        assertThat(beside).as(complaints).hasSize(1);
        assertThat(complaints).contains("old is unchanged. What arrived is in", beside[0].getName());
        assertThat(folder.resolve("old")).hasContent("old");
        assertThat(Collected.first(1, new FileSource(beside[0].toPath())).frames)
                .isNotEmpty();
    }

    private String failure(List<String> prefix, String... arguments) throws Exception {
        Process process = Processes.start(folder, prefix, List.of(arguments));
        int status = exitStatusOf(process);
        String complaints = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(status).as(complaints).isEqualTo(1);
        return complaints;
    }
}
