package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sources that hold several lives of a JVM, or whose lines something has collected. */
class ProcessesTest {
    private static final String LEAK = "ailments/leak-g1-jdk17.log.gz";
    private static final String HEALTHY = "ailments/healthy-g1-jdk17.log.gz";
    private static final Path RESTARTED = Verdicts.SAMPLES.resolve("verdicts/restarted");

    @TempDir
    Path folder;

    @Test
    void eachLifeLeaksAndDiesAndNoneIsToldToTakeMoreHeap() throws IOException {
        Verdicts verdicts = Verdicts.of(RESTARTED);
        assertThat(verdicts.troubles())
                .startsWith("problem out-of-memory", "problem out-of-memory", "problem leak", "problem leak");
        assertThat(verdicts.all("leak"))
                .extracting(row -> row.get("process").asInt())
                .containsExactly(0, 1);
        assertThat(verdicts.allAdvice()).doesNotContain("-Xmx");
        assertThat(CommandResult.of("check", RESTARTED).out().lines())
                .hasSize(3)
                .allMatch(line -> line.contains("in 2 of 2 processes"));
    }

    @Test
    void aRecordingKeepsProcessesAndFailures() throws IOException {
        List<String> lines = new ArrayList<>(Verdicts.linesOf("verdicts/gc-locker.log.gz"));
        lines.addAll(Verdicts.linesOf(LEAK));
        Path log = write(lines);
        Path recording = folder.resolve("run.heapspy");
        CommandResult.of("record", log, "-o", recording);
        assertThat(Verdicts.of(recording).troubles()).containsExactly("problem leak", "problem gc-locker");
        assertThat(Verdicts.of(recording)).isEqualTo(Verdicts.of(log));
        assertThat(processesOf(recording)).isEqualTo(processesOf(log));
    }

    @Test
    void aFactInWhichProcessesDifferListsEveryValue() throws IOException {
        List<String> lines = new ArrayList<>(Verdicts.linesOf(LEAK));
        lines.addAll(Verdicts.linesOf("ailments/crowded-zgc-jdk25.log.gz"));

        assertThat(Verdicts.infoOn(write(lines)).at("/facts/Collector").asText())
                .isEqualTo("differs by process: G1, ZGC");
        assertThat(Verdicts.infoOn(RESTARTED).at("/facts/Collector").asText()).isEqualTo("G1");
    }

    @Test
    void twoPodsAreTwoProcessesOfWhichTheFirstLeaks() throws IOException {
        Path log = Verdicts.SAMPLES.resolve("verdicts/two-pods.log.gz");
        assertThat(processesOf(log)).containsExactly("pod/shop-a/app 157", "pod/shop-b/app 12");
        assertThat(Verdicts.of(log).troubles()).containsExactly("problem leak");
        assertThat(Verdicts.of(log).text("leak", "title")).endsWith("in 1 of 2 processes");
        assertThat(Verdicts.of(log).text("leak", "evidence")).startsWith("In process 1 (pod/shop-a/app)");
    }

    @Test
    void anExportWithTheNewestLineFirstIsOneProcess() throws IOException {
        Path log = Verdicts.SAMPLES.resolve("verdicts/newest-first.csv.gz");
        assertThat(processesOf(log)).containsExactly("process 1 157");
        assertThat(Verdicts.infoOn(log).at("/pauses/totalMs").asText()).isEqualTo("693.42");
        assertThat(Verdicts.of(log).troubles()).containsExactly("problem leak");
    }

    @ParameterizedTest
    @ValueSource(strings = {LEAK, "ailments/promotion-parallel-jdk8.log.gz", "ailments/crowded-zgc-jdk25.log.gz"})
    void aLogReadsTheSameBackwards(String sample) throws IOException {
        List<String> lines = new ArrayList<>(Verdicts.linesOf(sample));
        Collections.reverse(lines);
        assertThat(Verdicts.of(write(lines))).isEqualTo(Verdicts.of(sample));
    }

    /** {@code N} stands for the replica's number, {@code T} for a time that differs in each line, and {@code L} for the line. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '@',
            value = {
                "[pod/shop-N/app] 2026-03-04TT.5Z L @ pod/shop-1/app",
                "web_N  | L @ web_1",
                "{\"time\":\"T\",\"message\":\"L\",\"pod\":\"shop-N\"} @ shop-1",
                "\u001b[3Nmweb_N  |\u001b[0m L @ web_1",
                "Mar  4 T host java[70N]: L @ host java[701]",
                "2026-03-04 T,shop-N,\"L\" @ shop-1",
                "{\"time\":\"T\",\"pod\":\"shop-N\",\"message\":\"L\"} @ shop-1"
            })
    void interleavedReplicasAreToldApartByTheirPrefixes(String form, String name) throws IOException {
        var second = new AtomicInteger();
        for (List<String> pair : List.of(
                List.of(LEAK, HEALTHY),
                List.of("ailments/promotion-parallel-jdk8.log.gz", "ailments/crowded-g1-jdk8.log.gz"))) {
            Path log = interleaved(
                    pair,
                    (line, replica) -> form.replace("N", replica.toString())
                            .replaceFirst(
                                    "T(?!T)",
                                    String.format(
                                            "10:%02d:%02d", second.get() / 60 % 60, second.incrementAndGet() % 60))
                            .replace("L", form.contains("\"L") ? line.replace("\"", "'") : line));
            assertThat(processesOf(log))
                    .satisfiesExactly(
                            first -> assertThat(first).contains(name).endsWith(" " + pausesOf(pair.get(0))),
                            other -> assertThat(other).endsWith(" " + pausesOf(pair.get(1))));
            assertThat(Verdicts.infoOn(log).get("complete").asBoolean()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"[70N]", "[70N][80T]", "[host-N]"})
    void interleavedReplicasAreToldApartByTheirDecorators(String decorators) throws IOException {
        Path log = interleaved(
                List.of(LEAK, HEALTHY),
                (line, replica) -> line.replaceFirst(
                        "]", "]" + decorators.replace("N", replica.toString()).replace("T", threadOf(line))));
        assertThat(processesOf(log))
                .extracting(process -> process.replaceAll(".* ", ""))
                .containsExactly("323", "53");
        assertThat(Verdicts.of(log).troubles()).containsExactly("problem leak");
    }

    @ParameterizedTest
    @ValueSource(strings = {"$1[80T]", "2026-03-04T10:00:00Z stdout F $1", "eR $1", "C:$1"})
    void threadIdsTimesEventIdsAndCountersMakeNoProcesses(String form) throws IOException {
        var count = new AtomicInteger();
        Path log = write(Verdicts.linesOf(LEAK).stream()
                .map(line -> line.replaceFirst(
                        "^([^]]*])",
                        form.replace("80T", "80" + threadOf(line))
                                .replace("C", "" + count.incrementAndGet())
                                .replace("R", Integer.toHexString(31 * count.get()))))
                .toList());
        assertThat(Verdicts.of(log)).isEqualTo(Verdicts.of(LEAK));
    }

    @Test
    void replicasThatNothingTellsApartCannotPass() throws IOException {
        CommandResult result =
                CommandResult.of("check", interleaved(List.of(HEALTHY, HEALTHY), (line, replica) -> line));
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("mixes several JVMs that cannot be told apart");
    }

    @Test
    void theProgramsOwnOutputStartsNoProcess() throws IOException {
        Path log = write(Verdicts.linesOf(LEAK).stream()
                .flatMap(line -> line.contains("GC(50) Pause")
                        ? Stream.of(line, "[main] Using Serial", "Memory: 64M")
                        : Stream.of(line))
                .toList());
        assertThat(Verdicts.of(log)).isEqualTo(Verdicts.of(LEAK));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\\d+\\.\\d{3}: "})
    void shortLivesOfJdk8WithNoHeaderAreToldApart(String stampLeftOut) throws IOException {
        List<String> life = Verdicts.linesOf("deaths/leak-serial-jdk8.log.gz").stream()
                .skip(3)
                .map(line -> line.replaceAll(stampLeftOut, ""))
                .toList();
        assertThat(Verdicts.of(write(Stream.concat(life.stream(), life.stream()).toList()))
                        .all("leak"))
                .hasSize(2);
    }

    @Test
    void theStartUpsOfManyLivesDoNotAddUp() throws IOException {
        Path log = write(Collections.nCopies(
                        8,
                        List.of(
                                "[0.003s][info][gc] Using Serial",
                                "[1.000s][info][gc] GC(0) Pause Full (Metadata GC Threshold) 20M->9M(256M) 20.000ms",
                                "[2.000s][info][gc] GC(1) Pause Full (Metadata GC Threshold) 30M->12M(256M) 30.000ms",
                                "[60.000s][info][gc] GC(2) Pause Young (Allocation Failure) 90M->14M(256M) 3.000ms"))
                .stream()
                .flatMap(List::stream)
                .toList());
        assertThat(Verdicts.of(log).troubles()).isEmpty();
        assertThat(Verdicts.of(log).text("metaspace", "title")).endsWith("in 8 of 8 processes");
    }

    @Test
    void eachLifeHasItsOwnCollectorAndLimit() throws IOException {
        Path log = write(Stream.concat(
                        Verdicts.linesOf("ailments/crowded-zgc-jdk25.log.gz").stream(),
                        Verdicts.linesOf("ailments/crowded-g1-jdk17.log.gz").stream())
                .toList());
        assertThat(Verdicts.of(log).rows().stream()
                        .filter(row -> row.get("rule").asText().matches("allocation-stall|evacuation-failure"))
                        .sorted(Comparator.comparing(row -> row.get("process").asInt())))
                .extracting(row -> row.get("flags").get(0).asText())
                .containsExactly("-Xmx640m", "-Xmx256m");
        assertThat(CommandResult.of("export", log, "--table", "collections").rows().stream()
                        .map(row -> row.get("process").asInt())
                        .distinct())
                .containsExactly(0, 1);
    }

    @Test
    void noBreakSpacesAreSpacesAndAGarbledPauseIsALoss() throws IOException {
        List<String> lines = Verdicts.linesOf(HEALTHY);
        assertThat(processesOf(write(
                        lines.stream().map(line -> line.replace(' ', '\u00a0')).toList())))
                .containsExactly("process 1 53");
        for (String garbled : List.of(
                "GC(7)\ufffdPause Young 9M->2M(64M) 1.0ms",
                "GC(7) Pause Young (Normal) 9M->Starting up",
                "GC(7) Pause Young (Normal) 9M-&gt;2M(64M) 1.0ms")) {
            JsonNode info = Verdicts.infoOn(write(lines.stream()
                    .map(line -> line.replaceFirst("GC\\(7\\) Pause.*ms", garbled))
                    .toList()));
            assertThat(info.get("complete").asBoolean()).as(garbled).isFalse();
            assertThat(info.get("warnings").toString()).contains("cannot be parsed, at line ");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "verdicts/large-regions.log",
                "verdicts/long-pause-jdk8.log",
                "ailments/crowded-zgc-jdk25.log.gz",
                "deaths/array-serial-jdk17.log.gz",
                LEAK
            })
    void spacesAtTheEndsOfLinesChangeNothing(String sample) throws IOException {
        List<String> lines = Verdicts.linesOf(sample);
        String clean = CommandResult.of("info", write(lines)).out();
        Path padded = write(lines.stream().map(line -> line + " \t ").toList());
        assertThat(CommandResult.of("info", padded).out()).contains("Pauses").isEqualTo(clean);
    }

    @Test
    void theLogsOfOneProgramInAFolderAreItsProcessesAndAnothersIsLeftOut() throws IOException {
        Files.write(folder.resolve("gc-shop-7f9c4.log"), Verdicts.linesOf(LEAK));
        Files.write(folder.resolve("gc-shop-2b8d1.log"), Verdicts.linesOf(HEALTHY));
        Files.write(folder.resolve("gc-billing.log"), Verdicts.linesOf("ailments/explicit-g1-jdk17.log.gz"));
        assertThat(processesOf(folder)).containsExactlyInAnyOrder("gc-shop-7f9c4.log 323", "gc-shop-2b8d1.log 53");
        assertThat(Verdicts.infoOn(folder).get("warnings").toString()).contains("but not gc-billing.log");
    }

    @Test
    void twoProgramsThatRanInTurnAreNotJoined() throws IOException {
        Files.copy(RESTARTED.resolve("gc.log.gz"), folder.resolve("shop.log.gz"));
        Files.copy(RESTARTED.resolve("gc.log.0.gz"), folder.resolve("billing.log.gz"));
        assertThat(processesOf(folder)).hasSize(1);
        Files.write(folder.resolve("shop.log.gz"), Verdicts.linesOf(HEALTHY));
        Files.write(
                folder.resolve("billing.log.gz"),
                Verdicts.linesOf(LEAK).stream()
                        .dropWhile(line -> !line.contains("GC(280)"))
                        .toList());
        assertThat(processesOf(folder)).containsExactly("process 1 53");
    }

    @Test
    void packedRotatedFilesAreOneProcess() throws IOException {
        assertThat(processesOf(Verdicts.SAMPLES.resolve("field/packed"))).containsExactly("pid 22599 135");
    }

    @Test
    void exportedCollectionsKeepTheirProcesses() throws IOException {
        Path exported = folder.resolve("collections.jsonl");
        CommandResult.of("export", RESTARTED, "--table", "collections", "-o", exported);
        assertThat(Verdicts.of(exported).all("leak"))
                .extracting(row -> row.get("process").asInt())
                .containsExactly(0, 1);
    }

    @Test
    void anOpenJ9LogWithARestartHasTwoProcesses() throws IOException {
        List<String> life = Verdicts.linesOf("openj9/gencon.verbosegc.xml.gz");
        assertThat(processesOf(write(Stream.concat(life.stream(), life.stream()).toList())))
                .containsExactly("process 1 52", "process 2 52");
    }

    private static String threadOf(String line) {
        if (line.contains("GC(")) {
            return line.contains("Concurrent ") ? "3" : "2";
        }
        return line.contains("Safepoint") ? "2" : "1";
    }

    private Path interleaved(List<String> samples, BiFunction<String, Integer, String> form) throws IOException {
        List<List<String>> logs = List.of(Verdicts.linesOf(samples.get(0)), Verdicts.linesOf(samples.get(1)));
        return write(IntStream.range(
                        0, 2 * Math.max(logs.get(0).size(), logs.get(1).size()))
                .filter(at -> at / 2 < logs.get(at % 2).size())
                .mapToObj(at -> form.apply(logs.get(at % 2).get(at / 2), at % 2 + 1))
                .toList());
    }

    private Path write(List<String> lines) throws IOException {
        return Files.write(folder.resolve("gc.log"), lines);
    }

    private static int pausesOf(String sample) throws IOException {
        return Verdicts.infoOn(Verdicts.SAMPLES.resolve(sample))
                .at("/pauses/count")
                .asInt();
    }

    private static List<String> processesOf(Path source) throws IOException {
        List<String> processes = new ArrayList<>();
        Verdicts.infoOn(source)
                .get("processes")
                .forEach(each -> processes.add(each.get("name").asText() + " " + each.at("/pauses/count")));
        return processes;
    }
}
