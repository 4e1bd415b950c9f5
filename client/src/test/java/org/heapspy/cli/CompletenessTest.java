package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.heapspy.connection.Address;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.open.SourceSpec;
import org.heapspy.source.Threads;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Samples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class CompletenessTest {
    private static final String SAMPLES = "../sources/src/test/resources/";
    private static final int MID_FRAME = 30_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {MID_FRAME, Integer.MAX_VALUE})
    void aServerThatDiesOrNeverShutsDownIsNotCompleteAndNorIsItsRecording(int bytes) throws Exception {
        String recording = folder.resolve("run").toString();
        CommandResult.of("record", serverThatSends(bytes), "-o", recording);
        for (CommandResult info : List.of(
                CommandResult.of("info", serverThatSends(bytes), "--count", "999", "--json"),
                CommandResult.of("info", recording, "--json"))) {
            assertThat(info.json().get("safepoints").asInt()).isPositive();
            assertThat(info.json().get("complete").asBoolean()).isFalse();
            assertThat(info.json().get("warnings")).hasSize(1);
        }
    }

    @Test
    void anExportWhoseServerDiesKeepsBothTheOldFileAndWhatArrived() throws Exception {
        Path old = Files.writeString(folder.resolve("old"), "old");
        CommandResult export = CommandResult.of("export", serverThatSends(MID_FRAME), "-o", old);
        assertThat(old).hasContent("old");
        assertThat(Path.of(export.err().replaceFirst("(?s).*is in (.*partial).*", "$1")))
                .content()
                .startsWith("{\"index\":0")
                .endsWith("}\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"field/killed.jfr.gz", "ailments/dropped-g1-jdk17.log.gz"})
    void aFileWithALossIsNotComplete(String sample) throws IOException {
        assertThat(CommandResult.of("info", SAMPLES + sample, "--json")
                        .json()
                        .get("complete")
                        .asBoolean())
                .isFalse();
    }

    @Test
    void pausesThatAreUnknownAreNotNone() throws IOException {
        assertThat(CommandResult.of("info", SAMPLES + "field/zgc-plain.log.gz").out())
                .contains("pauses unknown")
                .doesNotContain("no pauses");
        assertThat(CommandResult.of("info", SAMPLES + "field/zgc-plain.log.gz", "--json")
                        .json()
                        .at("/pauses/known")
                        .toString())
                .isEqualTo("false");
        assertThat(CommandResult.of("info", "sim:semispace", "--count", "2").out())
                .contains("no pauses");
    }

    @Test
    void aChartThatLeavesOutTheFirstSafepointsSaysSo() {
        var remarks = new StringWriter();
        var render = new RenderCommand(new Terminal(new StringWriter(), new PrintWriter(remarks)), 300);
        assertThat(new CommandLine(render)
                        .execute(
                                "sim:semispace,heap=16k",
                                "--count",
                                "900",
                                "--view",
                                "CHART",
                                "-o",
                                folder.resolve("chart.png").toString()))
                .isZero();
        assertThat(remarks.toString()).contains("exceeded 300 safepoints", "oldest");
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch", "collection"})
    void eachIncrementIsAPauseWhateverTheStride(String stride) throws Exception {
        Collected run = Collected.first(
                600, SourceSpec.parse("sim:incremental,heap=64k,step=" + stride).open(false));
        List<Frame> pauses = run.frames.stream()
                .filter(frame ->
                        frame.readings().gcId() == 0 && frame.readings().pauseMicros() >= 0)
                .toList();
        Frame end = pauses.get(pauses.size() - 1);
        assertThat(pauses).hasSizeGreaterThan(10);
        assertThat(end.readings().phase()).isEqualTo(Readings.Phase.AFTER);
        // Simulated time is a microsecond for each byte allocated and each unit of work.
        assertThat(pauses.stream()
                        .mapToLong(frame -> frame.readings().pauseMicros())
                        .sum())
                .isEqualTo(end.safepoint().timeMicros() - end.readings().allocatedBytes());
    }

    private static String serverThatSends(int bytes) throws IOException {
        byte[] all = Samples.bytes("mmtk-semispace.wire");
        var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Threads.start("dying server", () -> {
            try (listener;
                    Socket client = listener.accept()) {
                client.getOutputStream().write(all, 0, Math.min(bytes, all.length));
                client.shutdownOutput();
                client.getInputStream().readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return Address.of((InetSocketAddress) listener.getLocalSocketAddress()).toString();
    }
}
