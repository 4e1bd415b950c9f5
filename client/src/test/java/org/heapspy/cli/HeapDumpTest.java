package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.file.FileSource;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.SourceException;
import org.heapspy.storage.Unchecked;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.LibraryJvm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.netbeans.lib.profiler.heap.Heap;
import org.netbeans.lib.profiler.heap.HeapFactory;

/** Dumps real JVMs. */
@Tag("slow")
class HeapDumpTest {
    private static final Pattern ROW = Pattern.compile("(\\d+) +(\\d+) +(Library\\$\\w+)");

    @TempDir
    Path folder;

    static Stream<Arguments> jvms() throws IOException {
        return Jdks.all().entrySet().stream()
                .flatMap(jdk -> Stream.of(
                                "-XX:+UseG1GC",
                                jdk.getKey() < 17 ? "-XX:+UseSerialGC -XX:-UseCompressedOops" : "-XX:+UseZGC",
                                jdk.getKey() < 25
                                        ? "-XX:+UseParallelGC"
                                        : "-XX:+UseShenandoahGC -XX:+UseCompactObjectHeaders")
                        .map(options -> Arguments.of(jdk.getValue(), options)));
    }

    @ParameterizedTest
    @MethodSource("jvms")
    void classesAreTheJvmsOwnHistogramAndPathsAreStrong(Path jdk, String options) throws IOException {
        String dump = folder.resolve("library.hprof").toString();
        String histogram;
        try (var jvm = new LibraryJvm(jdk, folder, 5000, (options + " -Xmx256m").split(" "))) {
            jvm.jcmd("GC.heap_dump", dump);
            histogram = jvm.jcmd("GC.class_histogram");
        }

        assertThat(rows("export", dump, "--table", "classes").stream()
                        .map(row -> row.get("instances") + " " + row.get("bytes") + " "
                                + row.get("class").asText()))
                .containsAll(ROW.matcher(histogram)
                        .results()
                        .map(row -> row.group(1) + " " + row.group(2) + " " + row.group(3))
                        .toList())
                .anyMatch(row -> row.matches("5000 \\d+ Library.Loan"));
        assertThat(via(dump, "Library$Reader"))
                .containsExactly("system class", "CLUBS", "elementData", "[0]", "elementData", "[0]");
        assertThat(via(dump, "Library$Visit")).containsExactly("local variable of thread main in Library.main");
        // The collection before the dump may have cleared the soft reference.
        assertThat(rows("export", dump, "--table", "objects", "--class", "Library$Cover"))
                .noneMatch(row -> row.get("reachable").asBoolean());
    }

    @Test
    void retainedSizesAreTheKnownOnesAndAgreeWithNetBeans() throws Exception {
        Path dump = LibraryJvm.dump(folder, 5000);
        Heap theirs = HeapFactory.createHeap(dump.toFile());

        for (Map.Entry<String, Integer> known : Map.of(
                        "Library$Loan",
                        24 + 120,
                        "Library$Shelf",
                        16 + 320_016,
                        "Library$Page",
                        30_000 * 16,
                        "Library$Visit",
                        16 + 4016)
                .entrySet()) {
            JsonNode ours = rows(
                            "export", dump.toString(), "--table", "objects", "--class", known.getKey(), "--top", "1")
                    .get(0);
            assertThat(ours.get("retainedBytes").asInt()).isEqualTo(known.getValue());
        }
        // NetBeans guesses other sizes, so what it retains is compared in its own: the sum over the objects that we say
        // are retained.
        var heap = new HeapAnalysis(Collected.from(new FileSource(dump)).last().objects());
        for (String name : List.of("Library$Loan", "Library$Shelf", "Library$Page", "Library$Visit")) {
            int object = heap.dominators().largest(ClassTotals.named(heap.graph(), name), 1)[0];
            var sum = new LongAdder();
            heap.dominators()
                    .forEachRetainedBy(
                            each -> each == object,
                            each -> sum.add(theirs.getInstanceByID(heap.graph().address(each))
                                    .getSize()));
            assertThat(theirs.getInstanceByID(heap.graph().address(object)).getRetainedSize())
                    .as(name)
                    .isEqualTo(sum.sum());
        }
    }

    @Test
    void aPackedDumpWithGarbageNamesItsHolderAndKeepsItsValuesToItself() throws IOException {
        Path dump = folder.resolve("library.hprof.gz");
        try (var jvm = new LibraryJvm(Jdks.OURS, folder, 100_000, "-Xmx256m")) {
            jvm.jcmd("GC.heap_dump", "-all", "-gz=1", dump.toString());
        }
        Path report = folder.resolve("report.html");

        JsonNode finding =
                rows("export", dump.toString(), "--table", "findings").get(0);
        CommandResult.of("report", dump, "-o", report);

        assertThat(finding.get("rule").asText() + " " + finding.get("severity").asText())
                .isEqualTo("holder note");
        assertThat(finding.get("evidence").asText())
                .startsWith("Library.LOANS holds")
                .contains("100,000 entries, mostly Library$Loan");
        assertThat(List.of("Cover", "Library.Cover"))
                .extracting(name -> CommandResult.of("why", dump, name).out())
                .containsOnly(CommandResult.of("why", dump, "Library$Cover").out());
        assertThat(CommandResult.of("why", dump, "Node").err()).contains("Several classes", "java.util.HashMap$Node");
        assertThat(CommandResult.of("why", dump, "Library$Cover").out())
                .contains("referent -> Library$Cover", "It is softly reachable.")
                .doesNotContain("garbage");
        assertThat(rows("export", dump.toString())
                        .get(0)
                        .at("/spaces/0/streams")
                        .findValuesAsText("name"))
                .containsExactly("Used", "Class", "Holder", "Reachable", "Garbage");
        assertThat(Files.readString(report)).contains("Library.LOANS").doesNotContain("s\u20acsame");
        assertThat(CommandResult.of("info", dump, "--json")
                        .json()
                        .get("complete")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void aClassIsNamedToExportAsItIsToWhy() throws IOException {
        String dump = LibraryJvm.dump(folder, 10).toString();
        Path old = Files.writeString(folder.resolve("old"), "old");

        for (String name : List.of("Loan", "Library.Loan", "Library$Loan")) {
            assertThat(rows("export", dump, "--table", "objects", "--class", name))
                    .hasSize(10)
                    .allMatch(row -> row.get("class").asText().equals("Library$Loan"));
        }
        Map.of("Node", "Several classes are named Node", "oan", "No class in this heap is named oan")
                .forEach((name, message) -> {
                    CommandResult result =
                            CommandResult.of("export", dump, "--table", "objects", "--class", name, "-o", old);
                    assertThat(result.status()).isEqualTo(1);
                    assertThat(result.err()).contains(message);
                    assertThat(old).hasContent("old");
                });
        assertThat(CommandResult.of("export", dump, "--table", "objects", "--class", "Library")
                        .err())
                .contains("Library has no objects");
    }

    @Test
    void aDumpThatShrinksInAnyPassOfItsReadingIsSaidToHaveShrunk() throws IOException {
        Path whole = LibraryJvm.dump(folder, 20_000);
        for (double from : new double[] {0.01, 0.5, 0.75}) {
            Path dump = Files.copy(whole, folder.resolve(from + ".hprof"));
            try (FileChannel file = FileChannel.open(dump, StandardOpenOption.WRITE)) {
                assertThatThrownBy(() -> new FileSource(dump).run(new ForwardingSink(frame -> {}) {
                            @Override
                            public void progress(double share) {
                                if (share >= from) {
                                    Unchecked.run(() -> file.truncate(100_000));
                                }
                            }
                        }))
                        .isInstanceOf(SourceException.class)
                        .hasMessageStartingWith(dump + " has shrunk");
            }
        }
    }

    private static List<String> via(String dump, String type) throws IOException {
        return CommandResult.of("why", dump, type, "--json").json().findValuesAsText("via");
    }

    private static List<JsonNode> rows(String... command) throws IOException {
        return CommandResult.of(List.of(command)).rows();
    }
}
