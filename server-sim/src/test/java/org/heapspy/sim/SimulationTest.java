package org.heapspy.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.heapspy.model.Score;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.workload.WorkloadKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SimulationTest {
    @Provide
    Arbitrary<String> programs() {
        return Combinators.combine(
                        Arbitraries.of(WorkloadKind.class),
                        Arbitraries.longs(),
                        Arbitraries.integers().between(8, 48))
                .as((workload, seed, heap) ->
                        ",workload=" + SimSettings.nameOf(workload) + ",seed=" + seed + ",heap=" + heap + "k");
    }

    @Provide
    Arbitrary<String> simulations() {
        Arbitrary<String> collectors = Arbitraries.of(collectors());
        return Combinators.combine(collectors, programs()).as(String::concat);
    }

    private static List<String> collectors() {
        return Stream.concat(
                        ScenarioTest.collectors(),
                        Stream.of(
                                "refcount",
                                "deferred-refcount",
                                "generational,tenure=1,nursery=2k",
                                "generational,tenure=15,nursery=1536"))
                .map(name -> SimSettings.PREFIX + name)
                .toList();
    }

    /** Counting touches no reachable object but for its count, and the other collectors must agree with it. */
    @Property(seed = "3", tries = 30)
    void underEveryCollectorTheProgramSeesTheSameIntactObjects(@ForAll("programs") String program) {
        Map<Long, String> graphs = new HashMap<>();
        for (String collector : collectors()) {
            var trial = new CapturedRun(collector + program + ",step=phase", 4, (simulation, event) -> {
                if (event.equals(SimEvent.ALLOCATION)) {
                    String graph = graph(simulation.heap());
                    assertThat(graphs.computeIfAbsent(simulation.meter().allocatedBytes(), key -> graph))
                            .as(collector)
                            .isEqualTo(graph);
                }
            });
            assertThat(trial.at(SimEvent.LOST_OBJECT)).isEmpty();
            assertThat(trial.at(SimEvent.ALLOCATION)).hasSizeGreaterThan(11);
        }
        assertThat(graphs).as("safepoints fall at the same allocations").hasSizeLessThan(51);
    }

    @Property(seed = "4", tries = 120)
    void objectsNeverOverlapAndUsedIsLivePlusGarbage(@ForAll("simulations") String source) {
        var trial = new CapturedRun(source, 3, (simulation, event) -> {
            Heap heap = simulation.heap();
            long used = 0;
            for (Area area : simulation.collector().plan().areas()) {
                for (int object = heap.nextObject(area.start(), area.end()), next; object < area.end(); object = next) {
                    next = heap.nextObject(object + 1, area.end());
                    if (object + heap.sizeOf(object) > next) {
                        fail("the object at " + object + " runs into " + next);
                    }
                    used += heap.bytesOf(object);
                }
            }
            assertThat(used).isEqualTo(heap.usedBytes());
            assertThat(heap.reachability()
                            .liveObjects()
                            .mapToLong(heap::bytesOf)
                            .sum())
                    .isEqualTo(heap.reachability().liveBytes());
        });
        assertThat(trial.stops).allMatch(stop -> stop.caption().matches(".*\\d.*\\."));
    }

    @Property(seed = "5", tries = 120)
    void aFullStopTheWorldTraceLeavesNoGarbage(@ForAll("simulations") String source) {
        Assume.that(!source.matches("sim:(incremental|concurrent|lazy-sweep|deferred-refcount,workload).*"));
        var trial = new CapturedRun(source + ",step=collection", 8);
        for (int at = 1; at < trial.stops.size(); at++) {
            CapturedRun.Stop stop = trial.stops.get(at);
            boolean minor = trial.stops.get(at - 1).caption().matches(".*(minor|collection set).*")
                    || stop.caption().startsWith("Marking has freed");
            if (stop.event().equals(SimEvent.GC_END) && !minor) {
                assertThat(stop.garbage()).as(stop.caption()).isZero();
            }
        }
    }

    @Property(seed = "6", tries = 20)
    void aReferenceCountIsTheNumberOfReferences(@ForAll("programs") String program, @ForAll boolean trial) {
        new CapturedRun(
                "sim:" + (trial ? "trial-deletion" : "refcount,cycles=on") + ",step=phase" + program,
                5,
                (simulation, event) -> {
                    if (event.equals(SimEvent.ALLOCATION)) {
                        Heap heap = simulation.heap();
                        Area area = simulation.collector().plan().areas().get(0);
                        Map<Integer, Integer> references = new HashMap<>();
                        Map<Integer, Integer> counts = new HashMap<>();
                        IntStream.range(0, Heap.ROOTS)
                                .map(heap::root)
                                .filter(object -> object != Heap.NULL)
                                .forEach(object -> references.merge(object, 1, Integer::sum));
                        heap.forEachObject(area, object -> {
                            counts.put(object, heap.count(object));
                            heap.forEachReference(object, target -> references.merge(target, 1, Integer::sum));
                        });
                        assertThat(counts).isEqualTo(references);
                    }
                });
    }

    @ParameterizedTest
    @MethodSource("org.heapspy.sim.collector.CollectorKind#builtIn")
    void theEverydayWorkloadsNeverRunOutOfMemory(CollectorKind collector) {
        for (String program :
                List.of("mixed,heap=8k", "mixed,heap=100k", "mixed,heap=2m", "queue,heap=32k", "midlife,heap=32k")) {
            var trial = new CapturedRun(
                    "sim:" + SimSettings.nameOf(collector) + ",step=collection,workload=" + program, 25);
            assertThat(trial.at(SimEvent.OUT_OF_MEMORY)).as(program).isEmpty();
        }
    }

    @Test
    void eachStepSizeStopsWhereItSays() {
        String source = "sim:mark-sweep,heap=16k,step=";
        Map<String, CapturedRun> trials = Stream.of("object", "batch", "phase", "collection")
                .collect(Collectors.toMap(stepSize -> stepSize, stepSize -> new CapturedRun(source + stepSize, 2)));
        assertThat(collection(trials.get("collection"))).containsExactly(SimEvent.GC_START, SimEvent.GC_END);
        assertThat(collection(trials.get("phase")))
                .containsExactly(SimEvent.GC_START, SimEvent.ROOTS, SimEvent.MARK, SimEvent.SWEEP, SimEvent.GC_END);
        assertThat(collection(trials.get("batch"))).hasSizeBetween(25, 60);
        CapturedRun byObject = trials.get("object");
        long marked = byObject.stops.stream()
                .filter(stop ->
                        stop.score().collections() == 1 && stop.caption().startsWith("Marking"))
                .count();
        assertThat(byObject.at(SimEvent.MARK).get(0).caption()).contains(" " + marked + " objects");
        assertThat(trials.values().stream()
                        .map(trial -> trial.simulation.meter().score())
                        .distinct())
                .hasSize(1);
    }

    @Test
    void theScoreOfSemispaceIsItsSurvivors() {
        CapturedRun.Stop end =
                new CapturedRun("sim:semispace,heap=64k", 1).at(SimEvent.GC_END).get(0);
        long work = 2 * end.live() / Heap.WORD_BYTES;
        long allocated = end.score().allocatedBytes();
        assertThat(end.score())
                .isEqualTo(new Score(allocated, 1, end.live(), end.live(), work, work, allocated + end.live()));
    }

    private static List<SimEvent> collection(CapturedRun trial) {
        List<SimEvent> events =
                trial.stops.stream().map(CapturedRun.Stop::event).toList();
        return events.subList(events.indexOf(SimEvent.GC_START), events.indexOf(SimEvent.GC_END) + 1);
    }

    /** The reachable objects and their references, by identity and so apart from where they lie. */
    private static String graph(Heap heap) {
        var text = new StringBuilder();
        Set<Integer> seen = new HashSet<>();
        Deque<Integer> pending = new ArrayDeque<>();
        IntStream.range(0, Heap.ROOTS).map(heap::root).forEach(pending::add);
        while (!pending.isEmpty()) {
            int object = heap.current(pending.remove());
            text.append(object == Heap.NULL ? 0 : heap.identity(object)).append(' ');
            if (object != Heap.NULL && seen.add(object)) {
                text.append(heap.sizeOf(object)).append(':');
                assertThat(hasItsFiller(heap, object)).isTrue();
                IntStream.range(0, heap.slots(object)).forEach(slot -> pending.add(heap.reference(object, slot)));
            }
        }
        return text.toString();
    }

    /** The filler follows the references and their intended targets, so it can be read as further slots. */
    private static boolean hasItsFiller(Heap heap, int object) {
        return heap.isObject(object)
                && IntStream.range(2 * heap.slots(object), heap.sizeOf(object) - Heap.HEADER_WORDS)
                        .allMatch(word -> heap.reference(object, word) == ~heap.identity(object));
    }
}
