package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.Counts;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** An input at a limit is read, and one just past it is refused with the limit's figure. */
@Tag("slow")
class LimitsTest {
    private static final String LOG = "[1.0s] GC(0) Pause Young (G1 Evacuation Pause) 30M->9M(64M) 1.000ms\n";
    private static final String STREAM = "{\"name\":\"S%d\",\"values\":[1]}";

    private static final int MB = 1 << 20;

    @TempDir
    static Path folder;

    private interface Input {
        CommandResult ofSize(int size) throws IOException;
    }

    private interface Content {
        byte[] ofSize(int size) throws IOException;
    }

    static Stream<Arguments> limits() {
        return Stream.of(
                limit("objects", 2000, size -> scenario(repeated(size, "new O%d", "\n"))),
                limit("roots", 2000, size -> scenario("new A\n" + repeated(size, "root r%d = A", "\n"))),
                limit("statements", 20_000, size -> scenario("new A\n" + "A.next = A\n".repeat(size - 1))),
                limit("fields", 255, size -> scenario("new A 4096\n" + repeated(size, "A.f%d = A", "\n"))),
                limit("characters in a line", 10_000, size -> scenario("new A\n" + "#".repeat(size))),
                limit("characters in a condition", 4000, size -> condition("time <" + " ".repeat(size - 7) + "0")),
                limit("brackets", 50, size -> condition("(".repeat(size) + "time < 0" + ")".repeat(size))),
                limit("spaces", 256, size -> json(repeated(size, "{\"name\":\"H%d\",\"streams\":[]}", ","), "")),
                limit("streams", 256, size -> json(space(repeated(size, STREAM, ",")), "")),
                limit(
                        "names in an enum",
                        127,
                        size -> json(
                                space("{\"name\":\"K\",\"values\":[" + repeated(size, "\"N%d\"", ",") + "]}"), "")),
                limit("events", 256, size -> json("", ",\"events\":[" + repeated(size, "\"E%d\"", ",") + "]")),
                limit(
                        "levels of JSON",
                        20,
                        size -> json("", ",\"more\":" + "[".repeat(size - 1) + "]".repeat(size - 1))),
                limit(
                        "eachPause",
                        1000,
                        size -> json(
                                "",
                                ",\"collection\":{\"scope\":\"full\",\"eachPause\":["
                                        + String.join(
                                                ",", Collections.nCopies(size, "{\"startMs\":0,\"durationMs\":5}"))
                                        + "]}")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("limits")
    void aLimitIsWhereTheManualSaysAndIsNamed(String what, int limit, Input input) throws IOException {
        CommandResult at = input.ofSize(limit);
        CommandResult past = input.ofSize(limit + 1);

        assertThat(at.err().lines()).as(what).allMatch(line -> line.contains("does not know that field"));
        assertThat(at.status()).isZero();
        assertThat(past.status()).isPositive();
        assertThat(past.err().replace(folder.toString(), "")).contains(Counts.text(limit));
    }

    static Stream<Arguments> limitsOfFiles() {
        return Stream.of(
                file("spaces, where the limit is 256", 256, size -> BinaryFiles.capture(size, 1, 1, 1, 1, 0)),
                file(
                        "streams in a space, where the limit is 256",
                        256,
                        size -> BinaryFiles.capture(1, size, 1, 1, 1, 0)),
                file(
                        "tiles in a space, where the limit is 16,777,216",
                        16 * MB,
                        size -> BinaryFiles.capture(1, 1, size, 1, 1, 0)),
                file("events, where the limit is 256", 256, size -> BinaryFiles.capture(1, 1, 1, size, 1, 0)),
                file("summary, where the limit is 65,536", 65_536, size -> BinaryFiles.capture(1, 1, 1, 1, size, 0)),
                file("string, where the limit is 1,048,576", MB, size -> BinaryFiles.capture(1, 1, 1, 1, 1, size)),
                file("3 layers of compression", 3, size -> PackedFiles.gzipped(bytes(LOG), size)),
                file("3 other archives", 3, size -> PackedFiles.archived(bytes(LOG), size)),
                file("over 64 MB", 64 * MB, size -> PackedFiles.gzipped(bytes(LOG + text(size - LOG.length())), 1)),
                file("400 times", 400, size -> PackedFiles.growing(bytes(LOG + text(65 * MB)), size)),
                file("1 line of more than 8 MB", 8 * MB, size -> bytes(LOG + "x".repeat(size) + "\n")),
                file(
                        "256 items in \"counts\"",
                        256,
                        size -> bytes(line("", ",\"counts\":[" + repeated(size, "%d", ",") + "]"))),
                file(
                        "64 items in \"survivorBytesByAge\"",
                        64,
                        size -> bytes(line(
                                "", ",\"collection\":{\"survivorBytesByAge\":[" + repeated(size, "%d", ",") + "]}"))),
                file(
                        "256 kinds of event",
                        256,
                        size -> bytes(repeated(size, line("", "").replace("E0", "E%d"), ""))),
                file("2,200 times", 2200, size -> PackedFiles.growingBeside(bytes(LOG), size)),
                file(
                        "65,536 values",
                        65_536,
                        size -> bytes(line(space("{\"summary\":[" + "1,".repeat(size) + "]}"), ""))),
                file("1 MB in a string", MB, size -> bytes(line("", ",\"more\":\"" + "x".repeat(size) + "\""))),
                file("100 digits", 100, size -> bytes(line("", ",\"more\":" + "1".repeat(size)))),
                file(
                        "262,144 regions",
                        262_144,
                        size -> bytes("[0.0s] Heap Region Size: 1M\n[0.0s] Heap Max Capacity: " + size + "M\n" + LOG)),
                file("1,000 superclasses", 1000, BinaryFiles::dump),
                file("attributes of an event, where the limit is 1,024", 1024, size -> BinaryFiles.tuningFork(size, 0)),
                file("chunk, where the limit is 16,777,216", 16 * MB, size -> BinaryFiles.tuningFork(0, size)),
                file("header, where the limit is 16,777,216", 16 * MB, size -> BinaryFiles.openJ9Trace(size, 128)),
                file("buffers, where the limit is 67,108,864", 64 * MB, size -> BinaryFiles.openJ9Trace(128, size)),
                file("1,048,576 methods", MB, size -> BinaryFiles.cpuSnapshot(size, 0)),
                file("settings, where the limit is 1,048,576", MB, size -> BinaryFiles.cpuSnapshot(0, size)),
                file("50,000 calls deep", 50_000, BinaryFiles::allocationSnapshot));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("limitsOfFiles")
    void aFileAtALimitIsCompleteAndOnePastItIsNot(String named, int limit, Content content) throws IOException {
        CommandResult at = info(content.ofSize(limit));
        CommandResult past = info(content.ofSize(limit + 1));

        assertThat(isComplete(at)).as(at.err()).isTrue();
        assertThat(isComplete(past)).as(named).isFalse();
        assertThat(past.err()).contains(named);
    }

    /** Text is read 64 KB at a time. */
    @Test
    void aLogIsReadWholeOrRefusedAfterOtherText() throws IOException {
        String log = IntStream.range(0, 2000)
                .mapToObj(id -> LOG.replace("(0)", "(" + id + ")"))
                .collect(Collectors.joining());
        byte[] at = bytes(text(64 * MB) + log);

        assertThat(List.of(at, PackedFiles.archived(at, 1)))
                .allSatisfy(file -> assertThat(safepointsIn(file)).isEqualTo(4000));
        assertThat(info(bytes(text(64 * MB + 65_536) + log)).err()).contains("in its first 64 MB");
    }

    @Test
    void outputsOfNativeMemoryTrackingAreReadPastTheLimitOnOtherText() throws IOException {
        String output = "Total: reserved=8KB, committed=8KB\n-  Java Heap (reserved=8KB, committed=8KB)\n";

        assertThat(safepointsIn(bytes(output + text(66 * MB) + output))).isEqualTo(2);
    }

    @Test
    void aLongFirstLineOfJsonIsNotOtherText() throws IOException {
        assertThat(safepointsIn(bytes("{" + " ".repeat(65 * MB) + line("", "").substring(1))))
                .isEqualTo(1);
    }

    @Test
    void aLongerLineIsPassedOver() throws IOException {
        String second = LOG.replace("(0)", "(1)");

        assertThat(safepointsIn(bytes(LOG + "x".repeat(8 * MB + 1 - second.length()) + second)))
                .isEqualTo(4);
        assertThat(safepointsIn(bytes(LOG + "x".repeat(8 * MB + 2 - second.length()) + second)))
                .isEqualTo(2);
    }

    @Test
    void theZerosThatCopytruncateLeavesAreNoLine() throws IOException {
        assertThat(safepointsIn(bytes("\0".repeat(9 * MB) + LOG))).isEqualTo(2);
    }

    @Test
    void aLongerLineOfDockersLogIsALoss() throws IOException {
        String record = "{\"log\":\"%s\",\"stream\":\"stdout\"}\n";
        String log = record.formatted(LOG.strip() + "\\n")
                + record.formatted("x".repeat(MB)).repeat(9);

        assertThat(info(bytes(log)).err()).contains("1 line of more than 8 MB");
    }

    @Test
    void aDumpOfZerosMayGrowMoreThanAnyLog() throws IOException {
        byte[] dump = PackedFiles.withZeros(BinaryFiles.dump(1), 70 * MB);
        byte[] gzipped = PackedFiles.gzipped(dump, 1);

        assertThat(dump.length / gzipped.length).isGreaterThan(1000);
        assertThat(List.of(gzipped, PackedFiles.gzipped(gzipped, 1), PackedFiles.archived(gzipped, 1)))
                .allSatisfy(file -> assertThat(isComplete(info(file))).isTrue());
    }

    @Test
    void whatEndsTheUnpackingOfADumpIsNotCalledACut() throws IOException {
        byte[] dump = BinaryFiles.dump(1);
        byte[] gzipped = PackedFiles.gzipped(Arrays.copyOf(dump, dump.length - 12), 1);
        gzipped[gzipped.length - 5] ^= 1;

        assertThat(info(gzipped).err()).contains("is damaged").doesNotContain("cut short");
    }

    @Test
    void templatesHaveALimit(@TempDir Path templates) throws IOException {
        Path trace = Files.write(templates.resolve("trace"), BinaryFiles.openJ9Trace(128, 128));
        Path file = Files.writeString(templates.resolve("J9TraceFormat.dat"), text(64 * MB));
        CommandResult.ofSuccess("info", trace);

        Files.writeString(file, "\n", StandardOpenOption.APPEND);
        assertThat(CommandResult.of("info", trace).err()).contains("where the limit is 67,108,864");
    }

    private static Arguments file(String named, int limit, Content content) {
        return Arguments.of(named, limit, content);
    }

    private static CommandResult info(byte[] file) throws IOException {
        return CommandResult.of("info", "--json", Files.write(folder.resolve("input"), file));
    }

    private static boolean isComplete(CommandResult info) throws IOException {
        return info.status() == 0 && info.json().get("complete").asBoolean();
    }

    private static int safepointsIn(byte[] file) throws IOException {
        return info(file).json().get("safepoints").asInt();
    }

    /** Of no format, in lines that are too long to be looked at closely, which keeps the tests quick. */
    private static String text(int bytes) {
        return ("x".repeat(MB - 1) + "\n").repeat(bytes / MB) + "\n".repeat(bytes % MB);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private static Arguments limit(String what, int limit, Input input) {
        return Arguments.of(what, limit, input);
    }

    private static String repeated(int count, String form, String between) {
        return IntStream.range(0, count).mapToObj(form::formatted).collect(Collectors.joining(between));
    }

    private static String space(String streams) {
        return "{\"name\":\"Heap\",\"streams\":[" + streams + "]}";
    }

    private static CommandResult scenario(String text) throws IOException {
        return CommandResult.of(
                "info", "sim:mark-sweep,script=" + Files.writeString(folder.resolve("input.gc"), text), "--count", "1");
    }

    private static CommandResult condition(String text) throws IOException {
        return CommandResult.of("check", Files.writeString(folder.resolve("input"), LOG), "--when", text);
    }

    private static CommandResult json(String spaces, String more) throws IOException {
        return info(bytes(line(spaces, more)));
    }

    private static String line(String spaces, String more) {
        return "{\"event\":\"E0\",\"spaces\":[" + (spaces.isEmpty() ? space(STREAM.formatted(0)) : spaces) + "]" + more
                + "}\n";
    }
}
