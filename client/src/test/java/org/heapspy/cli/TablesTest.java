package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest {
    private static final String SAMPLES = "../sources/src/test/resources/";
    private static final String CYCLE = """
            [0.010s][info][gc] Using G1
            [1.000s][info][gc] GC(0) Concurrent Mark Cycle
            [1.400s][info][gc] GC(0) Pause Remark 30M->30M(64M) 300.000ms
            [1.500s][info][gc] GC(1) Pause Young (Normal) (GCLocker Initiated GC) 40M->31M(64M) 2.500ms
            [1.600s][info][gc] GC(0) Pause Cleanup 31M->31M(64M) 1.000ms
            [1.700s][info][gc] GC(0) Concurrent Mark Cycle 700.000ms
            """;
    private static final String OLDER_EXPORT = """
            {"scope":"young","name":"Young","startMs":10,"endMs":12,"pauses":1,"pauseMs":2,"failures":[],"process":0}
            {"scope":"major","name":"Cycle","startMs":100,"endMs":900,"pauses":2,"pauseMs":301,"failures":[],"process":0}
            """;

    @TempDir
    Path folder;

    @Test
    void pausesComeInTheOrderOfTheirStartsInEachFormat() throws IOException {
        String log = file(CYCLE);

        assertThat(export(log, "pauses").out().lines())
                .containsExactly(
                        "{\"startMs\":1100,\"durationMs\":300,\"gcId\":0,\"phase\":\"Pause Remark\",\"process\":0}",
                        "{\"startMs\":1497.5,\"durationMs\":2.5,\"gcId\":1,\"phase\":\"Pause Young (Normal) (GCLocker Initiated GC)\",\"process\":0}",
                        "{\"startMs\":1599,\"durationMs\":1,\"gcId\":0,\"phase\":\"Pause Cleanup\",\"process\":0}");
        assertThat(csv(log, "pauses"))
                .startsWith("startMs,durationMs,gcId,phase,process", "1100,300,0,\"Pause Remark\",0");
    }

    @Test
    void aCycleThatIsLeftEarlyStillGivesItsPauses() throws IOException {
        assertThat(CommandResult.of("export", file(CYCLE), "--table", "pauses", "--count", "4")
                        .rows())
                .extracting(row -> row.get("durationMs").asDouble())
                .containsExactly(300.0, 2.5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hotspot/g1-plain-jdk17.log.gz",
                "hotspot/zgc-plain-jdk25.log.gz",
                "ailments/crowded-cms-jdk8.log.gz",
                "openj9/gencon.verbosegc.xml.gz"
            })
    void thePausesAreThoseThatInfoCountsAndReadBackFromTheCollections(String sample) throws IOException {
        CommandResult pauses = export(SAMPLES + sample, "pauses");
        JsonNode counted = pausesOf(SAMPLES + sample);
        String collections = file(export(SAMPLES + sample, "collections").out());

        assertThat(pauses.rows()).isNotEmpty().hasSize(counted.get("count").asInt());
        assertThat(pauses.rows().stream()
                        .map(row -> row.get("durationMs").decimalValue())
                        .reduce(BigDecimal.ZERO, BigDecimal::add))
                .isEqualByComparingTo(counted.get("totalMs").decimalValue());
        assertThat(export(collections, "pauses").out()).isEqualTo(pauses.out());
        assertThat(pausesOf(collections)).isEqualTo(counted);
    }

    @Test
    void conditionsReadTheLongestPauseAndTheKindOfCauseOfAnExport() throws IOException {
        String collections = file(export(file(CYCLE), "collections").out());

        assertThat(List.of("gc.pause = 300ms", "gc.cause = \"gc-locker\""))
                .allSatisfy(condition -> assertThat(CommandResult.of("check", collections, "--when", condition)
                                .out())
                        .contains(condition + ": holds at 1 safepoint"));
    }

    @Test
    void anOlderExportKeepsTheNumberAndSumOfItsPausesAndInventsNoLengths() throws IOException {
        String older = file(OLDER_EXPORT);
        String recording = folder.resolve("older.heapspy").toString();
        CommandResult.of("record", older, "-o", recording);

        for (String source : List.of(older, recording)) {
            CommandResult pauses = export(source, "pauses");
            assertThat(pauses.rows())
                    .extracting(row -> row.get("durationMs").asInt())
                    .containsExactly(2);
            assertThat(pauses.err()).contains("The length of each pause is unknown in 1 collection,");
            assertThat(pausesOf(source).get("maxMs").asInt()).isEqualTo(2);
            assertThat(export(source, "collections").out().lines().skip(1))
                    .singleElement()
                    .asString()
                    .contains("\"pauses\":2,\"pauseMs\":301,")
                    .doesNotContain("eachPause");
        }
    }

    @Test
    void pausesAreUnknownIfNoCollectionListsThem() throws IOException {
        assertThat(pausesOf(file(OLDER_EXPORT.replace("\"pauses\":1", "\"pauses\":3")))
                        .get("known")
                        .asBoolean())
                .isFalse();
    }

    @Test
    void aListedPauseNeedsItsStartAndItsLength() throws IOException {
        String lines = OLDER_EXPORT.replace("\"pauses\":2", "\"eachPause\":[{\"startMs\":100}]");

        assertThat(export(file(lines), "pauses").err()).contains("Line 2 has a pause that lacks");
    }

    @Test
    void allocationsAreWrittenInEachFormat() throws IOException {
        String snapshot = SAMPLES + "netbeans/alloc-stacks.nps";

        assertThat(export(snapshot, "allocations").out().lines())
                .hasSize(5)
                .endsWith("{\"class\":\"shop.Customer\",\"bytes\":8000,\"humongous\":false,"
                        + "\"stack\":[\"shop.Main.newCustomer\",\"shop.Main.round\",\"shop.Main.main\"]}");
        assertThat(csv(snapshot, "allocations"))
                .startsWith("class,bytes,humongous,stack")
                .endsWith("shop.Customer,8000,false,\"shop.Main.newCustomer shop.Main.round shop.Main.main\"");
        assertThat(export(SAMPLES + "hotspot/g1-regions-jdk25.jfr.gz", "allocations")
                        .out())
                .startsWith("{\"class\":\"byte[]\",\"bytes\":350656248,\"humongous\":false}\n");
        assertThat(export(file(CYCLE), "allocations").err()).contains("This source has no allocations.");
    }

    private static CommandResult export(String source, String table) {
        return CommandResult.of("export", source, "--table", table);
    }

    private static List<String> csv(String source, String table) {
        return CommandResult.of("export", source, "--table", table, "--format", "csv")
                .out()
                .lines()
                .toList();
    }

    private static JsonNode pausesOf(String source) throws IOException {
        return CommandResult.of("info", source, "--json").json().get("pauses");
    }

    private String file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "input", ""), text)
                .toString();
    }
}
