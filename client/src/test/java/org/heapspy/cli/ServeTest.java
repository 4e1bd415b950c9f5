package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.heapspy.connection.Address;
import org.heapspy.sim.SimSettings;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.source.Threads;
import org.heapspy.testing.UnforgivingClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ServeTest {
    private static final String SAMPLES = "../sources/src/test/resources/";

    @TempDir
    Path folder;

    static Stream<String> ourSources() {
        return Stream.concat(
                CollectorKind.builtIn().stream().map(kind -> "sim:" + SimSettings.nameOf(kind) + ",heap=64k"),
                Stream.of(
                                "hotspot/g1-regions-jdk25.log.gz",
                                "hotspot/g1-regions-jdk17.jfr.gz",
                                "hotspot/serial-spaces-jdk17.log.gz",
                                "hotspot/shenandoah-gen-regions-jdk25.log.gz",
                                "field/zgc-plain.log.gz",
                                "openj9/gencon.verbosegc.xml.gz",
                                "tuningfork/genms-3.1.1.trace.gz",
                                "netbeans/sampled.nps")
                        .map(name -> SAMPLES + name));
    }

    @ParameterizedTest
    @MethodSource("ourSources")
    void theOriginalVisualiserAcceptsIt(String source) throws IOException {
        assertThat(UnforgivingClient.watch(serve(source), Integer.MAX_VALUE)).isPositive();
    }

    @ParameterizedTest
    @MethodSource("ourSources")
    void whatGoesInComesOut(String source) {
        String served = CommandResult.of("export", serve(source)).out();
        assertThat(served.lines().toList())
                .isNotEmpty()
                .isEqualTo(CommandResult.of("export", source, "--count", "150")
                        .out()
                        .lines()
                        .toList());
    }

    @Test
    void aHeapOfManyGigabytesKeepsItsPauseAndItsSummary() throws IOException {
        String log = Files.writeString(
                        folder.resolve("log"),
                        "[1.0s] GC(0) Pause Young (G1 Evacuation Pause) 30000M->9000M(65536M) 0.125ms\n")
                .toString();
        assertThat(CommandResult.of("export", serve(log), "--table", "summaries")
                        .out())
                .contains("\"value\":" + (9000L << 20));
        assertThat(CommandResult.of("info", serve(log), "--count", "9", "--json")
                        .json()
                        .at("/pauses/totalMs")
                        .asText())
                .isEqualTo("0.125");
    }

    static Address serve(String source) {
        return serve(source, 150);
    }

    static Address serve(String source, int count) {
        var announced = new StringWriter();
        Threads.start(
                "serve",
                () -> Main.run(
                        new Terminal(announced, new PrintWriter(new StringWriter())),
                        "serve",
                        source,
                        "--port",
                        "0",
                        "--wait",
                        "--delay",
                        "0",
                        "--count",
                        Integer.toString(count)));
        eventually(() -> assertThat(announced.toString()).endsWith(System.lineSeparator()));
        return Address.parse(announced.toString().replace("listening on ", "").strip())
                .orElseThrow();
    }
}
