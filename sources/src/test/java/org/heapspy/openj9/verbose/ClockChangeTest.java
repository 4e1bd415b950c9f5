package org.heapspy.openj9.verbose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.file.Fixtures.pauses;
import static org.heapspy.file.Fixtures.read;
import static org.heapspy.file.Fixtures.warningKinds;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.model.GcCollection;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** OpenJ9's dates are local time, which here is Berlin's. */
class ClockChangeTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final int PAUSES = 24;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "2026-10-24T23:45:00Z, 7, 3",
        "2026-10-24T23:45:00Z, 7, 24",
        "2026-10-24T23:45:00Z, 7, 1",
        "2026-10-25T00:49:59.999Z, 5, 2",
        "2026-10-24T20:10:00Z, 90, 2",
        "2026-10-24T20:10:00Z, 60, 2",
        "2026-03-29T00:15:00Z, 7, 3",
        "2026-03-29T00:49:59.999Z, 5, 2"
    })
    void filesKeepTheirOrderAndPausesTheirTimes(Instant start, int minutesApart, int perFile) throws Exception {
        writeRotated(start, minutesApart, perFile);
        Collected run = read(folder);
        assertThat(run.warnings).isEmpty();
        assertThat(pauses(run)).isEqualTo(lengths(0, PAUSES));
        assertThat(run.reports(GcCollection.class).stream().map(GcCollection::endMicros))
                .containsExactlyElementsOf(LongStream.range(0, PAUSES)
                        .mapToObj(pause -> pause * minutesApart * 60_000_000 + 2000)
                        .toList());
    }

    @Test
    void aFileThatIsMissingFromTheRepeatedHourIsALoss() throws Exception {
        writeRotated(Instant.parse("2026-10-24T23:45:00Z"), 7, 3);
        Files.delete(fileOf(3));
        Collected run = read(folder);
        assertThat(pauses(run)).hasSize(PAUSES - 3).isSorted();
        assertThat(warningKinds(run)).containsExactly(Warning.Kind.ROTATED_FILE_MISSING);
    }

    @Test
    void aFileThatAnEarlierVmLeftIsNotTakenForALaterOne() throws Exception {
        Files.writeString(folder.resolve("gc.xml.002"), log(Instant.parse("2026-06-01T12:00:00Z"), 1, 3, 6));
        Files.writeString(folder.resolve("gc.xml.001"), log(Instant.parse("2026-06-01T12:10:00Z"), 1, 0, 3));
        assertThat(pauses(read(folder))).startsWith(lengths(3, 6).toArray(Long[]::new));
    }

    @ParameterizedTest
    @CsvSource({
        "2026-10-25T00:30:00Z, 10",
        "2026-10-25T00:30:00Z, 50",
        "2026-03-29T00:30:00Z, 10",
        "2026-03-29T00:30:00Z, 50"
    })
    void aConcurrentCycleKeepsItsStart(Instant start, int minutes) throws Exception {
        String kickOff = "<concurrent-kickoff timestamp=\"" + stamp(start.plusSeconds(60L * minutes)) + "\">\n";
        String log = log(start, 55, 0, 1) + kickOff + log(start, 55, 1, 2).replace("scavenge", "global");
        assertThat(read(folder, log.getBytes(UTF_8))
                        .reports(GcCollection.class)
                        .get(1)
                        .startMicros())
                .isEqualTo(minutes * 60_000_000L);
    }

    @Test
    void aTagThatIsTooLongIsALossIfItHasFigures() throws Exception {
        String log = log(Instant.EPOCH, 1, 0, 3);
        assertThat(read(folder, ("<vmarg more=\"" + "x".repeat(4096) + "\" />\n" + log).getBytes(UTF_8)).warnings)
                .isEmpty();
        int start = log.indexOf("<gc-end");
        int length = log.indexOf('>', start) + 1 - start;
        for (int padded : List.of(4095, 4096)) {
            Collected run = read(
                    folder,
                    log.replaceFirst("<gc-end", "<gc-end" + " ".repeat(padded - length))
                            .getBytes(UTF_8));
            assertThat(warningKinds(run).contains(Warning.Kind.VERBOSE_GC_TAGS_TOO_LONG))
                    .isEqualTo(padded > 4095);
        }
    }

    private void writeRotated(Instant start, int minutesApart, int perFile) throws IOException {
        for (int file = 0; file < PAUSES / perFile; file++) {
            Files.writeString(fileOf(file), log(start, minutesApart, file * perFile, (file + 1) * perFile));
        }
    }

    private Path fileOf(int file) {
        return folder.resolve("gc.xml.%03d".formatted(PAUSES - file));
    }

    private static List<Long> lengths(int from, int to) {
        return LongStream.range(from, to).mapToObj(pause -> 2000 + pause).toList();
    }

    private static String log(Instant start, int minutesApart, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(pause -> pause(pause, start.plusSeconds(60L * minutesApart * pause), minutesApart))
                .collect(Collectors.joining());
    }

    private static String pause(int number, Instant time, int minutesApart) {
        int id = 2 + 6 * number;
        return """
            <exclusive-start id="%1$d" timestamp="%7$s" intervalms="%9$d.000"></exclusive-start>
            <cycle-start id="%2$d" type="scavenge" timestamp="%7$s" />
            <gc-start id="%3$d" type="scavenge" contextid="%2$d" timestamp="%7$s"><mem-info free="10" total="100" /></gc-start>
            <gc-end id="%4$d" type="scavenge" contextid="%2$d" timestamp="%8$s"><mem-info free="90" total="100" /></gc-end>
            <cycle-end id="%5$d" type="scavenge" contextid="%2$d" timestamp="%8$s" />
            <exclusive-end id="%6$d" timestamp="%8$s" durationms="2.%10$03d" />
            """.formatted(
                        id,
                        id + 1,
                        id + 2,
                        id + 3,
                        id + 4,
                        id + 5,
                        stamp(time),
                        stamp(time.plusMillis(2)),
                        minutesApart * 60_000,
                        number);
    }

    private static LocalDateTime stamp(Instant time) {
        return LocalDateTime.ofInstant(time, BERLIN);
    }
}
