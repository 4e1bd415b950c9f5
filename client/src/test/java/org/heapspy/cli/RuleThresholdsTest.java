package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Judges logs of G1 that are written for one rule each, with a collection every ten seconds. */
class RuleThresholdsTest {
    private static final String YOUNG = "Pause Young (Normal) (G1 Evacuation Pause) ";
    private static final String FULL = "Pause Full (G1 Compaction Pause) ";

    @TempDir
    Path folder;

    @Test
    void promotedGarbageThatAFullCollectionFreesIsNoLeak() throws IOException {
        IntFunction<String> rising = id -> YOUNG + (300 + 5 * id) + "M->" + (100 + 5 * id) + "M(1024M) 5.000ms";

        assertThat(judge(80, rising)).as("until the old space is collected").isEmpty();
        assertThat(judge(80, id -> id == 79 ? FULL + "700M->100M(1024M) 90.000ms" : rising.apply(id)))
                .isEmpty();
        assertThat(judge(80, id -> id == 79 ? FULL + "1000M->495M(1024M) 90.000ms" : rising.apply(id)))
                .containsExactly("leak problem [\"-XX:+HeapDumpOnOutOfMemoryError\"]");
    }

    @Test
    void aPauseIsLongFromHalfASecondUnlessAToolAskedForIt() throws IOException {
        assertThat(judge(3, id -> YOUNG + "300M->100M(1024M) 499.000ms")).isEmpty();
        assertThat(judge(3, id -> "Pause Full (Heap Dump Initiated GC) 300M->100M(1024M) 900.000ms"))
                .isEmpty();
        assertThat(judge(3, id -> YOUNG + "300M->100M(1024M) 500.000ms")).containsExactly("long-pause warning ");
        assertThat(judge(3, id -> YOUNG + "300M->100M(1024M) 2000.000ms")).containsExactly("long-pause problem ");
    }

    @Test
    void pausesFarLongerThanTheirCpuTimeAreStarved() throws IOException {
        String pause = YOUNG + "300M->100M(1024M) 200.000ms\n";

        assertThat(judge(10, id -> pause + "User=0.39s Sys=0.00s Real=0.20s")).isEmpty();
        assertThat(judge(10, id -> pause + "User=0.03s Sys=0.00s Real=0.20s")).containsExactly("cpu-starved warning ");
    }

    @Test
    void fullCollectionsWithRoomLeftAreFragmentationAndALargeHeapGrowsByHalf() throws IOException {
        assertThat(judge(3, id -> FULL + "500M->300M(1024M) 90.000ms"))
                .containsExactly("fragmentation warning [\"-Xms1536m\",\"-Xmx1536m\"]");
        assertThat(judge(3, id -> FULL + "1000M->300M(1024M) 90.000ms")).isEmpty();
    }

    private List<String> judge(int collections, IntFunction<String> messages) throws IOException {
        Stream<String> lines = IntStream.range(0, collections)
                .boxed()
                .flatMap(id -> messages.apply(id)
                        .lines()
                        .map(line -> "[" + 10 * (id + 1) + ".000s][info][" + (line.startsWith("User") ? "gc,cpu" : "gc")
                                + "] GC(" + id + ") " + line));
        Path log = Files.write(
                folder.resolve("gc.log"),
                Stream.concat(
                                Stream.of(
                                        "[0.003s][info][gc] Using G1", "[0.004s][info][gc,init] Heap Max Capacity: 1G"),
                                lines)
                        .toList());
        return CommandResult.of("export", log.toString(), "--table", "findings").rows().stream()
                .filter(row -> !row.get("severity").asText().equals("note"))
                .map(row -> row.get("rule").asText() + " " + row.get("severity").asText() + " "
                        + (row.path("flags").isEmpty() ? "" : row.get("flags")))
                .toList();
    }
}
