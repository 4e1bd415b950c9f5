package org.heapspy.hprof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;
import static org.heapspy.model.ObjectList.NONE;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.file.Fixtures;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.collections.JavaCollections;
import org.heapspy.javaheap.collections.Kind;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares what is read from a dump of {@code programs/CollectionSamples.java} with what that program put beside it. */
@Tag("slow")
class JavaCollectionsTest {
    private static final String PROGRAM = "CollectionSamples";
    private static final String NODE_CLASSES =
            "java\\.(util|lang)\\.(concurrent\\.)?\\w+(Map|List|Queue|Deque|table|Local)\\$(Transfer\\w+\\$|ThreadLocalMap\\$)?"
                    + "(\\w*Node|Entry|TreeBin|\\w*Index|CounterCell|ThreadLocalMap)(\\[])?";

    private record Entry(int key, int value) {}

    @TempDir
    Path folder;

    private JavaHeap heap;
    private JavaCollections collections;
    private final Map<String, Integer> samples = new LinkedHashMap<>();

    static Set<Integer> features() throws IOException {
        return Jdks.all().keySet();
    }

    @ParameterizedTest
    @MethodSource("features")
    void everyCollectionGivesWhatItsProgramPutInIt(int feature) throws Exception {
        heap = dumpOn(feature);
        collections = new JavaCollections(heap);
        IntStream.range(0, heap.graph().size())
                .filter(object -> heap.classOf(object).name().equals(PROGRAM + "$Sample"))
                .forEach(sample -> samples.put(text(sample, "name"), sample));

        assertThat(samples).hasSizeGreaterThan(150);
        assertSoftly(softly -> samples.forEach((name, sample) -> softly.check(() -> entriesAreRight(name, sample))));
        aResizeIsUnderWay();
        backingArraysAreFoundThroughWrappers();
        nodesAreInternalAndNameTheirContents();
        otherClassesAreNoCollections();
    }

    private void entriesAreRight(String name, int sample) {
        int collection = heap.reference(sample, "collection");
        int keys = heap.reference(sample, "keys");
        int values = heap.reference(sample, "values");
        List<Entry> expected = IntStream.range(0, heap.length(keys))
                .mapToObj(at -> new Entry(heap.element(keys, at), heap.element(values, at)))
                .toList();
        List<Entry> found = firstOf(collection, Integer.MAX_VALUE);

        assertThat(collections.kindOf(heap.classOf(collection))).as(name).contains(Kind.valueOf(text(sample, "kind")));
        assertThat(heap.primitive(sample, "size")).as(name).hasValue(collections.size(collection));
        if (heap.primitive(sample, "ordered").orElseThrow() != 0) {
            assertThat(found).as(name).isEqualTo(expected);
        } else {
            assertThat(found).as(name).containsExactlyInAnyOrderElementsOf(expected);
        }
        for (int most = 1; most < Math.min(found.size(), 12); most++) {
            assertThat(firstOf(collection, most)).as("%s, stopped", name).isEqualTo(found.subList(0, most));
        }
    }

    private void aResizeIsUnderWay() {
        int table = collections.backingArray(named("resizing"));
        assertThat(IntStream.range(0, heap.length(table))
                        .map(at -> heap.element(table, at))
                        .filter(node -> node != NONE)
                        .mapToObj(node -> heap.classOf(node).name().replaceAll(".*\\$", "")))
                .contains("Node", "ForwardingNode", "ReservationNode");
    }

    private void backingArraysAreFoundThroughWrappers() {
        assertThat(Stream.of("roomy list", "roomy set", "wrapped roomy set", "deeply wrapped"))
                .map(name -> heap.length(collections.backingArray(named(name))))
                .containsExactly(100, 64, 64, 7);
        assertThat(Stream.of("ring", "tree with cycles", "wraps itself", "list over bytes"))
                .map(name -> collections.backingArray(named(name)))
                .containsOnly(NONE);
    }

    private void nodesAreInternalAndNameTheirContents() {
        assertThat(heap.classes())
                .filteredOn(type -> type.name().matches(NODE_CLASSES))
                .hasSizeGreaterThan(25)
                .filteredOn(type -> !collections.isInternal(type))
                .map(JavaClass::name)
                .isEmpty();
    }

    private void otherClassesAreNoCollections() {
        assertThat(Stream.of("java.lang.Object[]", "java.lang.String", PROGRAM + "$ForeignList"))
                .map(this::classNamed)
                .noneMatch(collections::isInternal)
                .allMatch(type -> collections.kindOf(type).isEmpty());
        assertThat(collections.isInternal(classNamed("java.util.HashMap"))).isFalse();
    }

    private List<Entry> firstOf(int collection, int most) {
        List<Entry> entries = new ArrayList<>();
        collections.forEach(collection, (key, value) -> entries.add(new Entry(key, value)) && entries.size() < most);
        return entries;
    }

    private JavaClass classNamed(String name) {
        return heap.classesNamed(name).findFirst().orElseThrow();
    }

    private int named(String name) {
        return heap.reference(samples.get(name), "collection");
    }

    private String text(int sample, String field) {
        return heap.text(heap.reference(sample, field), JavaHeap.LONGEST_TEXT).orElseThrow();
    }

    private JavaHeap dumpOn(int feature) throws Exception {
        Jdks.compile(PROGRAM, folder);
        List<String> line =
                new ArrayList<>(List.of(Jdks.of(feature).resolve("bin/java").toString(), "-Xmx64m"));
        line.addAll(Jdks.QUICK_START);
        if (feature > 8) {
            Stream.of("lang", "util", "util.concurrent", "util.concurrent.atomic")
                    .forEach(name -> line.add("--add-opens=java.base/java." + name + "=ALL-UNNAMED"));
        }
        line.addAll(List.of("-cp", ".", PROGRAM, "samples.hprof"));
        Programs.Result result = Programs.run(new ProcessBuilder(line).directory(folder.toFile()));
        assertThat(result.status()).as(result.output()).isZero();
        return (JavaHeap) Fixtures.read(folder.resolve("samples.hprof")).last().objects();
    }
}
