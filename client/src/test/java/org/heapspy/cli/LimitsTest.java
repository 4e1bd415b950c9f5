package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.heapspy.model.Counts;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** An input at a limit is read, and one just past it is refused with the limit's figure. */
class LimitsTest {
    private static final String LOG = "[1.0s] GC(0) Pause Young (G1 Evacuation Pause) 30M->9M(64M) 1.000ms\n";
    private static final String STREAM = "{\"name\":\"S%d\",\"values\":[1]}";

    @TempDir
    static Path folder;

    private interface Input {
        CommandResult ofSize(int size) throws IOException;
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
                        "pauses",
                        1000,
                        size -> json("", ",\"collection\":{\"scope\":\"full\",\"pauseMs\":5,\"pauses\":" + size + "}")),
                limit("layers of gzip", 3, LimitsTest::packedLog));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("limits")
    void aLimitIsWhereTheManualSaysAndIsNamed(String what, int limit, Input input) throws IOException {
        CommandResult at = input.ofSize(limit);
        CommandResult past = input.ofSize(limit + 1);

        assertThat(at.err()).as(what).isEmpty();
        assertThat(at.status()).isZero();
        assertThat(past.status()).isPositive();
        assertThat(past.err().replace(folder.toString(), "")).contains(Counts.text(limit));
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
        return CommandResult.of(
                "check", Files.writeString(folder.resolve("input"), LOG).toString(), "--when", text);
    }

    private static CommandResult json(String spaces, String more) throws IOException {
        String line = "{\"event\":\"E0\",\"spaces\":[" + (spaces.isEmpty() ? space(STREAM.formatted(0)) : spaces) + "]"
                + more + "}\n";
        return CommandResult.of(
                "info", Files.writeString(folder.resolve("input"), line).toString());
    }

    private static CommandResult packedLog(int layers) throws IOException {
        OutputStream out = Files.newOutputStream(folder.resolve("input"));
        for (int layer = 0; layer < layers; layer++) {
            out = new GZIPOutputStream(out);
        }
        out.write(LOG.getBytes(UTF_8));
        out.close();
        return CommandResult.of("info", folder.resolve("input").toString());
    }
}
