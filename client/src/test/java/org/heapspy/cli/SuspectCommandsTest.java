package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.heapspy.file.FileSource;
import org.heapspy.model.OldObjects;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuspectCommandsTest {
    /** Line 14 adds to the static map SESSIONS, and line 15 to the list orders of the static SHOP. Line 13 feeds a bounded cache. */
    private static final Path LEAK = Verdicts.SAMPLES.resolve("field/old-objects-jdk17.jfr.gz");

    @TempDir
    Path folder;

    @Test
    void theTableNamesEachLeakingLineAndFieldAlsoAfterRecording() throws IOException {
        String copy = folder.resolve("copy.heapspy").toString();
        CommandResult.of("record", LEAK, "-o", copy);

        List<JsonNode> rows =
                CommandResult.of("export", copy, "--table", "suspects").rows();

        assertThat(rows.stream().filter(row -> row.has("growthBytes")))
                .extracting(row -> row.get("line").asText() + " " + row.get("path") + " "
                        + row.get("trend").asText())
                .containsExactly(
                        "Shop.main:14 [\"Shop.SESSIONS\"] growing",
                        "Shop.main:15 [\"Shop.SHOP\",\"Shop.orders\"] probably-growing");
        assertThat(rows)
                .isEqualTo(
                        CommandResult.of("export", LEAK, "--table", "suspects").rows());
    }

    @Test
    void theFindingAndTheReportNameTheLineAndTheField() throws IOException {
        String named = "byte[] allocated at Shop.main:14 and held by Shop.SESSIONS (119 samples, an estimated ";
        Path page = folder.resolve("report.html");
        CommandResult.of("report", LEAK, "-o", page);

        assertThat(findings(LEAK)).contains("point to " + named).doesNotContain("path-to-gc-roots", "settings=profile");
        assertThat(Files.readString(page))
                .containsSubsequence("point to " + named, "Leak suspects", "keeps growing", named);
    }

    @Test
    void leaksListsTheSuspectsThatKeepGrowing() throws IOException {
        CommandResult result = CommandResult.of("leaks", LEAK, "--json");

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.json())
                .extracting(row -> row.get("holder").asText())
                .containsExactly("Shop.SESSIONS", "Shop.orders");
        assertThat(result.json().get(0).fieldNames())
                .toIterable()
                .contains("path", "mainClass", "growthBytes", "bytesPerSecond", "line");
        assertThat(CommandResult.of("leaks", LEAK).out())
                .startsWith("leak: byte[] allocated at Shop.main:14 and held by Shop.SESSIONS");
    }

    @Test
    void leaksSaysWhenItCannotTellAndRefusesALog() {
        CommandResult bare = CommandResult.of("leaks", Verdicts.SAMPLES.resolve("hotspot/g1-default-jdk17.jfr.gz"));

        assertThat(bare.status()).isZero();
        assertThat(bare.out()).contains("Cannot tell", "path-to-gc-roots=true");
        assertThat(CommandResult.of("leaks", Verdicts.SAMPLES.resolve("field/rates.log.gz"))
                        .status())
                .isEqualTo(2);
    }

    @Test
    void theAdviceSaysHowToGetStacksAndPaths() throws Exception {
        Path bare = withSamples(sample -> new OldObjects.Sample(
                sample.className(), sample.allocatedMicros(), List.of(), List.of(), OldObjects.Root.NONE));

        assertThat(findings(bare)).contains("do not point to any code", "settings=profile", "path-to-gc-roots=true");
    }

    @Test
    void survivorsFromStartUpAreNamedWithACaution() throws Exception {
        Path early = withSamples(
                sample -> new OldObjects.Sample(sample.className(), 0, sample.stack(), sample.path(), sample.root()));

        assertThat(findings(early)).contains("perhaps during start-up: byte[] allocated at Shop.main:14");
    }

    @Test
    void noDescriptionOfAnObjectOrARootIsKept() throws Exception {
        assertThat(Collected.from(new FileSource(LEAK))
                        .reports(OldObjects.class)
                        .toString())
                .contains("SESSIONS")
                .doesNotContain("Thread Name", "Size:");
    }

    /** A recording of the leak with other samples, and with floors that show a steep start. */
    private Path withSamples(UnaryOperator<OldObjects.Sample> change) throws Exception {
        Collected read = Collected.from(new FileSource(LEAK));
        OldObjects old = read.reports(OldObjects.class).get(0);
        var changed = new OldObjects(
                0,
                old.micros(),
                old.oldCollectionMicros(),
                List.of(1L, 200L, 220L, 240L),
                old.samples().stream().map(change).toList());
        Path file = folder.resolve("changed.heapspy");
        try (var writer = RecordingWriter.create(file, false, read.run)) {
            for (var frame : read.frames) {
                writer.frame(frame);
            }
            for (var report : read.reports) {
                writer.report(report.equals(old) ? changed : report);
            }
        }
        return file;
    }

    private static String findings(Path file) {
        return CommandResult.of("export", file, "--table", "findings").out();
    }
}
