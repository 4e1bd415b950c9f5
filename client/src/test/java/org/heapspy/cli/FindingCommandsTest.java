package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.LibraryJvm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FindingCommandsTest {
    private static final String SAMPLES = "../sources/src/test/resources/";
    private static final String CROWDED = SAMPLES + "ailments/crowded-g1-jdk17.log.gz";
    private static final String LEAKING = SAMPLES + "ailments/leak-g1-jdk17.log.gz";
    private static final String HEALTHY = SAMPLES + "ailments/healthy-g1-jdk17.log.gz";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvFileSource(files = SAMPLES + "ailments/expected.tsv", delimiter = '\t', numLinesToSkip = 1)
    void eachAilmentGetsItsFindingAndAHealthyRunNone(String file, String rule) throws IOException {
        List<String> found = troubles(SAMPLES + "ailments/" + file);

        if (rule.equals("none")) {
            assertThat(found).isEmpty();
        } else {
            assertThat(found).contains(rule);
        }
    }

    @Test
    void causesComeBeforeSymptoms() throws IOException {
        assertThat(troubles(CROWDED)).containsExactly("heap-too-small", "evacuation-failure");
    }

    @Test
    void aLogWithNoCollectionsPassesButIsNotCalledOk() throws IOException {
        Path log = Files.writeString(folder.resolve("gc.log"), "[0.003s][info][gc] Using G1\n");
        CommandResult result = CommandResult.of("check", log);

        assertThat(result.status()).isZero();
        assertThat(result.out()).startsWith("empty: ");
    }

    @Test
    void aSlowVmSafepointIsFound() throws IOException {
        assertThat(troubles(SAMPLES + "field/slow-safepoint.log.gz")).contains("slow-safepoint");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mark-sweep",
                "mark-compact",
                "semispace",
                "refcount",
                "generational",
                "incremental",
                "immix",
                "regional"
            })
    @Tag("slow")
    void theSimulatorsLeakIsALeakAndItsUsualWorkloadIsNot(String collector) throws IOException {
        // Counting has no collections to step by.
        String step = collector.equals("refcount") ? "" : ",step=collection";

        assertThat(troubles("sim:" + collector + ",workload=leak,heap=2m" + step, "--count", "30000"))
                .contains("leak");
        assertThat(troubles("sim:" + collector + ",heap=256k" + step, "--count", "100"))
                .doesNotContain("leak");
    }

    @Test
    void aRuleThatCannotTellGivesTheFlagsThatWould() {
        assertThat(CommandResult.of("export", SAMPLES + "field/rates.log.gz", "--table", "findings")
                        .out())
                .contains("Cannot tell: are VM safepoints slow to reach?", "-Xlog:safepoint");
    }

    @Test
    void figuresAreTheKnownAnswers() throws IOException {
        JsonNode figures = CommandResult.of("info", SAMPLES + "field/rates.log.gz", "--json")
                .json()
                .get("figures");

        assertThat(figures.get("overheadPercent").asDouble()).isEqualTo(5);
        assertThat(figures.get("allocationBytesPerSecond").asLong()).isEqualTo(90 << 20);
        assertThat(figures.get("liveBytes").asLong()).isEqualTo(60 << 20);
        assertThat(figures.at("/pausesByScope/full/count").asInt()).isEqualTo(3);
        assertThat(figures.has("stoppedMs")).isFalse();
    }

    @Test
    void checkGatesByFindingsOrByConditions() {
        String explicit = SAMPLES + "ailments/explicit-g1-jdk17.log.gz";

        assertThat(CommandResult.of("check", HEALTHY)).isEqualTo(new CommandResult(0, "ok\n", ""));
        assertThat(CommandResult.of("check", CROWDED).out().lines())
                .hasSize(2)
                .first()
                .asString()
                .startsWith("problem heap-too-small: ");
        assertThat(Stream.of(
                                CommandResult.of("check", CROWDED),
                                CommandResult.of("check", explicit),
                                CommandResult.of("check", explicit, "--fail-on", "warning"),
                                CommandResult.of("check", CROWDED, "--when", "gc.pause > 2s"),
                                CommandResult.of("check", CROWDED, "--when", "gc.pause > 2s", "--fail-on", "problem"))
                        .map(CommandResult::status))
                .containsExactly(3, 0, 3, 0, 3);
        assertThat(CommandResult.of("check", CROWDED, "--when", "gc.scope = full")
                        .out())
                .contains("holds at 17 safepoints");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "gc.pause > 0.2s - 1ms | 3",
                "gc.pause > 200ms | 0",
                "not (gc.scope = young or gc.scope = full) | 0",
                "gc.scope = full and gc.usedAfter >= 2 * 30MB | 3",
                "gc.usedAfter > 1GB / 2 | 0"
            })
    void conditionsHaveUnitsArithmeticAndLogic(String condition, int status) {
        assertThat(CommandResult.of("check", SAMPLES + "field/rates.log.gz", "--when", condition)
                        .status())
                .isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Type = Old and Used > 512KB | 3",
                "Type = Free and Used > 0 | 0",
                "Type = \"Humongous start\" | 3",
                "not (Live >= 0) | 0"
            })
    void aStreamStandsForAnyTileAndWhatIsUnknownNeverHolds(String condition, int status) {
        assertThat(CommandResult.of("check", SAMPLES + "hotspot/g1-regions-jdk25.log.gz", "--when", condition)
                        .status())
                .isEqualTo(status);
    }

    @Test
    void aMistakeInAConditionIsAUsageErrorThatNamesTheNearestWord() {
        CommandResult result = CommandResult.of("check", HEALTHY, "--when", "gc.scope = ful");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("'ful'", "The nearest is full.");
    }

    @Test
    void aSourceThatWasReadInPartDoesNotPass() {
        CommandResult result = CommandResult.of("check", SAMPLES + "ailments/dropped-g1-jdk17.log.gz");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).startsWith("incomplete: ");
    }

    @Test
    void aReportHasFindingsFirstEscapesTextAndFetchesNothing() throws IOException {
        Path log = Files.copy(Path.of(CROWDED), folder.resolve("<b>x -Dpassword=hunter2 .log.gz"));
        Path report = folder.resolve("report.html");

        CommandResult.ofSuccess("report", log, HEALTHY, "-o", report);

        assertThat(Files.readString(report).replaceAll("base64[^\"]*", ""))
                .containsSubsequence(
                        "What changed",
                        "gone",
                        "&lt;b&gt;x",
                        "Findings",
                        "-Xmx256m",
                        "Figures",
                        "Charts",
                        "The heap at the finding",
                        "No rule finds anything wrong")
                .doesNotContain("<b>x", "hunter2", "://", "<script");
    }

    @Test
    @Tag("slow")
    void aRealFlightRecordingNamesTheStackOfAHumongousAllocation() throws IOException {
        Path recording = folder.resolve("library.jfr");
        Path report = folder.resolve("report.html");
        try (var jvm = new LibraryJvm(
                Jdks.OURS,
                folder,
                200_000,
                "-XX:+UseG1GC",
                "-Xmx128m",
                "-XX:StartFlightRecording:name=run,+jdk.ObjectAllocationOutsideTLAB#enabled=true")) {
            jvm.jcmd("JFR.dump", "name=run", "filename=" + recording);
        }

        CommandResult.of("report", recording, "-o", report);

        assertThat(Files.readString(report).replaceAll("base64[^\"]*", ""))
                .containsSubsequence(
                        "Who allocates (estimates",
                        "Library.fill",
                        "Humongous allocations",
                        "java.util.HashMap$Node[] in java.util.HashMap.resize");
    }

    private static List<String> troubles(String... source) throws IOException {
        return CommandResult.of("export", source, "--table", "findings").rows().stream()
                .filter(row -> !row.get("severity").asText().equals("note"))
                .map(row -> row.get("rule").asText())
                .toList();
    }

    @Test
    void aCheckThatPassesSaysWhatItDidNotCount() {
        CommandResult result = CommandResult.of("check", LEAKING, "--when", "gc.pause > 200s");

        assertThat(result.out()).isEqualTo("ok\n");
        assertThat(result.err())
                .contains("a problem is not counted without --fail-on problem: The live set keeps growing");
    }

    @ParameterizedTest
    @CsvSource({"pause > 20ms, The nearest is gc.pause.", "gc.cause = \"System.gc()\", explicit"})
    void aNameThatIsFarFromAllGetsAUsefulHint(String condition, String hint) {
        assertThat(CommandResult.of("check", LEAKING, "--when", condition).err())
                .contains(hint);
    }
}
