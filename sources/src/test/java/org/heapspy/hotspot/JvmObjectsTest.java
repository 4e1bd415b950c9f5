package org.heapspy.hotspot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.heapspy.testing.Waiting.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.compose.ClassNames;
import org.heapspy.compose.MainClasses;
import org.heapspy.file.Fixtures;
import org.heapspy.hotspot.live.Sampling;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Frame;
import org.heapspy.model.GcHeader;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Omission;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Root;
import org.heapspy.model.Sighting;
import org.heapspy.model.Space;
import org.heapspy.model.Strength;
import org.heapspy.model.Survival;
import org.heapspy.model.Vm;
import org.heapspy.source.FrozenHeap;
import org.heapspy.testing.GuestJvm;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Planted;
import org.heapspy.testing.PlantedJvm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@EnabledOnOs(OS.LINUX)
@Tag("slow")
class JvmObjectsTest {
    private static final Pattern ROW = Pattern.compile("(?m)^ *\\d+: +(\\d+) +(\\d+) +(\\S+)");

    /**
     * Classes whose counts vary: jcmd and the compiler allocate them, and the JVM's heap walk fills its buffers with
     * them.
     */
    private static final Pattern UNSTEADY =
            Pattern.compile("(byte|int)\\[]|java.lang.(String|Object|Class)(\\[])?|.*Filler.*|<class not loaded>");

    @TempDir
    Path folder;

    static Stream<Arguments> jvms() throws IOException {
        List<Arguments> jvms = new ArrayList<>();
        List<String> layouts = List.of(
                "-XX:-UseCompressedOops",
                "-XX:TieredStopAtLevel=1",
                "-XX:ObjectAlignmentInBytes=16 -XX:HeapBaseMinAddress=128g");
        int turn = 0;
        for (Map.Entry<Integer, Path> jdk : Jdks.all().entrySet()) {
            for (String collector : jdk.getKey() < 17 ? List.<String>of() : List.of("G1", "Parallel", "Serial")) {
                String options = "-Xmn12m -XX:+Use" + collector + "GC ";
                jvms.add(Arguments.of(
                        jdk.getValue(),
                        options + (turn % 2 == 0 ? "-Dplain" : layouts.get(turn / 2 % layouts.size()))));
                turn++;
                if (jdk.getKey() >= 25) {
                    jvms.add(Arguments.of(
                            jdk.getValue(),
                            options + "-XX:+UseCompactObjectHeaders"
                                    + (collector.equals("Serial") ? " " + layouts.get(0) : "")));
                }
            }
        }
        return jvms.stream();
    }

    @ParameterizedTest
    @MethodSource("jvms")
    void objectsAgreeWithTheHistogramAndTilesWithTheLogAndTicketsAreFollowed(Path jdk, String options)
            throws Exception {
        try (var jvm = new PlantedJvm(jdk, folder, options);
                var watched = new SampledJvm(jvm.process, Sampling.only(30))) {
            JavaHeap idle = countsAgreeWithTheHistogram(jvm, watched);
            referencesAndValuesAreRight(idle);
            assertThat(SampledJvm.instances(idle, "Cover").boxed()).hasSize(1).noneMatch(reachedIn(idle)::get);
            jvm.tell("churn");
            watched.pause();
            Set<Sighting.Fate> fates = followTickets(watched, 20);
            assertThat(fates).contains(Sighting.Fate.MOVED).doesNotContain(Sighting.Fate.LOST_WHILE_RUNNING);
            tilesAgreeWithTheLog(jvm, watched);
            assertThat(watched.seen.warnings).isEmpty();
        }
    }

    static List<Path> jdks() throws IOException {
        return GuestJvm.jdks();
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void shenandoahIsWalkedBetweenCycles(Path jdk) throws Exception {
        try (var jvm = new PlantedJvm(jdk, folder, "-XX:+UseShenandoahGC");
                var watched = new SampledJvm(jvm.process, Sampling.only(30))) {
            referencesAndValuesAreRight(countsAgreeWithTheHistogram(jvm, watched));
        }
    }

    @Test
    void deadObjectsOfUnloadedClassesHideNoLiveOne() throws Exception {
        try (var jvm = new PlantedJvm(
                        Jdks.OURS, folder, "-XX:+UseG1GC -XX:+ExplicitGCInvokesConcurrent -XX:MaxTenuringThreshold=0");
                var watched = new SampledJvm(jvm.process, Sampling.only(30))) {
            jvm.tell("unload");
            JavaHeap heap = SampledJvm.objectsOf(watched.pause());
            assertThat(SampledJvm.instances(heap, "Marker")).hasSize(Planted.MARKERS);
            assertThat(SampledJvm.instances(heap, "Plugin")).isEmpty();
        }
    }

    @Test
    void aFullCollectionAndAFreeRunLoseTheTrail() throws Exception {
        try (var jvm = new PlantedJvm(Jdks.OURS, folder, "-XX:+UseSerialGC");
                var watched = new SampledJvm(jvm.process, Sampling.FOR_WINDOW)) {
            followAMarker(watched.pause());
            jvm.process.outputWriter(UTF_8).append("collect\n").flush();
            watched.stepToCollection();
            assertThat(watched.lastSighting().fate()).isEqualTo(Sighting.Fate.STAYED);
            Thread.sleep(1500);
            FrozenHeap after = watched.step();
            assertThat(watched.lastSighting().fate()).isEqualTo(Sighting.Fate.LOST_IN_FULL_COLLECTION);
            assertThat(after.survival(share -> {})).isEmpty();
            assertThat(watched.lastCollection().pauses().get(0).micros())
                    .as("a pause without our freeze")
                    .isLessThan(1_500_000);

            followAMarker(after);
            watched.control.resume();
            eventually(() -> assertThat(jvm.jcmd("VM.log", "list")).doesNotContain("gate-"));
            jvm.jcmd("GC.run");
            watched.pause();
            assertThat(watched.lastSighting().fate()).isEqualTo(Sighting.Fate.LOST_WHILE_RUNNING);
        }
    }

    private static void followAMarker(FrozenHeap frozen) throws IOException {
        JavaHeap heap = SampledJvm.objectsOf(frozen);
        frozen.follow(heap.graph()
                .address(SampledJvm.instances(heap, "Marker").findFirst().orElseThrow()));
    }

    /** Leaves the JVM running. */
    private static JavaHeap countsAgreeWithTheHistogram(PlantedJvm jvm, SampledJvm watched) throws IOException {
        jvm.tell("collect");
        List<String> pauses = pausesOf(jvm);
        JavaHeap heap = SampledJvm.objectsOf(watched.pause());
        assertThat(pausesOf(jvm)).isNotEmpty().isEqualTo(pauses);
        watched.control.resume();
        Map<String, List<Long>> theirs = ROW.matcher(jvm.jcmd("GC.class_histogram", "-all"))
                .results()
                .collect(Collectors.toMap(
                        row -> ClassNames.source(row.group(3)),
                        row -> List.of(Long.valueOf(row.group(1)), Long.valueOf(row.group(2)))));
        Map<String, List<Long>> ours = new MainClasses(heap.graph())
                .rows().stream()
                        .collect(Collectors.toMap(Report.ClassRow::name, row -> List.of(row.instances(), row.bytes())));
        assertThat(heap.omissions()).doesNotContain(Omission.UNREAD_OBJECTS);
        assertThat(ours.get(Planted.class.getName() + "$Marker").get(0)).isEqualTo(Planted.MARKERS);
        theirs.keySet().removeIf(UNSTEADY.asMatchPredicate());
        assertThat(theirs.keySet().stream().filter(name -> name.contains("Planted") || name.contains("StackChunk")))
                .allSatisfy(name -> assertThat(ours.get(name)).as(name).isEqualTo(theirs.get(name)));
        // The JVM's own threads tidy up after a collection, and Shenandoah counts no garbage.
        assertThat(theirs.keySet().stream().filter(name -> !theirs.get(name).equals(ours.get(name))))
                .hasSizeLessThan(theirs.size()
                        / (watched.seen.run.traits().vm().collector() == Vm.Collector.SHENANDOAH ? 2 : 10));
        return heap;
    }

    /** Without Shenandoah's table of statistics, which names pauses too and comes a moment after its cycle. */
    private static List<String> pausesOf(PlantedJvm jvm) throws IOException {
        return Files.readString(jvm.log)
                .lines()
                .filter(line -> line.contains("Pause") && !line.contains("gc,stats"))
                .toList();
    }

    private static void referencesAndValuesAreRight(JavaHeap heap) {
        BitSet reached = reachedIn(heap);
        for (String held : List.of("Marker", "Local", "Dream")) {
            assertThat(SampledJvm.instances(heap, held).boxed())
                    .as(held)
                    .isNotEmpty()
                    .allMatch(reached::get);
        }

        assertThat(heap.graph().roots())
                .filteredOn(root -> heap.graph()
                        .className(heap.graph().classOf(root.object()))
                        .endsWith("$Local"))
                .extracting(Root::kind, Root::name)
                .contains(tuple(Root.Kind.LOCAL_VARIABLE, "main"));
        int marker = SampledJvm.instances(heap, "Marker").findFirst().orElseThrow();
        assertThat(heap.graph().referenceName(marker, 0)).isEqualTo("text");
        assertThat(heap.text(heap.reference(marker, "text"), 100)).contains("m€" + idOf(heap, marker));
    }

    private static BitSet reachedIn(JavaHeap heap) {
        var reached = new BitSet();
        Deque<Integer> open =
                heap.graph().roots().stream().map(Root::object).collect(Collectors.toCollection(ArrayDeque::new));
        while (!open.isEmpty()) {
            int object = open.pop();
            if (object != ObjectGraph.NONE && !reached.get(object)) {
                reached.set(object);
                IntStream.range(0, heap.graph().references(object))
                        .filter(reference -> heap.graph().strength(object, reference) == Strength.STRONG)
                        .forEach(reference -> open.push(heap.graph().target(object, reference)));
            }
        }
        return reached;
    }

    /** Each is followed until it dies or is old, and its fate is checked against the ids of all tickets in the heap. */
    private static Set<Sighting.Fate> followTickets(SampledJvm watched, int collections) throws IOException {
        Set<Sighting.Fate> fates = EnumSet.noneOf(Sighting.Fate.class);
        var random = new Random(1);
        long id = -1;
        for (int collection = 0; collection < collections; collection++) {
            FrozenHeap start = watched.stepToCollection();
            JavaHeap before = SampledJvm.objectsOf(start);
            assertThat(before.omissions()).doesNotContain(Omission.UNREAD_OBJECTS);
            Map<Long, Integer> tickets = ticketsIn(before);
            if (id < 0) {
                List<Long> young = tickets.keySet().stream()
                        .filter(each -> isYoung(before, tickets.get(each)))
                        .toList();
                id = young.get(random.nextInt(young.size()));
                start.follow(before.graph().address(tickets.get(id)));
            }
            assertThat(watched.lastSighting().address())
                    .isEqualTo(before.graph().address(tickets.get(id)));
            GcHeader was = before.header(tickets.get(id));

            FrozenHeap end = watched.step();
            Frame frame = end.copy(share -> {}).frame();
            JavaHeap after = (JavaHeap) frame.objects();
            Map<Long, Integer> left = ticketsIn(after);
            assertThat(before.graph()
                            .instancesOf(type -> before.graph().className(type).contains("Filler"))
                            .map(before.graph()::references)
                            .sum())
                    .as("references in dead space")
                    .isZero();
            Sighting seen = watched.lastSighting();
            fates.add(seen.fate());
            assertThat(seen.safepoint()).isEqualTo(end.safepoint());
            if (seen.isThere()) {
                assertThat(after.graph().address(left.get(id))).isEqualTo(seen.address());
                assertThat(idAt((JavaHeap) end.withObjectsAround(seen.address()).objects(), seen.address()))
                        .isEqualTo(id);
                if (seen.fate() == Sighting.Fate.MOVED && isYoung(after, left.get(id))) {
                    assertThat(after.header(left.get(id)).age()).isEqualTo(was.age() + 1);
                }
            } else if (seen.fate() == Sighting.Fate.DIED) {
                assertThat(left).doesNotContainKey(id);
            }
            end.survival(share -> {})
                    .filter(survival -> survival.unknownBytes() == 0)
                    .ifPresent(survival -> {
                        Survival.ClassRow row = survival.classes().stream()
                                .filter(each -> each.name().endsWith("$Ticket"))
                                .findFirst()
                                .orElseThrow();
                        assertThat(row.of(Survival.Outcome.DIED).objects()).isEqualTo(tickets.size() - left.size());
                        assertThat(row.of(Survival.Outcome.PROMOTED).objects())
                                .isEqualTo(left.keySet().stream()
                                        .filter(each ->
                                                isYoung(before, tickets.get(each)) && !isYoung(after, left.get(each)))
                                        .count());
                        assertThat(survival.moves().stream()
                                        .mapToLong(Survival.Move::bytes)
                                        .sum())
                                .isEqualTo(survival.bytes(Survival.Outcome.SURVIVED)
                                        + survival.bytes(Survival.Outcome.PROMOTED));
                    });
            id = seen.isThere() && isYoung(after, left.get(id)) ? id : -1;
        }
        return fates;
    }

    private static void tilesAgreeWithTheLog(PlantedJvm jvm, SampledJvm watched) throws Exception {
        Frame before = watched.stepToCollection().copy(share -> {}).frame();
        watched.step();
        long gcId = watched.seen.last().readings().gcId();
        Frame logged = Fixtures.read(jvm.log).frames.stream()
                .filter(frame ->
                        frame.readings().gcId() == gcId && frame.readings().phase() == Readings.Phase.BEFORE)
                .reduce((earlier, later) -> later)
                .orElseThrow();
        assertThat(before.spaces()).hasSameSizeAs(logged.spaces());
        for (Space space : before.spaces()) {
            Space theirs = logged.space(space.id()).orElseThrow();
            if (before.spaces().size() == 1) {
                assertThat(Stream.of("Type", "Used"))
                        .allSatisfy(stream -> assertThat(
                                        Fixtures.stream(space, stream).values())
                                .isEqualTo(Fixtures.stream(theirs, stream).values()));
            } else {
                // The log has the space's use in whole per cent, or in kilobytes.
                long[] summary = Fixtures.stream(space, "Used").summary();
                assertThat(summary[0])
                        .isCloseTo(Fixtures.stream(theirs, "Used").summary()[0], within(1024 + summary[1] / 100));
            }
        }
        if (before.spaces().size() > 1) {
            ObjectGraph old = before.objects().graph();
            assertThat(Fixtures.stream(before.spaces().get(3), "Dirty cards").summary()[0])
                    .as("cards of the old array that takes new tickets")
                    .isBetween(1L, old.extents().get(0).bytes() / 512 / 2);
        }
    }

    private static Map<Long, Integer> ticketsIn(JavaHeap heap) {
        return SampledJvm.instances(heap, "Ticket")
                .boxed()
                .collect(Collectors.toMap(object -> idOf(heap, object), object -> object));
    }

    private static boolean isYoung(JavaHeap heap, int object) {
        return heap.header(object).generation() != GcHeader.Generation.OLD;
    }

    private static long idAt(JavaHeap heap, long address) {
        return idOf(heap, heap.graph().at(address));
    }

    private static long idOf(JavaHeap heap, int object) {
        return heap.primitive(object, "id").orElseThrow();
    }
}
