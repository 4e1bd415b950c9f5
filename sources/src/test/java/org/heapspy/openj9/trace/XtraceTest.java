package org.heapspy.openj9.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.heapspy.file.Fixtures.bytes;
import static org.heapspy.file.Fixtures.framesOf;
import static org.heapspy.file.Fixtures.own;
import static org.heapspy.file.Fixtures.pauses;
import static org.heapspy.file.Fixtures.read;
import static org.heapspy.file.Fixtures.shared;
import static org.heapspy.file.Fixtures.space;
import static org.heapspy.file.Fixtures.stream;
import static org.heapspy.file.Fixtures.table;
import static org.heapspy.file.Fixtures.text;
import static org.heapspy.file.Fixtures.warningKinds;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.file.FileSource;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.RunTraits;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XtraceTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Snap.20191106.200057.228.0005",
                "Snap.20200804.025944.3576.0006",
                "Snap.20250630.191716.5002.0007",
                "balanced",
                "default-options",
                "gencon-j9-2.8",
                "gencon",
                "lost-buffers",
                "methods-1k-buffers",
                "metronome",
                "optavgpause-32bit",
                "size-limited",
                "snap-clock-wrap",
                "synthetic-big-endian"
            })
    void entriesAreThoseOfOpenJ9sFormatterRowForRow(String name) throws Exception {
        Path samples = shared("public/openj9");
        Collected run = Collected.from(new FileSource(samples.resolve(name + ".trc"), samples.resolve("dat")));
        List<String[]> expected = table(
                samples.resolve("expected/" + name.replace("synthetic-big-endian", "optavgpause-32bit") + ".tsv.gz"));
        List<Report.Entry> log = entries(run);
        for (int row = 0; row < Math.min(log.size(), expected.size()); row++) {
            Report.Entry entry = log.get(row);
            String text = entry.text()
                    .replace("\\", "\\\\")
                    .replace("\t", "\\t")
                    .replace("\n", "\\n")
                    .replace("\r", "\\r")
                    .replace("\0", "\\0");
            assertThat(List.of(
                            String.valueOf(entry.ticks()),
                            entry.time(),
                            entry.thread(),
                            entry.id(),
                            entry.type(),
                            text))
                    .containsExactlyElementsOf(Stream.of(expected.get(row))
                            .map(cell -> cell.replaceFirst("(-Dsun.java.command=).*", "$1**** ****"))
                            .toList());
        }
        assertThat(log).hasSameSizeAs(expected);
        String[] counts = table(samples.resolve("expected/counts.tsv")).stream()
                .filter(row -> row[0].equals(name + ".trc"))
                .findFirst()
                .orElseThrow();
        assertThat(ends(run)).isEqualTo(String.join(" ", Arrays.copyOfRange(counts, 7, 10)));
    }

    @ParameterizedTest
    @CsvSource({
        "gencon, 621, 43 7 0, Nursery|Old space|Large object area",
        "gencon-j9-2.8, 995, 51 12 0, Nursery|Old space|Large object area",
        "balanced, 335, 0 5 10, Heap",
        "metronome, 100, 0 14 0, Heap",
        "optavgpause-32bit, 777, 0 33 0, Old space|Large object area",
        "methods-1k-buffers, 2230, 5 5 0, Nursery|Old space|Large object area",
        "size-limited, 465, 27 8 0, Nursery|Old space|Large object area",
        "snap-clock-wrap, 397, 9 5 0, Nursery|Old space|Large object area"
    })
    void theHeapNeedsNoTemplates(String name, int entries, String ends, String spaces) throws Exception {
        Collected run = read(trace(name));
        assertThat(entries(run))
                .hasSize(entries)
                .isSortedAccordingTo(Comparator.comparingLong(Report.Entry::ticks))
                .allMatch(entry -> entry.text().matches(Pattern.quote(entry.id()) + "( \\p{XDigit}+)?"));
        assertThat(ends(run)).isEqualTo(ends);
        assertThat(run.last().spaces().stream().map(space -> space.layout().name()))
                .containsExactly(spaces.split("\\|"));
        assertThat(run.run.facts()).containsEntry("Templates", "none found");
        assertThat(run.run.traits().templates()).isEqualTo(RunTraits.Templates.MISSING);
        assertThat(run.run.traits().tiles()).isEqualTo(RunTraits.TileMeaning.PROPORTIONAL);
        assertThat(warningKinds(run)).contains(Warning.Kind.TRACE_WITHOUT_TEMPLATES);
    }

    @Test
    void aPauseRunsFromTheFailureToItsEnd() throws Exception {
        Collected run = read(trace("gencon"));
        assertThat(run.frames.subList(0, 3))
                .extracting(
                        frame -> run.run.nameOf(frame),
                        frame -> frame.readings().phase(),
                        frame -> frame.readings().pauseMicros(),
                        frame -> stream(space(frame, "Nursery"), "Used").summary()[0])
                .containsExactly(
                        tuple("Allocation failure", Readings.Phase.BEFORE, -1L, 4194304L - 46528),
                        tuple("Scavenge", Readings.Phase.NONE, -1L, 4194304L - 1608440),
                        tuple("Allocation failure", Readings.Phase.AFTER, 7962L, 4194304L - 1354248));
        assertThat(run.run.facts()).containsEntry("Heap limit", "64 MB");
    }

    @Test
    void metronomePausesOnceForEachIncrement() throws Exception {
        assertThat(pauses(read(trace("metronome")))).hasSize(14).startsWith(3105L, 3307L);
    }

    @Test
    void lostBuffersAreGapsInTheLog() throws Exception {
        Collected run = read(trace("lost-buffers"));
        assertThat(run.reports(Report.Entry.class))
                .filteredOn(Report.Entry::isGap)
                .hasSize(13);
        assertThat(run.warnings)
                .contains(
                        Warning.of(Warning.Kind.TRACE_BUFFERS_DROPPED).counting(1858, 13),
                        Warning.of(Warning.Kind.TRACE_WITHOUT_COLLECTIONS));
    }

    @Test
    void templatesBesideTheFileGiveTypesTextsAndDepths() throws Exception {
        Files.writeString(
                folder.resolve("J9TraceFormat.dat"),
                "\uFEFF5.1\r\nj9mm.133 2 1 1 N A \" >in %zu\"\r\na stray line\r\nj9mm.64 0 1 1 N B \"  \"mid\" %zx\"\r\nj9mm.134 4 1 1 N C \" <out\"");
        assertThat(entries(read(folder, bytes(trace("gencon")))))
                .filteredOn(entry -> !entry.type().equals("14"))
                .extracting(Report.Entry::typeName, Report.Entry::depth, Report.Entry::text)
                .startsWith(
                        tuple("Entry", 0, " >in 46528"), tuple("Event", 1, "  \"mid\" 0x0"), tuple("Exit", 0, " <out"));
    }

    @Test
    void aFolderWithoutTemplatesIsRefused() {
        assertThatThrownBy(() -> Collected.from(new FileSource(trace("gencon"), folder)))
                .hasMessageContaining("has no templates");
    }

    @Test
    void aCutTraceKeepsItsWholeBuffers() throws Exception {
        byte[] whole = bytes(trace("gencon"));
        Collected run = read(folder, Arrays.copyOf(whole, whole.length - 9000));
        assertThat(entries(run))
                .hasSizeBetween(300, 620)
                .extracting(Report.Entry::text)
                .isSubsetOf(entries(read(trace("gencon"))).stream()
                        .map(Report.Entry::text)
                        .toList());
        assertThat(warningKinds(run)).contains(Warning.Kind.FILE_CUT_SHORT);
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 16})
    void aFalseLengthIsRefused(int field) throws Exception {
        byte[] file = bytes(trace("gencon"));
        ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).putInt(field, Integer.MAX_VALUE);
        assertThatThrownBy(() -> read(folder, file)).hasMessageContaining("as the length of its");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "%d %u|ffffffffffffffff|-1 4294967295",
                "%llu|ffffffffffffffff|-1",
                "%08x 0x%.4X|000000ff000000ff|00000xff 0x00ff",
                "[%-3d]%%|00000007|[7  ]%",
                "%s %.*s%c|610000026263 21|a bc!",
                "%.*ls|000200e9|é",
                "%5.1f|3ff8000000000000|'  1.5'",
                "%p %d||??? ???",
                "%p %d|0000000a|0xa <missing in trace>"
            })
    void directivesAreFilledAsTheFormatterDoes(String template, String hex, String text) {
        ByteBuffer arguments = ByteBuffer.wrap(HexFormat.of().parseHex(hex == null ? "" : hex.replace(" ", "")));
        assertThat(new Template(0, template).fill(arguments, 4)).isEqualTo(text);
    }

    private static String ends(Collected run) {
        return Stream.of("Scavenge", "Global GC", "Partial GC")
                .map(event -> ""
                        + framesOf(run, event).stream()
                                .filter(frame -> frame.readings().phase() != Readings.Phase.BEFORE)
                                .count())
                .collect(Collectors.joining(" "));
    }

    private static List<Report.Entry> entries(Collected run) {
        return run.reports(Report.Entry.class).stream()
                .filter(entry -> !entry.isGap())
                .toList();
    }

    private static Path trace(String name) {
        return own("openj9/" + name + ".trc.gz");
    }
}
