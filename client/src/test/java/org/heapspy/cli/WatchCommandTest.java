package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.file.FileSource;
import org.heapspy.model.GcCollection;
import org.heapspy.testing.Collected;
import org.heapspy.testing.GuestJvm;
import org.heapspy.testing.Waiting;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Tag("slow")
class WatchCommandTest {
    @TempDir
    Path folder;

    @Test
    void itSavesTheLastSecondsAndADumpAndLetsTheJvmRunOn() throws Exception {
        Path captures = folder.resolve("night/captures");
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder, "-XX:+UseG1GC")) {
            CommandResult result = CommandResult.of(
                    "watch",
                    "pid:" + guest.process.pid(),
                    "--when",
                    "gc.pause > 0ms",
                    "-o",
                    captures,
                    "--keep",
                    "1s",
                    "--gap",
                    "4s",
                    "--captures",
                    "2",
                    "--dump",
                    "--max-freeze",
                    "1min");

            assertThat(result.status()).as(result.err()).isZero();
            guest.assertRunning();
            assertThat(guest.logOutputs()).doesNotContain("heapspy-jvm");
        }
        assertThat(filesIn(captures, ".hprof"))
                .hasSize(2)
                .allMatch(dump -> CommandResult.of("why", dump).status() == 0);
        List<Path> recordings = filesIn(captures, ".heapspy");
        assertThat(recordings)
                .hasSize(2)
                .allMatch(file -> CommandResult.of("check", file, "--when", "gc.pause > 0ms")
                                .status()
                        == 3);
        Collected first = Collected.from(new FileSource(recordings.get(0)));
        Collected second = Collected.from(new FileSource(recordings.get(1)));
        assertThat(second.warnings).isEmpty();
        assertThat(second.frames.get(0).safepoint().index())
                .as("older safepoints are dropped")
                .isGreaterThan(first.last().safepoint().index());
        assertThat(second.last().safepoint().timeMicros()
                        - second.frames.get(0).safepoint().timeMicros())
                .isGreaterThanOrEqualTo(1_000_000);
    }

    @Test
    void itSavesTheEndOfAJvmThatIsKilled() throws Exception {
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder, "-XX:+UseSerialGC")) {
            Process watch = Processes.start(
                    folder,
                    List.of(),
                    List.of("watch", "pid:" + guest.process.pid(), "--when", "gc.pause > 10min", "-o", "captures"));
            assertThat(watch.errorReader(UTF_8).readLine()).contains("Watching");
            guest.assertCollecting();
            guest.process.destroyForcibly();

            assertThat(watch.inputReader(UTF_8).readLine()).startsWith("The JVM has ended.");
            assertThat(Waiting.exitStatusOf(watch)).isZero();
        }
        assertThat(Collected.from(new FileSource(
                                filesIn(folder.resolve("captures"), ".heapspy").get(0)))
                        .reports(GcCollection.class))
                .isNotEmpty();
    }

    @Test
    void aMisspeltConditionIsAUsageErrorAndLeavesNothingInTheJvm() throws IOException {
        try (var guest = new GuestJvm(GuestJvm.OUR_JDK, folder, "-XX:+UseG1GC")) {
            CommandResult result =
                    CommandResult.of("watch", "pid:" + guest.process.pid(), "--when", "gc.paus > 1s", "-o", folder);

            assertThat(result.status()).isEqualTo(2);
            assertThat(result.err()).contains("gc.pause");
            assertThat(guest.logOutputs()).doesNotContain("heapspy-jvm");
        }
    }

    private static List<Path> filesIn(Path captures, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(captures)) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }
}
