package org.heapspy.openj9.verbose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.heapspy.file.Fixtures.own;
import static org.heapspy.file.Fixtures.pauses;
import static org.heapspy.file.Fixtures.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.heapspy.file.Fixtures;
import org.heapspy.file.Packing;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerboseGcPausesTest {
    private static final Path GENCON = own("openj9/gencon.verbosegc.xml.gz");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "reason=\"explicit\", System.gc()",
        "'', System.gc()",
        "reason=\"explicit not aggressive\", 'Explicit, not aggressive'",
        "reason=\"native out of memory\", Native out of memory",
        "reason=\"rasdump\", Dump agent",
        "reason=\"vm idle\", VM idle",
        "reason=\"complete concurrent cycle\", Complete concurrent cycle",
        "reason=\"unknown\", ''",
        "reason=\"prepare for checkpoint\", prepare for checkpoint"
    })
    void theCauseOfASystemCollectionIsItsReason(String reason, String cause) throws Exception {
        String log = Fixtures.text(GENCON).replace("reason=\"explicit\"", reason);
        assertThat(read(folder, log.getBytes(UTF_8)).last().readings().cause()).isEqualTo(cause);
    }

    @Test
    void thePauseThatStartsAConcurrentCycleCountsAndHasNoFigures() throws Exception {
        Collected run = read(GENCON);
        assertThat(pauses(run)).hasSize(52);
        assertThat(pauses(run).stream().mapToLong(Long::longValue).sum()).isEqualTo(209_051);
        List<Frame> starts = Fixtures.framesOf(run, "Concurrent collection");
        assertThat(starts)
                .extracting(
                        frame -> frame.readings().pauseMicros(),
                        frame -> frame.readings().usedBytes())
                .containsExactly(tuple(48L, Readings.UNKNOWN), tuple(25L, Readings.UNKNOWN));
        Space shown = starts.get(0).spaces().get(0);
        Space earlier =
                run.frames.get(run.frames.indexOf(starts.get(0)) - 1).spaces().get(0);
        assertThat(shown.info()).contains("last picture");
        assertThat(shown.streams().get(0).summary())
                .isEqualTo(earlier.streams().get(0).summary());
    }

    @Test
    void aPauseBeforeAnyFiguresHasNoPicture() throws Exception {
        String log = Fixtures.text(GENCON);
        Collected run = read(
                folder,
                log.substring(log.indexOf("<exclusive-start id=\"367\"")).getBytes(UTF_8));
        assertThat(pauses(run)).startsWith(48L);
        assertThat(run.frames.get(0).spaces())
                .hasSize(3)
                .allMatch(space -> space.streams().get(0).equals(StreamData.ABSENT));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$0",
                "<con event=\"x\" />",
                "<con event=\"x\" intervalms=\"1.0\" />",
                "<con intervalms=\"1.0\"><time totalms=\"9.0\" /></con>"
            })
    void aConWithinAnAfIsOnePause(String con) throws Exception {
        String log = Fixtures.text(own("field/j9-con-inside-af.xml")).replaceFirst("(?s)<con .*</con>", con);
        Collected run = read(folder, log.getBytes(UTF_8));
        assertThat(pauses(run)).containsExactly(40_000L);
        assertThat(run.last().readings().cause()).isEqualTo("Allocation failure");
        assertThat(run.warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "gencon, 2026-12-25T17:21:35.054",
        "gencon, 2026-12-25T17:29:00.000",
        "balanced, 2026-12-25T17:21:35.054"
    })
    void rotatedFilesAreOneRun(String policy, String repeatedStart) throws Exception {
        Path whole = own("openj9/" + policy + ".verbosegc.xml.gz");
        Map<String, byte[]> files = rotated(whole, repeatedStart);
        Path logs = Packing.FOLDER.write(folder.resolve("logs"), files);
        for (Path input :
                List.of(logs, logs.resolve("verbosegc.xml"), Packing.ZIP.write(folder.resolve("zip"), files))) {
            Collected run = read(input);
            assertThat(run.texts()).isEqualTo(read(whole).texts());
            assertThat(run.last().safepoint()).isEqualTo(read(whole).last().safepoint());
            assertThat(run.run.facts()).containsAllEntriesOf(read(whole).run.facts());
            assertThat(run.warnings).isEmpty();
        }
        Files.delete(logs.resolve("verbosegc.xml.001"));
        assertThat(read(logs).warnings).extracting(Warning::kind).containsExactly(Warning.Kind.ROTATED_FILE_MISSING);
    }

    /** Five files, of which the oldest has the number 3. */
    private static Map<String, byte[]> rotated(Path whole, String repeatedStart) throws IOException {
        List<String> parts =
                List.of(Fixtures.text(whole).replace("</verbosegc>", "").split("(?=<exclusive-start)", -1));
        List<String> pauses = parts.subList(1, parts.size());
        Map<String, byte[]> files = new TreeMap<>();
        for (int file = 0; file < 5; file++) {
            String header = file == 0
                    ? parts.get(0)
                    : parts.get(0).replaceFirst("timestamp=\"[^\"]*", "timestamp=\"" + repeatedStart);
            String body = String.join("", pauses.subList(file * pauses.size() / 5, (file + 1) * pauses.size() / 5));
            files.put("verbosegc.xml.00" + ((file + 2) % 5 + 1), (header + body + "</verbosegc>").getBytes(UTF_8));
        }
        return files;
    }
}
