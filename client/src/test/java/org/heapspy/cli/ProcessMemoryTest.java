package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.OffHeapJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class ProcessMemoryTest {
    private static final double MB = 1 << 20;

    @TempDir
    Path folder;

    @Test
    void theFirstFindingNamesTheKindAndItsHolderAndARecordingKeepsTheKinds() throws IOException {
        try (var jvm = new OffHeapJvm(Jdks.OURS, folder, "held")) {
            CommandResult check = CommandResult.of("check", jvm.source, "--heap", "--fail-on", "warning");
            String recording = folder.resolve("held.heapspy").toString();
            CommandResult.of("record", jvm.source, "--count", "3", "-o", recording);

            assertThat(check.out())
                    .startsWith("warning native-memory: Direct buffer memory")
                    .contains("OffHeap.FRAMES: 150 MB in 150 buffers");
            assertThat(megabytes(jvm.source).get("direct-buffers")).isBetween(150.0, 151.0);
            assertThat(megabytes(recording).get("direct-buffers")).isBetween(150.0, 151.0);
            assertThat(CommandResult.of("check", recording, "--when", "process.resident > 170MB")
                            .status())
                    .isEqualTo(3);
            CommandResult.ofSuccess("check", recording, "--when", "process.resident > 1GB");
        }
    }

    @Test
    void memoryThatMallocKeepsGetsATrimAndAHealthyProgramNothing() throws IOException {
        try (var freed = new OffHeapJvm(Jdks.OURS, folder, "arenas");
                var healthy = new OffHeapJvm(Jdks.OURS, folder, "healthy")) {
            assertThat(CommandResult.of("export", freed.source, "--count", "6", "--table", "findings")
                            .out()
                            .lines()
                            .findFirst()
                            .orElseThrow())
                    .contains("native-memory", "malloc has kept", "System.trim_native_heap", "MALLOC_ARENA_MAX=2");
            assertThat(CommandResult.of("export", healthy.source, "--count", "2", "--table", "findings")
                            .out())
                    .doesNotContain("native-memory");
        }
    }

    @Test
    void leaksReportsNativeGrowth() throws IOException {
        try (var jvm = new OffHeapJvm(Jdks.OURS, folder, "drip")) {
            CommandResult leaks = CommandResult.of("leaks", jvm.source, "--for", "24s");

            assertThat(leaks.out()).contains("native leak: Direct buffer memory keeps growing, held by OffHeap.FRAMES");
            assertThat(leaks.status()).isEqualTo(3);
        }
    }

    @Test
    void aFlightRecordingAndSavedTrackingGiveTheSameTable() throws IOException {
        try (var jvm = new OffHeapJvm(Jdks.of(21), folder, "held", "-XX:NativeMemoryTracking=summary")) {
            Path flight = folder.resolve("held.jfr");
            jvm.jcmd(
                    "JFR.start",
                    "name=held",
                    "+jdk.ResidentSetSize#period=everyChunk",
                    "+jdk.NativeMemoryUsage#period=everyChunk");
            jvm.jcmd("GC.run");
            jvm.jcmd("JFR.stop", "name=held", "filename=" + flight);
            String summary = jvm.jcmd("VM.native_memory", "scale=MB");
            Path saved = Files.writeString(folder.resolve("nmt.txt"), ("Tuesday\n" + summary).replace("\n", "\r\n"));
            Path cut = Files.writeString(folder.resolve("cut.txt"), summary.substring(0, summary.indexOf("Class (")));

            assertThat(megabytes(flight.toString()).get("direct-buffers")).isBetween(150.0, 151.0);
            assertThat(megabytes(saved.toString()))
                    .containsEntry("direct-buffers", 150.0)
                    .containsKeys("java-heap", "code");
            assertThat(CommandResult.of("check", saved, "--fail-on", "warning").out())
                    .contains("native-memory", "committed sizes");
            assertThat(CommandResult.of("check", cut).err()).contains("cut short");
        }
    }

    private static Map<String, Double> megabytes(String source) {
        return CommandResult.of("export", source, "--table", "memory", "--format", "csv")
                .out()
                .lines()
                .skip(1)
                .map(line -> line.split(",", -1))
                .collect(Collectors.toMap(cells -> cells[0], cells -> Long.parseLong(cells[1]) / MB));
    }

    @Test
    void nativeMemoryTrackingThatLacksOnlyItsLastCategoryIsCutShortToo() throws IOException {
        String start = """
                Total: reserved=900000KB, committed=500000KB
                -                 Java Heap (reserved=800000KB, committed=480000KB)
                """;
        Path whole = Files.writeString(
                folder.resolve("whole.txt"), start + "-  Metaspace (reserved=90000KB, committed=19990KB)\n");
        Path cut = Files.writeString(folder.resolve("cut.txt"), start);

        assertThat(CommandResult.of("check", whole).out()).startsWith("ok");
        assertThat(CommandResult.of("check", cut).err()).contains("cut short");
    }
}
