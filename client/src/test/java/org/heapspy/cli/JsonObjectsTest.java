package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.file.FileSource;
import org.heapspy.model.Corruption;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A heap is written as roots and objects, as in {@code "r=10 | 10 car=20 | 20"}. Addresses are hex, and each object has 16 bytes. */
public class JsonObjectsTest {
    private static final String GENERATIONS = """
            "spaces":[{"name":"Old","start":"0x0","tileBytes":64,"tiles":4},{"name":"Nursery","start":"0x100","tileBytes":64,"young":true}]""";
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path folder;

    static Stream<Arguments> corruptions() {
        return Stream.of(
                arguments(
                        "a root that a copy left alone",
                        1,
                        "root b points to 0x20, where no object starts. At #0 it pointed to Pair at 0x20, which has moved to 0x120. Likely cause: this root was not updated.",
                        List.of(
                                line("GC start", "a=10 b=20 | 10 car=20 | 20"),
                                line("GC end", "a=110 b=20 | 110 car=120 | 120"))),
                arguments(
                        "the only pointer to an object that a compaction moved",
                        1,
                        "At #0 it pointed to Pair at 0x40, which has moved to 0x20.",
                        List.of(
                                line("GC start", "a=30 b=40 | 30 | 40 car=30"),
                                line("GC end", "a=10 b=40 | 10 | 20 car=10"))),
                arguments(
                        "marks that were not cleared",
                        1,
                        "Marks were not cleared",
                        List.of(
                                line("GC start", "a=10 | 10 black car=20 | 20 white"),
                                line("Marked", "a=10 | 10 black car=20 | 20 white"))),
                arguments(
                        "the only root",
                        1,
                        "which was not copied and is gone. Likely cause: this root was not updated.",
                        List.of(line("GC start", "a=10 b=20 | 10 | 20"), line("GC end", "a=110 b=20 | 110"))),
                arguments(
                        "a pointer to an old copy",
                        0,
                        "root a points to 0x10, which holds only an old copy. That object has moved to 0x110.",
                        List.of(line("GC end", "a=10 | 10 >110 | 110"))),
                arguments(
                        "a root that a compaction left alone, and that is still valid",
                        1,
                        "root b points to Pair at 0x20. At #0 it pointed to Pair at 0x20, which has moved to 0x10. Likely cause: this root was not updated.",
                        List.of(
                                line("GC start", "b=20 a=20 c=30 | 10 | 20 car=20 | 30"),
                                line("GC end", "b=20 a=10 c=20 | 10 car=10 | 20"))),
                arguments(
                        "the first of two like roots",
                        1,
                        "root a points to Pair at 0x20.",
                        List.of(line("GC start", "a=10 b=20 | 10 | 20"), line("GC end", "a=20 b=20 | 10 | 20"))),
                arguments(
                        "like objects that only their ids tell apart",
                        1,
                        "root a points to Pair 2 at 0x110. At #0 it pointed to Pair 1 at 0x10, which has moved to 0x120.",
                        List.of(
                                line("GC start", "a=10 b=20 | 10 #1 | 20 #2"),
                                line("GC end", "a=110 b=120 | 110 #2 | 120 #1"))),
                arguments(
                        "a field that is cleared",
                        1,
                        "field car of Pair at 0x110 is null. At #0 it pointed to Pair at 0x20",
                        List.of(line("GC start", "a=10 | 10 car=20 | 20"), line("GC end", "a=110 | 110 car=0"))),
                arguments(
                        "a field that is left out",
                        1,
                        "field car of Pair at 0x110 is null.",
                        List.of(line("GC start", "a=10 | 10 car=20 | 20"), line("GC end", "a=110 | 110"))),
                arguments(
                        "a field that is set",
                        1,
                        "field car of Pair at 0x10 points to Pair at 0x10. At #0 it was null.",
                        List.of(line("GC start", "a=10 | 10 car=0"), line("GC end", "a=10 | 10 car=10"))),
                arguments(
                        "two copies",
                        1,
                        "the forwarding address was not stored",
                        List.of(line("GC start", "a=10 b=10 | 10"), line("GC end", "a=110 b=120 | 110 | 120"))),
                arguments(
                        "a freed object",
                        2,
                        "At #0 it pointed to Pair at 0x20, which has been freed.",
                        List.of(
                                line("GC start", "a=10 | 10 car=20 | 20"),
                                line("Step", "a=99 | 10 | 10"),
                                line("GC end", "a=10 | 10 car=20"))),
                arguments(
                        "an interior pointer",
                        0,
                        "root a points to 0x18, 8 bytes into Pair at 0x10.",
                        List.of(line("Tick", "a=18 | 10"))),
                arguments(
                        "a wild pointer",
                        0,
                        "points to 0xffffffffffffffff, where no object starts",
                        List.of(line("Tick", "a=10 | 10 car=ffffffffffffffff"))),
                arguments("one address twice", 0, "and overlaps Pair at 0x10.", List.of(line("Tick", " | 10 | 10"))),
                arguments(
                        "an overlap",
                        0,
                        "Pair at 0x10 has a size of 16 bytes, and overlaps Pair at 0x18.",
                        List.of(line("Tick", " | 18 | 10"))),
                arguments(
                        "a negative size",
                        0,
                        "a size of -8 bytes",
                        List.of(line("Tick", " | 10").replace(":16", ":-8"))),
                arguments(
                        "a size past 64 bits",
                        0,
                        "its header was overwritten",
                        List.of(line("Tick", "a=10 | 10").replace(":16", ":1e30"))),
                arguments(
                        "black to white",
                        1,
                        "field car of Pair at 0x10 points to Pair at 0x20, which is white.",
                        List.of(
                                line("GC start", "a=10 | 10 white car=20 | 20 white"),
                                line("Marking done", "a=10 | 10 black car=20 | 20 white"))),
                arguments(
                        "black to white at the end",
                        0,
                        "which is white",
                        List.of(line("GC end", "a=10 | 10 black car=20 | 20 white"))),
                arguments(
                        "old to young",
                        1,
                        "points to the young Pair at 0x110, but the object with that pointer is old and not in the remembered set.",
                        List.of(
                                line("Store", "a=10 | 10 car=110 | 110", GENERATIONS, "\"remembered\":[\"0x18\"]"),
                                line("Store", "a=10 | 10 car=110 | 110", "\"remembered\":[]"))),
                arguments(
                        "an assertion",
                        1,
                        "At #1, about 0x10: no <b>forwarding</b>",
                        List.of(
                                line("GC start", "a=10 | 10"),
                                "{\"fault\":{\"message\":\"no <b>forwarding</b>\",\"address\":\"0x10\"}}")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("corruptions")
    void theFirstBadSafepointIsAProblemHoweverTheRunIsRead(
            String name, int safepoint, String evidence, List<String> lines) throws IOException {
        String file = file(lines);
        String recording = folder.resolve("run.heapspy").toString();
        CommandResult.ofSuccess("record", file, "-o", recording);

        for (String source : List.of(file, recording, ServeTest.serve(file).toString())) {
            JsonNode first = CommandResult.of("export", source, "--table", "findings")
                    .rows()
                    .get(0);
            assertThat(first.get("rule").asText()).as(source).isEqualTo("heap-corruption");
            assertThat(first.get("safepoint").asInt()).isEqualTo(safepoint);
            assertThat(first.get("evidence").asText()).contains(evidence);
        }
        assertThat(CommandResult.of("check", file).status()).isEqualTo(3);
        for (String view : List.of("objects", "graph", "holders", "tiles")) {
            CommandResult rendered =
                    CommandResult.of("render", recording, "--view", view, "-o", folder.resolve(view + ".png"));
            assertThat(rendered.status()).as("%s: %s", view, rendered.err()).isZero();
        }
    }

    static Stream<Arguments> soundRuns() {
        return Stream.of(
                arguments(
                        "a ring that is copied",
                        List.of(
                                line("GC start", "a=10 | 10 car=20 | 20 car=10 | 30 car=99"),
                                line("GC end", "a=120 | 110 car=120 | 120 car=110"))),
                arguments(
                        "old copies that are still listed",
                        List.of(line("GC start", "a=10 | 10"), line("GC end", "a=110 | 10 >110 car=110 | 110"))),
                arguments(
                        "fields in another order",
                        List.of(
                                line("GC start", "a=10 | 10 car=20 cdr=0 | 20"),
                                line("GC end", "a=10 | 10 cdr=0 car=20 | 20"))),
                arguments(
                        "a program that ran",
                        List.of(line("GC start", "a=10 | 10 | 20"), line("GC end", "a=0 | 20", "\"programRan\":true"))),
                arguments(
                        "a weak field that is cleared",
                        List.of(
                                line("GC start", "a=10 | 10 ~car car=20 | 20"),
                                line("GC end", "a=10 | 10 ~car car=0"))),
                arguments(
                        "a weak root that is cleared",
                        List.of(
                                line("GC start", "a=10 | 10", "\"weak\":[\"a\"]"),
                                line("GC end", "a=0", "\"weak\":[\"a\"]"))),
                arguments("possible roots", List.of(line("Tick", "a=18 b=99 | 10", "\"possible\":[\"a\",\"b\"]"))),
                arguments(
                        "a start that has no objects",
                        List.of("{\"event\":\"GC start\"}", line("Step", "a=99 | 10"), line("GC end", "a=10 | 10"))),
                arguments(
                        "marks that outlast their collection",
                        List.of(line("Allocation", "a=10 | 10 black car=20 | 20 white"))),
                arguments(
                        "a young collection, which marks nothing old",
                        List.of(line("Mark end", "a=110 | 110 black car=10 | 10 white", GENERATIONS))),
                arguments(
                        "no word of a remembered set", List.of(line("Store", "a=10 | 10 car=110 | 110", GENERATIONS))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("soundRuns")
    void aSoundRunPasses(String name, List<String> lines) throws IOException {
        assertThat(CommandResult.of("check", file(lines))).isEqualTo(new CommandResult(0, "ok\n", ""));
    }

    @Test
    void whyAndTheTablesWorkOnTheObjectsAndTilesComeFromTheirAddresses() throws IOException {
        String file = file(List.of(line("Tick", "stack[0]=7f0000001000 | 7f0000001000 car=20 | 20 #B | 30")));

        assertThat(CommandResult.of("why", file, "B").out()).isEqualTo("""
                root stack[0] -> Pair at 0x7f0000001000
                car -> B at 0x20
                It retains 16 B.
                """);
        assertThat(CommandResult.of("export", file, "--table", "holders").rows())
                .singleElement()
                .satisfies(holder ->
                        assertThat(holder.get("retainedBytes").asInt()).isEqualTo(32));
        assertThat(CommandResult.of("export", file)
                        .json()
                        .at("/spaces/0/streams/0/values")
                        .toString())
                .isEqualTo("[32,16]");
    }

    @Test
    void anObjectIsFollowedThroughAnyCopyingWithNoIdsAndTheRecordingGivesItBackExactly() throws Exception {
        var random = new Random(28);
        int count = 200;
        int[] targets = random.ints(count, 0, count).toArray();
        List<List<Integer>> places = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        for (int round = 0; round < 12; round++) {
            List<Integer> place = new ArrayList<>(
                    IntStream.range(1, count + 1).map(at -> at * 16).boxed().toList());
            Collections.shuffle(place, random);
            IntFunction<String> at = object -> Integer.toHexString(place.get(object % count));
            String heap = "r=" + at.apply(0)
                    + IntStream.range(0, count)
                            .mapToObj(object -> " | " + at.apply(object) + " car=" + at.apply(object + 1) + " cdr="
                                    + at.apply(targets[object]))
                            .collect(Collectors.joining());
            lines.addAll(List.of(line("GC end", heap), line("GC start", heap)));
            places.addAll(List.of(place, place));
        }
        Path recording = folder.resolve("run.heapspy");
        CommandResult.of("record", file(lines), "-o", recording);
        var read = new Collected();
        new FileSource(recording).run(read);

        assertThat(read.reports(Corruption.class)).isEmpty();
        assertThat(read.frames).hasSameSizeAs(lines);
        var first = (RuntimeHeap) read.frames.get(0).objects();
        for (int frame = 0; frame < lines.size(); frame++) {
            var heap = (RuntimeHeap) read.frames.get(frame).objects();
            for (int object = 0; object < count; object++) {
                int found =
                        heap.find(first.identity(first.startingAt(places.get(0).get(object))));
                assertThat(heap.address(found))
                        .isEqualTo((long) places.get(frame).get(object));
                assertThat(heap.pointer(heap.firstSlot(found) + 1))
                        .isEqualTo((long) places.get(frame).get(targets[object]));
            }
        }
    }

    @Test
    void aRecordingGrowsOnlyByWhatChanges() throws IOException {
        var random = new Random(28);
        String heap = IntStream.range(1, 5000)
                .mapToObj(object -> " | %x car=%x".formatted(16 * object, 16 * random.nextInt(1, 5000)))
                .collect(Collectors.joining());
        List<String> lines = IntStream.range(1, 22)
                .mapToObj(at -> line("Tick", "r=%x%s".formatted(16 * at, heap)))
                .toList();
        Path one = folder.resolve("one.heapspy");
        Path all = folder.resolve("all.heapspy");

        CommandResult.of("record", file(lines.subList(0, 1)), "-o", one);
        CommandResult.of("record", file(lines), "-o", all);

        assertThat(Files.size(one)).isGreaterThan(10_000);
        assertThat(Files.size(all) - Files.size(one)).isLessThan(20 * 150);
    }

    @Test
    void queryAndExportBothReadTheLastSafepointThatListsObjects() throws IOException {
        String file = file(List.of(line("Tick", "a=10 | 10"), "{\"event\":\"Tick\",\"spaces\":[]}"));

        assertThat(CommandResult.ofSuccess("export", file, "--table", "objects").rows())
                .hasSize(1);
        assertThat(CommandResult.ofSuccess("query", file, "--format", "jsonl", "--sql", "from objects")
                        .rows())
                .hasSize(1);
    }

    @Test
    void aHeapWhoseRootsAreMisspeltCannotPass() throws IOException {
        CommandResult checked =
                CommandResult.of("check", file(List.of(line("Tick", "a=99 | 10").replace("roots", "root"))));

        assertThat(checked.status()).isEqualTo(1);
        assertThat(checked.err()).contains("has \"root\" in place of \"roots\"");
    }

    @Test
    void outputThatEndsInACollectionIsAWarning() throws IOException {
        String file = file(List.of(line("GC start", "a=10 | 10")));

        assertThat(CommandResult.of("check", file, "--fail-on", "warning").out())
                .startsWith("warning crash: The output ends in the middle of a collection.");
    }

    @Test
    void aConditionCanWatchARootAFieldOrAnObject() throws IOException {
        String file = file(List.of(
                line("Tick", "a=10 | 10 #7 car=0"),
                line("Tick", "a=10 | 10 #7 car=10"),
                line("Tick", "a=20 | 20 #7 car=20")));

        assertThat(CommandResult.of(
                                "check",
                                file,
                                "--when",
                                "changes(root(\"a\"))",
                                "--when",
                                "changes(field(7, car))",
                                "--when",
                                "changes(object(8))")
                        .out()
                        .lines())
                .containsExactly(
                        "changes(root(\"a\")): holds at 1 safepoint, first at #2.",
                        "changes(field(7, car)): holds at 2 safepoints, first at #1.",
                        "cannot tell: changes(object(8)): the source never gives object(8).");
    }

    @Test
    void anUnknownFieldIsWarnedOfOnceAndAValueOf64BitsKeepsItsSafepoint() throws IOException {
        String spaces =
                "\"spaces\":[{\"name\":\"Heap\",\"streams\":[{\"name\":\"Used\",\"values\":[1,5000000000,18446744073709551615]}]}]";
        String line = line("Tick", "a=10 | 10", spaces, "\"rots\":1").replace("\"class\"", "\"klass\"");

        CommandResult exported = CommandResult.of("export", file(List.of(line, line, line)));

        assertThat(exported.rows())
                .hasSize(3)
                .allSatisfy(frame -> assertThat(
                                frame.at("/spaces/0/streams/0/values").toString())
                        .isEqualTo("[1,2147483647,2147483647]"));
        assertThat(exported.err().lines())
                .zipSatisfy(
                        List.of(
                                "Line 1 has \"klass\" in an object.",
                                "Line 1 has \"rots\" in a line.",
                                "the stream Used has values that need more than 32 bits"),
                        (warning, part) -> assertThat(warning).contains(part));
    }

    @Test
    void eventsThatFirstAppearLateHaveTheirOwnCountsAndMakeAPause() throws IOException {
        List<String> lines = new ArrayList<>(Collections.nCopies(1100, line("Tick", "a=0")));
        Stream.of("Minor start", "Minor end", "Minor start", "Minor end")
                .forEach(event -> lines.add(line(event, "a=0", "\"elapsedMs\":5")));
        lines.set(0, line("Tick", "a=0", "\"elapsedMs\":0"));
        String file = file(lines);
        String recording = folder.resolve("run.heapspy").toString();
        CommandResult.of("record", file, "-o", recording);

        for (String source : List.of(file, recording)) {
            JsonNode info = CommandResult.of("info", source, "--json").json();
            assertThat(info.get("events").toString()).isEqualTo("[\"Tick\",\"Minor start\",\"Minor end\"]");
            assertThat(info.at("/pauses/totalMs").asInt()).isEqualTo(10);
            assertThat(CommandResult.of("export", source)
                            .rows()
                            .get(1103)
                            .get("counts")
                            .toString())
                    .isEqualTo("[1100,2,2]");
        }
        assertThat(CommandResult.of("export", ServeTest.serve(file, 2000))
                        .rows()
                        .get(1103)
                        .get("event")
                        .asText())
                .isEqualTo("Minor end");
    }

    @Test
    void theManualsExampleIsSoundUntilItIsGivenItsBug() throws IOException {
        Programs.require("python3");
        String example = Programs.EXAMPLES.resolve("objects.py").toString();

        assertThat(CommandResult.of("check", file(List.of(Programs.output(new ProcessBuilder("python3", example)))))
                        .out())
                .isEqualTo("ok\n");
        assertThat(CommandResult.of(
                                "check", file(List.of(Programs.output(new ProcessBuilder("python3", example, "bug")))))
                        .out())
                .contains("At #17, field cdr of Pair at 0x11e0 points to Pair at 0x11c0, which is white.");
    }

    /** After an object's address come {@code field=ADDRESS}, {@code #id}, {@code >copy}, {@code ~weakField} or a colour. */
    public static String line(String event, String heap, String... more) {
        List<String> parts = List.of(heap.split(" \\| ", -1));
        ObjectNode line = JSON.createObjectNode().put("event", event);
        ObjectNode roots = line.putObject("roots");
        Stream.of(parts.get(0).split(" ")).filter(root -> !root.isEmpty()).forEach(root -> addPointer(root, roots));
        ArrayNode objects = line.putArray("objects");
        parts.stream().skip(1).forEach(object -> addObject(List.of(object.split(" ")), objects.addObject()));
        return line.toString()
                .replaceFirst("}$", Stream.of(more).map(","::concat).collect(Collectors.joining("", "", "}")));
    }

    private static void addObject(List<String> words, ObjectNode object) {
        ObjectNode fields = object.put("address", "0x" + words.get(0))
                .put("bytes", 16)
                .put("class", "Pair")
                .putObject("fields");
        for (String word : words.subList(1, words.size())) {
            String rest = word.substring(1);
            if (word.contains("=")) {
                addPointer(word, fields);
            } else if (word.matches("#\\d+")) {
                object.put("id", Integer.parseInt(rest));
            } else if (word.startsWith("#") || word.startsWith(">")) {
                object.put(word.startsWith("#") ? "id" : "forward", word.startsWith("#") ? rest : "0x" + rest);
            } else if (word.startsWith("~")) {
                object.putArray("weak").add(rest);
            } else {
                object.put("colour", word);
            }
        }
    }

    private static void addPointer(String text, ObjectNode owner) {
        String[] both = text.split("=", -1);
        owner.put(both[0], both[1].equals("0") ? null : "0x" + both[1]);
    }

    private String file(List<String> lines) throws IOException {
        return Files.write(Files.createTempFile(folder, "run", ".jsonl"), lines).toString();
    }
}
