package org.heapspy.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.heapspy.file.Fixtures.read;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ForeignFormatTest {
    @TempDir
    Path folder;

    static Stream<Arguments> files() {
        return Stream.of(
                arguments("before JDK 9", "Mission Control", "FLR\0\0\0\0\11\0\0\0\0\0\0\1\0"),
                arguments("old hprof agent", "GC.heap_dump", "JAVA PROFILE 1.0.2\0\0\0\0\4\0\0\1\242\317n\26\206\16\0"),
                arguments("old hprof agent", "GC.heap_dump", "JAVA PROFILE 1.0.1\0\0\0\0\4\0\0\1\242\317n\26\206\16\0"),
                arguments("old hprof agent", "GC.heap_dump", "JAVA PROFILE 1.0.1, created Fri Jan  1 04:07:08 2027\n"),
                arguments("Android", "Android Studio", "JAVA PROFILE 1.0.3\0\0\0\0\4"),
                arguments(".phd", "MAT", "\0\022portable heap dump\0\0\0\6"),
                arguments("core file", "jhsdb", "\177ELF\2\1\1\0\0\0\0\0\0\0\0\0\4\0>\0"),
                arguments(".nettrace", "PerfView", "Nettrace\24\0\0\0!FastSerialization.1"),
                arguments("snapshot of V8", "DevTools", "{\"snapshot\":{\"meta\":{\"node_fields\":[\"type\"]}},\n"),
                arguments(
                        "--trace-gc log of V8",
                        "DevTools",
                        "Listening\n[9640:0x3d053fd0]       46 ms: Scavenge 3.8 (4.0) -> 3.4 (5.0) MB, 1.67 / 0.00 ms\n"),
                arguments(
                        "gctrace log of Go",
                        "go tool trace",
                        "gc 1 @0.012s 2%: 0.02+0.4+0.003 ms clock, 0.1+0.2/0.3/0+0.02 ms cpu, 4->4->0 MB, 5 MB goal\n"),
                arguments("javacore", "-verbose:gc", "0SECTION       TITLE subcomponent dump routine\nNULL\n"),
                arguments(
                        "thread dump", "pid:", "7:\n2027-01-01 04:07:08\nFull thread dump OpenJDK 64-Bit Server VM\n"),
                arguments("a scenario", "script=", "# A ring\nnew A\nnew B 48\nA.next = B\nroot r = A\ngx\ngc\n"),
                arguments("a lesson", ".lesson", "title Rings\nrun refcount\nnew A\nleft say \"Look.\"\ngc\n"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("files")
    void isNamedWithWhatToDoAndDoesNotDisturbALog(String name, String advice, String content) throws Exception {
        byte[] bytes = content.getBytes(ISO_8859_1);
        for (byte[] file : List.of(bytes, Packing.gzip(bytes), Packing.zip(Map.of("file", bytes)))) {
            assertThatThrownBy(() -> read(folder, file)).hasMessageContainingAll(name, advice);
        }
        Path alone = Packing.FOLDER.write(folder.resolve("alone"), Map.of("file", bytes));
        assertThatThrownBy(() -> read(alone)).hasMessageContainingAll("file is ", name, advice);
        assertThat(read(Packing.FOLDER.write(alone, Packing.rotatedLog())).warnings)
                .isEmpty();
    }
}
