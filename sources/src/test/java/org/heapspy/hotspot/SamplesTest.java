package org.heapspy.hotspot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.file.Fixtures;
import org.heapspy.model.Bytes;
import org.heapspy.model.ControlBits;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Space;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each sample against what the JDK's own tools and summary lines say of it. */
class SamplesTest {
    /** The facts that say what a file holds, where heapspy shows no such figure. */
    private static final Map<String, String> UNCHECKED = Map.ofEntries(
            Map.entry("events.jdk.G1HeapRegionInformation", "merged into snapshots, whose regions are checked"),
            Map.entry("events.jdk.ShenandoahHeapRegionInformation", "merged into snapshots, whose regions are checked"),
            Map.entry(
                    "events.jdk.G1HeapRegionTypeChange", "replayed into the types, which are checked against the log"),
            Map.entry("events.jdk.ShenandoahHeapRegionStateChange", "replayed into the types, and not counted"),
            Map.entry("events.jdk.ObjectAllocationSample", "added up into estimates, and not counted"),
            Map.entry("events.jdk.ZPageAllocation", "not counted"),
            Map.entry("events.jdk.ZRelocationSet", "not counted"),
            Map.entry("region_tables", "a table becomes part of a pause's picture, whose regions are checked"),
            Map.entry("region_rows", "a table becomes part of a pause's picture, whose regions are checked"),
            Map.entry("first_snapshot.regions.OpenArchive", "shown as one type with the closed archive"),
            Map.entry("first_snapshot.regions.ClosedArchive", "shown as one type with the open archive"));

    static Stream<String> samples() throws IOException {
        return expected().stream().map(row -> row[0]).distinct();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void agreesWithTheExpectedFigures(String name) throws Exception {
        Collected read = read(name);
        Map<String, String> wanted = new TreeMap<>();
        Map<String, String> found = new TreeMap<>();
        for (String[] row : expected()) {
            if (!row[0].equals(name) || UNCHECKED.containsKey(row[2])) {
                continue;
            }
            Object shown = row[1].equals("-")
                    ? ofFile(name, read, row[2])
                    : ofCollection(read, Long.parseLong(row[1]), row[2]);
            if (!isWithinRounding(row, shown)) {
                wanted.put(row[1] + " " + row[2], row[3]);
                found.put(row[1] + " " + row[2], shown.toString());
            }
        }
        wanted.entrySet()
                .removeIf(entry ->
                        entry.getValue().equals(found.get(entry.getKey())) && found.remove(entry.getKey()) != null);
        assertThat(found).isEqualTo(wanted);
        assertThat(read.frames).isNotEmpty();
        assertThat(read.frames)
                .extracting(frame -> frame.safepoint().timeMicros())
                .isSorted();
        assertThat(read.warnings).noneMatch(Warning::dataLost);
    }

    @Test
    void everyUncheckedFactIsAmongTheExpectedOnes() throws IOException {
        assertThat(expected()).extracting(row -> row[2]).containsAll(UNCHECKED.keySet());
    }

    @ParameterizedTest
    @ValueSource(strings = {"17", "25"})
    void typesReplayedFromAFlightRecordingAreThoseOfTheLog(String jdk) throws Exception {
        Collected log = read("g1-regions-jdk" + jdk + ".log");
        List<Frame> replayed = read("g1-regions-jdk" + jdk + ".jfr").frames.stream()
                .filter(frame -> frame.readings().phase() == Readings.Phase.AFTER
                        && frame.readings().name().startsWith("G1New"))
                .toList();
        assertThat(replayed)
                .hasSizeGreaterThan(20)
                .allSatisfy(frame -> assertThat(types(frame))
                        .isEqualTo(types(frameOf(log, frame.readings().gcId(), "after"))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"17", "25"})
    void changesAloneGiveTheTypesOfTheTables(String jdk, @TempDir Path folder) throws Exception {
        Path whole = Fixtures.own("hotspot/g1-regions-jdk" + jdk + ".log.gz");
        Path changes = Files.write(
                folder.resolve("changes"),
                Fixtures.text(whole)
                        .lines()
                        .filter(line -> !line.contains("gc,heap,region") && !line.contains("gc,liveness"))
                        .toList());
        assertThat(typesAfterEachPause(Fixtures.read(changes)))
                .isNotEmpty()
                .isEqualTo(typesAfterEachPause(Fixtures.read(whole)));
    }

    @Test
    void humongousRunsAreLinkedAndUncommittedRegionsUnused() throws Exception {
        Collected read = read("g1-regions-jdk17.log");
        assertThat(read.run.traits().openingView()).isEqualTo(new RunTraits.OpeningView("Type", "Used"));
        assertThat(read.run.traits().tiles()).isEqualTo(RunTraits.TileMeaning.MAP);
        assertThat(read.frames)
                .anyMatch(frame -> count(frame, "Humongous continued") > 0)
                .allSatisfy(frame -> {
                    Space heap = frame.spaces().get(0);
                    assertThat(IntStream.range(0, 64)
                                    .filter(tile -> (heap.controlOf(tile) & ControlBits.LINK) != 0)
                                    .count())
                            .isEqualTo(count(frame, "Humongous continued"));
                    assertThat(IntStream.range(0, 64).filter(heap::isUsed).count() << 20)
                            .isEqualTo(frame.readings().capacityBytes());
                });
    }

    @Test
    void totalsSayThatTheyAreAFillAndHowToGetMore() throws Exception {
        RunTraits traits = read("g1-default-jdk17.jfr").run.traits();
        assertThat(traits.tiles()).isEqualTo(RunTraits.TileMeaning.PROPORTIONAL);
        assertThat(traits.flagsForMore()).isEqualTo(Gc.G1.logFlags());
        Run zgc = read("zgc-plain-jdk25.log").run;
        assertThat(zgc.traits().tiles()).isEqualTo(RunTraits.TileMeaning.PROPORTIONAL);
        assertThat(zgc.facts()).containsEntry("Collector", "ZGC").containsEntry("Heap limit", "64 MB");
    }

    @ParameterizedTest
    @CsvSource({
        "sample-ujl-g1-gc-defaults.txt, 10",
        "sample-ujl-cms-gc-defaults.txt, 6",
        "Sample-ujl-shenandoah-jdk11.txt, 4",
        "sample-ujl-serial-gc-all, 3",
        "sample-ujl-g1-gc-all, 1",
        "sample-ujl-zgc-gc-default.txt, 0",
        "Sample-ujl-shenandoah-jdk11-beginning.txt, 0"
    })
    void otherPeoplesLogsHaveTheirPauses(String start, long pauses) throws Exception {
        try (Stream<Path> files = Files.list(Fixtures.shared("public/gc-logs"))) {
            Collected read = Fixtures.read(
                    files.filter(file -> file.getFileName().toString().startsWith(start))
                            .findFirst()
                            .orElseThrow());
            assertThat(pauses(read, "")).isEqualTo(pauses);
            assertThat(read.frames.isEmpty()).isEqualTo(start.contains("beginning"));
        }
    }

    /** A generation is the sum of two rounded spaces, and G1's table can hold up to a region more than its heading says. */
    private static boolean isWithinRounding(String[] row, Object shown) {
        if (row[2].matches("used_kb.(DefNew|PSYoungGen).*")) {
            return Math.abs((Long) shown - Long.parseLong(row[3])) <= 1;
        }
        return row[2].equals("used_kb.before")
                && row[0].startsWith("g1")
                && Math.abs((Long) shown - Long.parseLong(row[3])) <= 1024;
    }

    private static Object ofFile(String name, Collected read, String fact) throws IOException {
        List<Frame> samples = read.frames.stream()
                .filter(frame -> frame.readings().name().equals(Gc.SAMPLE))
                .toList();
        String last = fact.substring(fact.lastIndexOf('.') + 1);
        if (fact.matches("(first|last)_snapshot.regions.state\\d")) {
            return Arrays.stream(types(samples.get(fact.startsWith("first") ? 0 : samples.size() - 1)))
                    .filter(type -> type == last.charAt(5) - '0')
                    .count();
        } else if (fact.matches("first_snapshot.regions.(Eden|Free|Old|Survivor|Regular|CollectionSet)")) {
            return count(samples.get(0), last.replace("nS", "n s"));
        }
        return switch (fact) {
            case "pauses" -> pauses(read, "");
            case "pauses.young" -> pauses(read, "Pause Young");
            case "pauses.full" -> pauses(read, "Pause Full");
            case "regions.max", "snapshot.regions" ->
                read.run.facts().get("Collector").equals("G1") || !samples.isEmpty()
                        ? read.last().spaces().get(0).tiles()
                        : read.last().readings().limitBytes() / regionBytes(read);
            case "gc_ids" -> gcIds(name, read);
            case "first_snapshot.regions" ->
                read.run.facts().get("Collector").equals("G1")
                        ? tilesInUse(samples.get(0))
                        : (long) samples.get(0).spaces().get(0).tiles();
            case "first_snapshot.regions.EmptyCommitted" -> count(samples.get(0), "Empty");
            case "first_snapshot.regions.EmptyUncommitted" ->
                samples.get(0).spaces().get(0).tiles() - tilesInUse(samples.get(0));
            case "snapshot.region_size_field" -> regionBytes(read) >> 10;
            case "events.jdk.ObjectCountAfterGC" ->
                read.reports(Report.Classes.class).stream()
                        .filter(sample -> sample.label().contains("GC("))
                        .mapToInt(sample -> sample.rows().size())
                        .sum();
            case "region_size_bytes" -> regionBytes(read);
            case "snapshots" -> samples.size();
            case "events.jdk.GarbageCollection" ->
                read.frames.stream()
                        .map(Frame::readings)
                        .filter(known -> known.phase() != Readings.Phase.NONE
                                && !known.cause().isEmpty())
                        .map(Readings::gcId)
                        .distinct()
                        .count();
            default -> throw new AssertionError("Check " + fact + ", or list it as unchecked.");
        };
    }

    /** A concurrent cycle that never pauses has an id but may have no frame, so those ids are taken from the log. */
    private static int gcIds(String name, Collected read) throws IOException {
        String log = Fixtures.text(sample(name));
        Set<Long> ids = idsIn(log, "GC\\((\\d+)\\)");
        ids.removeAll(idsIn(log, "GC\\((\\d+)\\).* Pause "));
        read.frames.forEach(frame -> ids.add(frame.readings().gcId()));
        ids.remove(Readings.UNKNOWN);
        return ids.size();
    }

    private static Set<Long> idsIn(String log, String pattern) {
        return Pattern.compile(pattern)
                .matcher(log)
                .results()
                .map(match -> Long.valueOf(match.group(1)))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static long regionBytes(Collected read) {
        return Bytes.parse(read.run.facts().get("Region size").replace(" ", "")).orElseThrow();
    }

    private static long tilesInUse(Frame frame) {
        Space heap = frame.spaces().get(0);
        return IntStream.range(0, heap.tiles()).filter(heap::isUsed).count();
    }

    private static Object ofCollection(Collected read, long gcId, String fact) {
        if (fact.startsWith("instances.")) {
            return read.reports(Report.Classes.class).stream()
                    .filter(sample -> sample.label().contains("(" + gcId + ")"))
                    .flatMap(sample -> sample.rows().stream())
                    .filter(row -> fact.endsWith("." + row.name()))
                    .map(Report.ClassRow::instances)
                    .findFirst()
                    .orElse(-1L);
        }
        String[] parts = fact.split("\\.", -1);
        Frame frame = frameOf(read, gcId, fact.endsWith("before") ? "before" : "after");
        Readings known = frame.readings();
        return switch (parts[0]) {
            case "name" -> read.run.format().equals("jfr") ? known.name().replaceFirst(" \\(.*", "") : known.name();
            case "cause" -> known.cause();
            case "used_bytes" -> known.usedBytes();
            case "committed_bytes" -> known.capacityBytes();
            case "used_mb" -> known.usedBytes() >> 20;
            case "committed_mb" -> known.capacityBytes() >> 20;
            case "regions" -> count(frame, parts[1]);
            case "eden_used_bytes" -> used(frame, "Eden");
            case "old_used_bytes" -> used(frame, "Old");
            case "used_kb" ->
                (parts.length == 2
                                ? known.usedBytes()
                                : switch (parts[1]) {
                                    case "PSYoungGen", "DefNew" -> used(frame, "Eden") + used(frame, "From");
                                    case "ParOldGen", "Tenured" -> used(frame, "Old");
                                    default -> used(frame, parts[1]);
                                })
                        >> 10;
            default -> throw new AssertionError(fact);
        };
    }

    private static List<String> typesAfterEachPause(Collected read) {
        return read.frames.stream()
                .filter(frame -> frame.readings().phase() == Readings.Phase.AFTER)
                .map(frame -> frame.readings().gcId() + " " + Arrays.toString(types(frame)))
                .toList();
    }

    private static int[] types(Frame frame) {
        return Fixtures.stream(frame.spaces().get(0), "Type").values();
    }

    private static long used(Frame frame, String space) {
        return Fixtures.stream(Fixtures.space(frame, space), "Used").summary()[0];
    }

    private static long count(Frame frame, String type) {
        Space heap = frame.spaces().get(0);
        List<String> names = heap.layout().streams().get(1).enumNames();
        return IntStream.range(0, heap.tiles())
                .filter(tile -> heap.isUsed(tile)
                        && names.get(types(frame)[tile]).regionMatches(true, 0, type, 0, type.length()))
                .count();
    }

    private static long pauses(Collected read, String start) {
        return read.frames.stream()
                .map(Frame::readings)
                .filter(known -> known.pauseMicros() >= 0 && known.name().startsWith(start))
                .count();
    }

    private static Frame frameOf(Collected read, long gcId, String phase) {
        return read.frames.stream()
                .filter(frame -> frame.readings().gcId() == gcId
                        && frame.readings().phase().name().equalsIgnoreCase(phase))
                .findFirst()
                .orElseThrow();
    }

    private static Collected read(String name) throws SourceException {
        return Fixtures.read(sample(name));
    }

    private static Path sample(String name) {
        return Fixtures.own("hotspot/" + name.replace(".gz", "") + ".gz");
    }

    private static List<String[]> expected() throws IOException {
        return Fixtures.table(Fixtures.own("hotspot/expected.tsv"));
    }
}
