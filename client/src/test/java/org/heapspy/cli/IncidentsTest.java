package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.heapspy.model.ObjectList.NONE;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.file.FileSource;
import org.heapspy.hotspot.live.JvmObjectsSource;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.collections.JavaCollections;
import org.heapspy.model.Omission;
import org.heapspy.model.Strength;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Collected;
import org.heapspy.testing.IncidentJvm;
import org.heapspy.testing.Jdks;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A frozen JVM and its dump give the same answers, but for what only the fields of a {@code java.lang.Class} lead to. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
@Tag("slow")
class IncidentsTest {
    private static final String CLASS = "java.lang.Class";

    /** The names and the reflection data of classes, and the JVM's own threads. */
    private static final long MOST_WITHOUT_PATH_IN_DUMP = 64 << 10;

    /** With the objects of the JDK's archived classes that are not loaded. */
    private static final long MOST_UNSEEN = 256 << 10;

    @TempDir
    Path folder;

    private Heap dump;
    private Heap frozen;

    private record Heap(JavaHeap java, HeapAnalysis analysis, JavaCollections collections) {
        static Heap of(Source source) throws SourceException {
            var java = (JavaHeap) Collected.from(source).last().objects();
            assertThat(java.omissions()).doesNotContain(Omission.UNREAD_OBJECTS, Omission.PARKED_STACKS);
            return new Heap(java, new HeapAnalysis(java), new JavaCollections(java));
        }

        IntStream objects() {
            return IntStream.range(0, java.graph().size());
        }

        String name(int object) {
            return java.classOf(object).name();
        }

        long address(int object) {
            return object == NONE ? 0 : java.graph().address(object);
        }

        long bytes(int object) {
            return java.graph().bytes(object);
        }

        Strength strength(int object) {
            return analysis.paths().strength(object);
        }

        long retained(int object) {
            return analysis.dominators().retainedBytes(object);
        }

        List<Long> entries(int object) {
            List<Long> addresses = new ArrayList<>();
            collections.forEach(object, (key, value) -> addresses.addAll(List.of(address(key), address(value))));
            return addresses;
        }

        /** Other loaders may have defined the class too, without initialising it. */
        int staticField(String name) {
            return java.classesNamed("Incidents")
                    .flatMapToInt(type -> java.statics(type).stream()
                            .filter(field -> field.name().equals(name))
                            .mapToInt(field -> java.graph().target(type.object(), field.reference())))
                    .filter(target -> target != NONE)
                    .findFirst()
                    .orElseThrow();
        }

        List<String> programClasses() {
            return java.classes().stream()
                    .map(JavaClass::name)
                    .filter(name -> name.startsWith("Incidents"))
                    .sorted()
                    .toList();
        }

        /** Marks an object and those on its path, which include all that retain it. */
        void markPath(int object, BitSet marks) {
            for (int at = object; at != NONE; at = analysis.paths().parent(at)) {
                marks.set(at);
            }
        }
    }

    static Stream<Arguments> stillIncidents() {
        return Stream.of(
                        "thread-locals",
                        "shared",
                        "finalizers",
                        "soft",
                        "class-value",
                        "virtual",
                        "loaders",
                        "waste",
                        "request",
                        "native",
                        "freed")
                .flatMap(mode -> (mode.equals("virtual") ? Stream.of(25) : Stream.of(17, 25))
                        .map(jdk -> Arguments.of(mode, jdk)));
    }

    @ParameterizedTest
    @MethodSource("stillIncidents")
    void eachObjectIsTheSameInAFrozenJvmAndInItsDump(String mode, int jdk) throws Exception {
        read(mode, jdk);
        noneOfTheDump("are missing from the frozen JVM", object -> twin(object) == NONE);
        IntPredicate reached = object -> dump.analysis.paths().hasPath(object);
        // A dump calls a filler an int[].
        noneOfTheDump(
                "differ in class",
                object -> !frozen.name(twin(object)).equals(dump.name(object))
                        && !frozen.name(twin(object)).contains("Filler"));
        noneOfTheDump("differ in size", object -> frozen.bytes(twin(object)) != dump.bytes(object));
        noneOfTheDump(
                "differ in strength", reached.and(object -> frozen.strength(twin(object)) != dump.strength(object)));
        noneOfTheDump(
                "differ in entries",
                reached.and(object ->
                        dump.collections.kindOf(dump.java.classOf(object)).isPresent()
                                && !frozen.entries(twin(object)).equals(dump.entries(object))));

        BitSet mayDiffer = mayRetainOtherwise();
        noneOfTheDump("differ in retained size", reached.and(object -> {
            long difference = Math.abs(frozen.retained(twin(object)) - dump.retained(object));
            // What a ClassValue holds is retained by a class, and has a root of its own in a dump.
            boolean hasClassValue =
                    mode.equals("class-value") && dump.java.name(object).equals("java.lang.String");
            return difference > (mayDiffer.get(object) ? MOST_UNSEEN : 0) && !hasClassValue;
        }));

        assertThat(dump.objects()
                        .filter(reached.negate())
                        .filter(object -> frozen.analysis.paths().hasPath(twin(object)))
                        .mapToLong(dump::bytes)
                        .sum())
                .isLessThan(MOST_WITHOUT_PATH_IN_DUMP);
        assertThat(frozen.analysis.totals().bytes(Strength.STRONG))
                .isCloseTo(dump.analysis.totals().bytes(Strength.STRONG), within(MOST_UNSEEN));
        assertThat(frozen.entries(frozen.staticField("PRODUCTS"))).hasSize(2 * 10_000);
    }

    @ParameterizedTest
    @CsvSource({"drip, 17", "drip, 25", "steady, 17", "steady, 25"})
    void theCacheOfAJvmThatKeepsWorkingIsTheSameInBoth(String mode, int jdk) throws Exception {
        // A freeze in the middle of a put finds a local variable that shares the entries, so nothing retains them
        // alone.
        for (int tries = 0; tries == 0 || (tries < 3 && !(retainsEntries(frozen) && retainsEntries(dump))); tries++) {
            read(mode, jdk);
        }
        int ours = frozen.staticField("PRODUCTS");
        int theirs = dump.staticField("PRODUCTS");
        assertThat(frozen.name(ours)).isEqualTo(dump.name(theirs));
        assertThat(frozen.strength(ours)).isEqualTo(dump.strength(theirs)).isEqualTo(Strength.STRONG);
        // Either may have caught the program between adding an entry and removing the eldest.
        assertThat(frozen.entries(ours).size() / 2)
                .isCloseTo(dump.entries(theirs).size() / 2, within(1));
        // And the smallest keys are shared with Integer's cache until they are replaced.
        assertThat(frozen.retained(ours)).isCloseTo(dump.retained(theirs), within(8192L));
    }

    private static boolean retainsEntries(Heap heap) {
        return heap.retained(heap.staticField("PRODUCTS")) > 1 << 20;
    }

    private void read(String mode, int jdk) throws IOException, SourceException {
        // A dump does not show the dead space that a collection may leave, and an object before it could seem larger.
        try (var jvm = new IncidentJvm(
                Jdks.of(jdk),
                folder,
                mode,
                "-XX:+UseSerialGC",
                "-XX:MarkSweepDeadRatio=0",
                "-XX:TieredStopAtLevel=1")) {
            if (mode.equals("request")) {
                eventually(() -> assertThat(jvm.errors()).contains("OutOfMemoryError"));
            }
            Path file = jvm.dump();
            frozen = Heap.of(new JvmObjectsSource(jvm.process.pid(), Duration.ofMinutes(1)));
            dump = Heap.of(new FileSource(file));
        }
        assertThat(frozen.programClasses()).isNotEmpty().containsAll(dump.programClasses());
    }

    /** The objects of the dump that may retain a class, or something that a reference which the dump lacks leads to. */
    private BitSet mayRetainOtherwise() {
        var aboveClasses = new BitSet();
        var found = new BitSet();
        frozen.objects().filter(frozen.analysis.paths()::hasPath).forEach(object -> {
            int inDump = twinInDump(object);
            boolean isClass = frozen.name(object).equals(CLASS);
            if (isClass) {
                frozen.markPath(object, aboveClasses);
            }
            if (isClass || inDump == NONE || !dump.analysis.paths().hasPath(inDump)) {
                IntStream targets = isClass
                        ? frozen.java.classOf(object).fields().stream()
                                .mapToInt(field -> frozen.java.reference(object, field.name()))
                        : IntStream.range(0, frozen.java.graph().references(object))
                                .map(reference -> frozen.java.graph().target(object, reference));
                targets.map(this::twinInDump)
                        .filter(target -> target != NONE)
                        .forEach(target -> dump.markPath(dump.analysis.paths().parent(target), found));
            }
        });
        aboveClasses.stream().map(this::twinInDump).filter(each -> each != NONE).forEach(found::set);
        return found;
    }

    private int twinInDump(int object) {
        return dump.java.graph().startingAt(frozen.address(object));
    }

    private int twin(int objectOfDump) {
        return frozen.java.graph().startingAt(dump.address(objectOfDump));
    }

    private void noneOfTheDump(String fault, IntPredicate faulty) {
        assertThat(dump.objects().filter(faulty).limit(20).mapToObj(this::describe))
                .as("objects that " + fault)
                .isEmpty();
    }

    private String describe(int object) {
        return describe(dump, object) + (twin(object) == NONE ? "" : ", but frozen " + describe(frozen, twin(object)));
    }

    private static String describe(Heap heap, int object) {
        return "%s %s of %d bytes, %s, retaining %d"
                .formatted(
                        heap.name(object),
                        heap.java.name(object),
                        heap.bytes(object),
                        heap.strength(object),
                        heap.retained(object));
    }
}
