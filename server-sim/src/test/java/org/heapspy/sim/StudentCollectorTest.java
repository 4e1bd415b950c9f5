package org.heapspy.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.heapspy.model.CollectorState;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudentCollectorTest {
    private static final Path HOMEWORK = Path.of("../docs/homework");
    private static final String RING = ",script=" + HOMEWORK.resolve("ring.gc");

    @TempDir
    Path folder;

    @Test
    void theWorkedExamplePassesTheExerciseAndRunsAWorkload() throws SourceException {
        String source = "sim:" + HOMEWORK.resolve("CopyingCollector.java");

        Collected exercise = Collected.from(new SimSource(SimSettings.parse(source + RING), false));

        CollectorState copying = exercise.frames.stream()
                .filter(frame -> frame.narration().caption().startsWith("Copied A"))
                .findFirst()
                .orElseThrow()
                .objects()
                .collector()
                .orElseThrow();
        assertThat(copying.code().get(copying.codeLine())).contains("m.copy(");
        assertThat(new CapturedRun(source, 10).last().score().collections()).isGreaterThan(10);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "; | line 14: collect has left garbage in the heap: B, C and E",
                "memory.free(memory.field(memory.root(0), 0)); | Line 13 of Attempt 1.java: D is lost",
                "memory.move(memory.field(memory.root(0), 0), 1024); | A dangling reference: field next of A should point to D",
                "memory.sizeOf(memory.root(1)); | Line 13 of Attempt 1.java: NULL is not an object",
                "int[] none = {}; none[0]++; | Line 13 of Attempt 1.java: The collector threw java.lang.ArrayIndexOutOfBoundsException",
                "while (true) try { continue; } catch (Exception e) {} | Line 13 of Attempt 1.java: This looks like an endless loop",
                "for (boolean b = true; ; b = !b) memory.setMarked(memory.root(0), b); | endless loop",
                "memory.field(memory.root(0), 7); | There is no field 7 among 1 field.",
                "memory.setForwarding(memory.root(0), 1); | Line 13 of Attempt 1.java: 1 is not an address",
                "System.exit(0); | Line 13 of Attempt 1.java: A collector may not call exit",
                "Runtime.getRuntime().halt(1 - 1); | A collector may not call exit",
                "Runtime vm = Runtime.getRuntime(); vm.exit(1); | A collector may not call exit",
                "java.util.stream.IntStream.of(1).forEach(System::exit); | A collector may not call exit",
                "new Object() { void halt(int why) {} }.halt(1); | line 14: collect has left garbage",
                "if (memory.roots() < 0) System.exit(0); | line 14: collect has left garbage",
                "collect(memory); | The recursion does not end",
                "int x = y; | line 13: cannot find symbol"
            })
    void aMistakeEndsTheRunWithItsLine(String body, String message) throws IOException {
        Path file = Files.writeString(
                folder.resolve("Attempt 1.java"),
                Files.readString(HOMEWORK.resolve("MyCollector.java")).replaceFirst("// 1\\. .*", body));

        assertThatThrownBy(() -> Collected.from(new SimSource(SimSettings.parse("sim:" + file + RING), false)))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining(message);
    }
}
