package org.heapspy.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.sim.script.Script;
import org.heapspy.sim.script.ScriptException;
import org.heapspy.source.SourceException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** An input at a limit is taken, and one just past it is refused with the limit's figure. */
class SimLimitsTest {
    private static final int MEGABYTE = 1 << 20;
    private static final String COLLECTOR = """
        import org.heapspy.student.*;
        public class Attempt implements GarbageCollector {
            public int allocate(Memory memory, int bytes) { return memory.firstHole(bytes); }
            public void collect(Memory memory) { %s }
        }
        """;

    @TempDir
    static Path folder;

    private interface Input {
        /** Returns the fault that ended its run, if it got so far and one did. */
        Optional<String> ofSize(int size) throws IOException, SourceException, ScriptException;
    }

    static Stream<Arguments> limits() {
        return Stream.of(
                limit("a heap", 1 << 30, "1 GB", size -> settings("sim:semispace,heap=" + size)),
                limit("a student's heap", MEGABYTE, "1 MB", size -> settings("sim:Attempt.java,heap=" + size)),
                limit("a scenario's file", MEGABYTE, "1 MB", size -> run("mark-sweep", padded("new A\n", size))),
                limit("an object", MEGABYTE, "1 MB", size -> run("mark-sweep", "new A " + size)),
                limit("an object's name", 40, "40 characters", size -> script("new " + "A".repeat(size))),
                limit("a field's name", 40, "40 characters", size -> script("new A\nA." + "f".repeat(size) + " = A")),
                limit("steps at once", 999_999, "999,999", size -> script("gc start\ngc step " + size)),
                limit("a lesson's file", MEGABYTE, "1 MB", size -> lesson(padded("run immix\n", size))),
                limit(
                        "a lesson's own line",
                        10_000,
                        "10,000",
                        size -> lesson("run immix\nwatch " + "w".repeat(size - 6))),
                limit("a lesson's sides", 2, "two", size -> lesson("run immix\n".repeat(size))),
                limit(
                        "a lesson's sides at scale",
                        2,
                        "two",
                        size -> lesson("run immix\n" + "then immix\n".repeat(size))),
                limit(
                        "a cue's occurrence",
                        999_999,
                        "999,999",
                        size -> lesson("run immix\nat gc-end " + size + " say \"Now.\"")),
                limit("a student's file", MEGABYTE, "1 MB", size -> student(padded(COLLECTOR.formatted(""), size))),
                // The call of collect counts as the first iteration.
                limit(
                        "loop iterations and calls",
                        200_000_000,
                        "200,000,000",
                        size -> collecting("for (int i = 1; i < " + size + "; i++) {}")),
                limit(
                        "steps with 32 bytes in use",
                        240,
                        "20 times",
                        size -> collecting("for (int i = 0; i < " + size
                                + "; i++) memory.setMarked(memory.root(0), i % 2 == 0);")),
                limit(
                        "captions with 32 bytes in use",
                        1240,
                        "1,240",
                        size -> collecting("for (int i = 0; i < " + size + "; i++) memory.say(\"Again.\");")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("limits")
    void aLimitIsExactAndIsNamed(String what, int limit, String figure, Input input) throws IOException {
        assertThat(refusal(input, limit)).as(what).isEmpty();
        assertThat(refusal(input, limit + 1)).get().asString().contains(figure);
    }

    private static Arguments limit(String what, int limit, String figure, Input input) {
        return Arguments.of(what, limit, figure, input);
    }

    private static Optional<String> refusal(Input input, int size) throws IOException {
        try {
            return input.ofSize(size);
        } catch (SourceException | ScriptException | IllegalArgumentException e) {
            return Optional.of(e.getMessage().replace(folder.toString(), ""));
        }
    }

    private static String padded(String text, int bytes) {
        return (text + (" ".repeat(999) + "\n").repeat(bytes / 1000 + 1)).substring(0, bytes);
    }

    private static Optional<String> settings(String text) {
        SimSettings.parse(text);
        return Optional.empty();
    }

    private static Optional<String> script(String text) throws ScriptException {
        Script.parse(text);
        return Optional.empty();
    }

    private static Optional<String> lesson(String text) throws IOException, SourceException {
        Lesson.read(Files.writeString(folder.resolve("a.lesson"), text));
        return Optional.empty();
    }

    private static Optional<String> collecting(String body) throws IOException, SourceException {
        return student(COLLECTOR.formatted(body));
    }

    private static Optional<String> student(String source) throws IOException, SourceException {
        return run(Files.writeString(folder.resolve("Attempt.java"), source).toString(), "new A\nroot r = A\ngc");
    }

    private static Optional<String> run(String collector, String script) throws IOException, SourceException {
        SimSettings settings =
                SimSettings.parse("sim:" + collector + ",script=" + Files.writeString(folder.resolve("a.gc"), script));
        return new Simulation(Setup.load(settings), settings::stepSize, (event, caption) -> {}).run(() -> true);
    }
}
