package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.heapspy.file.FileSource;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.heapspy.testing.UnforgivingServer;
import org.heapspy.testing.Waiting;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Tag("slow")
class ProcessTest {
    @TempDir
    Path folder;

    @AutoClose
    private final UnforgivingServer vm = new UnforgivingServer(50_000);

    ProcessTest() throws IOException {}

    @Test
    void aSignalFinishesTheRecordingAndLeavesTheVmRunning() throws Exception {
        Process process = recording(vm.address().toString());
        process.destroy();
        Waiting.exitStatusOf(process);
        vm.assertLeftRunning();
        assertThat(recorded().warnings).isEmpty();
    }

    @Test
    void aKilledRecordingOpensWithAWarning() throws Exception {
        recording("sim:semispace").destroyForcibly().waitFor();
        Collected back = recorded();
        assertThat(back.frames).isNotEmpty();
        assertThat(back.warnings).singleElement().matches(Warning::dataLost);
    }

    @Test
    void aFullDiskKeepsEveryCompleteFrameAndTheVm() throws Exception {
        Process process = start(
                List.of("sh", "-c", "ulimit -f 40 && exec \"$@\"", "sh"),
                "record",
                vm.address().toString(),
                "-o",
                "run");
        assertThat(Waiting.exitStatusOf(process)).isEqualTo(1);
        assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8))
                .contains(
                        "Cannot write run", "It holds the " + recorded().frames.size() + " safepoints");
        vm.assertLeftRunning();
    }

    @Test
    void aClosedPipeEndsAnExportQuietly() throws Exception {
        Process process = start(List.of(), "export", vm.address().toString());
        assertThat(process.getInputStream().read()).isEqualTo('{');
        process.getInputStream().close();
        assertThat(Waiting.exitStatusOf(process)).isZero();
        vm.assertLeftRunning();
    }

    @Test
    void withNoDisplayTheWindowNamesTheOtherCommands() throws Exception {
        Process process = start(
                List.of(), "-server", "localhost", "" + vm.address().port(), "-connect", "-pause", "-small", "-tiny");
        assertThat(Waiting.exitStatusOf(process)).isEqualTo(1);
        assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8))
                .contains("no display", "list, info, export, why, check, report, record, render, serve");
    }

    private Process recording(String source) throws IOException {
        Process process = start(List.of(), "record", source, "-o", "run");
        eventually(() -> assertThat(folder.resolve("run").toFile().length()).isGreaterThan(40_000));
        return process;
    }

    private Collected recorded() throws SourceException {
        return Collected.from(new FileSource(folder.resolve("run")));
    }

    private Process start(List<String> prefix, String... arguments) throws IOException {
        return Processes.start(folder, prefix, List.of(arguments));
    }
}
