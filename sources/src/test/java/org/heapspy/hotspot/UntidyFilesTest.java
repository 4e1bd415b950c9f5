package org.heapspy.hotspot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.file.Fixtures;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Logs and flight recordings as people really have them. */
class UntidyFilesTest {
    private static final Pattern LINE = Pattern.compile("\\[(\\d+)\\.(\\d{3})s](\\[\\w+ *]\\[[\\w,]+ *]) (.*)");
    private static final Instant START = Instant.parse("2026-03-29T00:59:59.500Z");
    private static List<String> lines;
    private static Collected clean;

    @TempDir
    Path folder;

    @BeforeAll
    static void readTheCleanLog() throws Exception {
        lines = Fixtures.text(Fixtures.own("hotspot/g1-regions-jdk17.log.gz"))
                .lines()
                .toList();
        clean = Fixtures.read(Fixtures.own("hotspot/g1-regions-jdk17.log.gz"));
    }

    static Stream<Arguments> clocks() {
        var wall = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSZ");
        return Stream.of(
                clock("uptimemillis", millis -> "[" + millis + "ms]"),
                clock("uptimenanos", millis -> "[" + millis * 1_000_000 + "ns]"),
                clock("timemillis", millis -> "[" + (START.toEpochMilli() + millis) + "ms]"),
                clock("timenanos", millis -> "[" + (987_654_321_000_000L + millis * 1_000_000) + "ns]"),
                clock(
                        "time, across a change to summer time",
                        millis -> "[" + wall.format(START.plusMillis(millis).atZone(ZoneId.of("Europe/Berlin"))) + "]"),
                clock(
                        "host, pid, tid and uptime with a comma",
                        millis -> String.format(
                                Locale.ROOT, "[%d,%03ds][box][1234][1240]", millis / 1000, millis % 1000)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("clocks")
    void everyClockGivesTheSameTimes(String name, LongFunction<String> decorator) throws Exception {
        Collected read = read(redecorated(decorator));
        long shift = clean.frames.get(0).safepoint().timeMicros()
                - read.frames.get(0).safepoint().timeMicros();
        assertThat(shift).isBetween(0L, name.startsWith("time") ? 50_000L : 0L);
        assertThat(read.frames)
                .extracting(frame -> frame.safepoint().timeMicros() + shift)
                .isEqualTo(clean.frames.stream()
                        .map(frame -> frame.safepoint().timeMicros())
                        .toList());
        assertThat(heaps(read)).isEqualTo(heaps(clean));
    }

    @Test
    void withNoDecoratorsTheHeapsAreTheSameAndTheLackOfAClockIsSaid() throws Exception {
        Collected read = read(redecorated(millis -> "").stream()
                .map(line -> line.substring(1))
                .toList());
        assertThat(heaps(read)).isEqualTo(heaps(clean));
        assertThat(read.warnings).containsExactly(Warning.of(Warning.Kind.LOG_WITHOUT_CLOCK));
    }

    @Test
    void commasCrLfAndAnApplicationsOutputChangeNothing() throws Exception {
        var random = new Random(1);
        Collected read = read(lines.stream()
                .map(line -> line.replaceAll("(\\d)\\.(\\d+m?s)", "$1,$2"))
                .map(line -> switch (random.nextInt(20)) {
                            case 0 -> "[app] round 3 GC(999) Pause for thought | 12| 100%| O|\r\n" + line;
                            case 1 -> "progress 20... " + line;
                            default -> line;
                        }
                        + "\r")
                .toList());
        assertThat(read.texts()).isEqualTo(clean.texts());
        assertThat(heaps(read)).isEqualTo(heaps(clean));
    }

    @Test
    void anExcerptHasOnlyPicturesThatTheWholeLogHas() throws Exception {
        var random = new Random(2);
        for (int excerpt = 0; excerpt < 25; excerpt++) {
            int from = random.nextInt(lines.size() - 1500);
            List<Frame> frames = read(lines.subList(from, from + 1500)).frames;
            assertThat(frames.stream()
                            .filter(frame -> frame.spaces().get(0).info().isEmpty()
                                    && frame.readings().name().startsWith("Pause Young"))
                            .map(UntidyFilesTest::types))
                    .isNotEmpty()
                    .isSubsetOf(
                            clean.frames.stream().map(UntidyFilesTest::types).toList());
        }
    }

    @Test
    void rotatedFilesArePutInOrderByTheirContent() throws Exception {
        List<String> names = List.of("gc.log.2", "gc.log.0", "gc.log.1", "gc.log");
        for (int part = 0; part < 4; part++) {
            Files.write(
                    folder.resolve(names.get(part)),
                    lines.subList(part * lines.size() / 4, (part + 1) * lines.size() / 4));
        }
        Collected read = Fixtures.read(folder.resolve("gc.log"));
        assertThat(read.texts()).isEqualTo(clean.texts());
        assertThat(read.run.facts()).containsEntry("Rotated files", String.join(", ", names));
    }

    @Test
    void afterARestartTimeGoesOn() throws Exception {
        Collected read = read(Stream.concat(lines.stream(), lines.stream()).toList());
        assertThat(heaps(read))
                .isEqualTo(Stream.concat(heaps(clean).stream(), heaps(clean).stream())
                        .toList());
        assertThat(read.last().safepoint().timeMicros())
                .isCloseTo(2 * clean.last().safepoint().timeMicros(), within(20_000L));
        assertThat(read.warnings)
                .containsExactly(Warning.of(Warning.Kind.LOG_OF_SEVERAL_RUNS).counting(2));
    }

    @Test
    void otherTextIsRefusedAndALogWithoutCollectionsOpens() throws Exception {
        assertThatThrownBy(() -> read(List.of("Dear diary, no GC today."))).hasMessageContaining("not a GC log");

        assertThat(read(lines.subList(0, 5)).warnings)
                .containsExactly(Warning.of(Warning.Kind.LOG_WITHOUT_COLLECTIONS));
    }

    @Test
    void aCutFlightRecordingKeepsItsWholeChunks() throws Exception {
        byte[] chunk = Fixtures.bytes(Fixtures.own("hotspot/g1-default-jdk17.jfr.gz"));
        Collected whole = Fixtures.read(Files.write(folder.resolve("whole"), chunk));
        for (int kept : new int[] {3, 67, 68, 5000, chunk.length - 1}) {
            Path cut = Files.write(
                    Files.write(folder.resolve("cut"), chunk), Arrays.copyOf(chunk, kept), StandardOpenOption.APPEND);
            Collected read = Fixtures.read(cut);
            assertThat(read.texts()).isEqualTo(whole.texts());
            assertThat(read.warnings).extracting(Warning::kind).containsExactly(Warning.Kind.FILE_CUT_SHORT);
        }
        assertThatThrownBy(() -> Fixtures.read(Files.write(folder.resolve("cut"), Arrays.copyOf(chunk, 5000))))
                .hasMessageContaining("cut short");
    }

    @Test
    void nativeMemoryTrackingWithoutTheHeapsLineLeavesItsSizeUnknown() throws Exception {
        Collected read =
                read(List.of("Total: reserved=900MB, committed=500MB", "-   Other (reserved=20MB, committed=19MB)"));
        assertThat(read.last().readings().capacityBytes()).isEqualTo(Readings.UNKNOWN);
    }

    private static Arguments clock(String name, LongFunction<String> decorator) {
        return Arguments.of(name, decorator);
    }

    private static List<String> redecorated(LongFunction<String> decorator) {
        return lines.stream()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .map(line -> decorator.apply(Long.parseLong(line.group(1) + line.group(2))) + " " + line.group(4))
                .toList();
    }

    private static String types(Frame frame) {
        return frame.readings().gcId() + " " + frame.readings().phase()
                + Arrays.toString(Fixtures.stream(frame.spaces().get(0), "Type").values());
    }

    private static List<String> heaps(Collected read) {
        return read.frames.stream()
                .map(frame -> frame.readings()
                        + types(frame)
                        + Arrays.toString(frame.spaces().get(0).streams().get(0).values()))
                .toList();
    }

    private Collected read(List<String> text) throws IOException, SourceException {
        return Fixtures.read(Files.write(folder.resolve("log"), text));
    }
}
