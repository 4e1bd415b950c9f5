package org.heapspy.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Frame;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.script.ScriptException;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Collected;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each lesson shows what it claims to, and its fixed version does not have the problem. */
class LessonTest {
    private static CapturedRun leftSide(String lesson) {
        return new CapturedRun(Lesson.named(lesson).atScale().get(0).text(), 6);
    }

    private static CapturedRun fixedSide(String lesson) {
        var trial = new CapturedRun(Lesson.named(lesson).atScale().get(1).text(), 20);
        assertThat(trial.last().event()).isNotIn(SimEvent.OUT_OF_MEMORY, SimEvent.LOST_OBJECT);
        return trial;
    }

    @ParameterizedTest
    @MethodSource("org.heapspy.sim.Lesson#all")
    void itStartsOnAtMostADozenObjectsAndWhatItExpectsHolds(Lesson lesson) throws SourceException {
        Map<String, String> endings = Map.of(
                "lost-object",
                "Lost object",
                "generational-barrier",
                "Lost object",
                "fragmentation",
                "Out of memory",
                "lost-write",
                "Lost object");
        for (SimSettings side : lesson.sides()) {
            Collected run = Collected.from(new SimSource(side, false));

            assertThat(run.frames.get(0).objects().graph().size()).isBetween(5, 13);
            if (side.equals(lesson.sides().get(0)) && endings.containsKey(lesson.name())) {
                assertThat(run.run.nameOf(run.last())).isEqualTo(endings.get(lesson.name()));
            } else {
                assertThat(run.run.nameOf(run.last()))
                        .as(run.last().narration().caption())
                        .isIn("Statement", "GC end");
            }
        }
    }

    @Test
    void aLessonPastedWithNonBreakingSpacesIsTheSame() throws Exception {
        Lesson plain = Lesson.named("leaked-cycles");
        Lesson pasted = new LessonParser("x").parse(plain.text().replace(' ', '\u00a0'));

        assertThat(pasted.title()).isEqualTo(plain.title());
        assertThat(Collected.from(new SimSource(pasted.sides().get(0), false)).frames)
                .extracting(Frame::narration)
                .isEqualTo(Collected.from(new SimSource(plain.sides().get(0), false)).frames.stream()
                        .map(Frame::narration)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"lost-object", "generational-barrier", "lost-write"})
    void atScaleTheFaultShowsSoonAndItsFixDoesNot(String name) {
        assertThat(leftSide(name).last().event()).isEqualTo(SimEvent.LOST_OBJECT);
        fixedSide(name);
    }

    @Test
    void aWriteThatIsCalledDirectLightsTheLineOfTheWrite() throws SourceException {
        List<Frame> frames =
                Collected.from(new SimSource(Lesson.named("brooks").sides().get(1), false)).frames;

        assertThat(frames)
                .filteredOn(frame -> frame.narration().caption().contains("writes directly"))
                .map(frame -> frame.objects().collector().orElseThrow())
                .map(state -> state.code().get(state.codeLine()))
                .containsExactly("write(o, field, new):");
    }

    @Test
    void twoWorkersShortenThePause() {
        String lesson = "parallel-marking";

        assertThat(fixedSide(lesson).at(SimEvent.MARK).get(0).score().latestPause() * 8)
                .isLessThan(leftSide(lesson).at(SimEvent.MARK).get(0).score().latestPause() * 5);
    }

    @Test
    void aLessonCanNameNoFile() {
        assertThatThrownBy(() -> new LessonParser("x").parse("title X\nrun Evil.java"))
                .isInstanceOfSatisfying(
                        ScriptException.class, fault -> assertThat(fault.line()).isEqualTo(2))
                .hasMessageContaining("cannot name a file");
    }

    @Test
    void aWorkloadsLessonSpeaksAndAsksAtItsEvents() throws Exception {
        Lesson lesson = new LessonParser("x")
                .parse("run mark-sweep,heap=8k,step=collection\nat gc-start 2 predict \"Who lives?\"");

        List<Frame> frames = Collected.first(10, new SimSource(lesson.sides().get(0), false)).frames.stream()
                .filter(frame -> frame.objects().collector().orElseThrow().prompt() != CollectorState.Prompt.NONE)
                .toList();

        assertThat(frames)
                .extracting(frame ->
                        frame.readings().gcId() + " " + frame.readings().phase())
                .containsExactly("1 BEFORE", "1 AFTER");
        assertThat(frames.get(0).narration().caption()).startsWith("Who lives? ");
    }

    @Test
    void markSweepMovesNothingAndLeavesHoles() {
        CapturedRun.Stop end = leftSide("mark-sweep").at(SimEvent.GC_END).get(0);
        assertThat(end.score().movedBytes()).isZero();
        assertThat(end.caption()).containsPattern("free in \\d+ holes");
    }

    @Test
    void markCompactLeavesTheSurvivorsTogetherInTheirOldOrder() {
        CapturedRun trial =
                new CapturedRun(Lesson.named("mark-compact").atScale().get(0).text(), 3, (simulation, event) -> {
                    Heap heap = simulation.heap();
                    if (event.equals(SimEvent.GC_END)) {
                        assertThat(heap.reachability()
                                        .liveObjects()
                                        .map(heap::identity)
                                        .toArray())
                                .isSorted();
                        int last = heap.reachability().liveObjects().max().orElseThrow();
                        assertThat(Heap.bytesIn(last + heap.sizeOf(last) - Heap.BASE))
                                .isEqualTo(heap.usedBytes());
                    }
                });
        assertThat(trial.last().score().movedBytes()).isPositive();
    }

    @Test
    void inSemispaceTheGreyCopiesFollowTheBlack() {
        Set<String> patterns = new HashSet<>();
        new CapturedRun(Lesson.named("semispace").atScale().get(0).text(), 2, (simulation, event) -> {
            Heap heap = simulation.heap();
            patterns.add(heap.reachability()
                    .liveObjects()
                    .filter(heap::isMarked)
                    .mapToObj(object -> heap.colour(object).name().substring(0, 1))
                    .collect(Collectors.joining()));
        });
        assertThat(patterns).allMatch(pattern -> pattern.matches("B*G*")).anyMatch(pattern -> pattern.contains("BG"));
    }

    @Test
    void countingNeverCollectsAndNeverHoldsGarbageWhileTheProgramRuns() {
        CapturedRun trial = leftSide("refcount");
        assertThat(trial.at(SimEvent.ALLOCATION)).isNotEmpty().allMatch(stop -> stop.garbage() == 0);
        assertThat(trial.last().score().collections()).isZero();
    }

    @Test
    void anObjectIsPromotedAtItsTenuringAgeAndMostDieBefore() {
        Set<Integer> youngAges = new HashSet<>();
        CapturedRun trial =
                new CapturedRun(Lesson.named("generational").atScale().get(0).text(), 6, (simulation, event) -> {
                    if (event.equals(SimEvent.GC_END)) {
                        simulation
                                .heap()
                                .forEachObject(
                                        simulation.collector().plan().areas().get(1),
                                        object ->
                                                youngAges.add(simulation.heap().age(object)));
                    }
                });
        assertThat(youngAges).containsExactlyInAnyOrder(1, 2);
        assertThat(trial.at(SimEvent.CARDS)).anyMatch(stop -> !stop.caption().contains(" 0 dirty"));
    }

    @Test
    void incrementalPausesAreShorterThanThoseOfMarkSweep() {
        assertThat(leftSide("incremental").last().score().longestPause() * 4)
                .isPositive()
                .isLessThan(leftSide("mark-sweep").last().score().longestPause());
    }

    @Test
    void immixRecyclesBlocksAndEvacuatesSomeObjects() {
        CapturedRun trial = leftSide("immix");
        assertThat(trial.at(SimEvent.GC_END).get(0).caption()).containsPattern("[1-9]\\d* recyclable");
        assertThat(trial.last().score().movedBytes())
                .isBetween(1L, trial.last().score().tracedBytes() / 2);
    }

    @Test
    void fragmentationEndsARunWhoseHeapIsMostlyFree() {
        CapturedRun.Stop end = leftSide("fragmentation").last();
        assertThat(end.event()).isEqualTo(SimEvent.OUT_OF_MEMORY);
        assertThat(end.live() + end.garbage()).isLessThan(16 * 1024 / 3);
        assertThat(end.caption()).contains("holes, the largest of");
        fixedSide("fragmentation");
    }

    @ParameterizedTest
    @ValueSource(strings = {"leaked-cycles", "trial-deletion"})
    void deadCyclesFillTheHeapUnlessACollectorLooksForThem(String name) {
        CapturedRun.Stop end = leftSide(name).last();

        assertThat(end.event()).isEqualTo(SimEvent.OUT_OF_MEMORY);
        assertThat(end.garbage()).isGreaterThan(3 * end.live());
        assertThat(fixedSide(name).at(SimEvent.GC_END)).isNotEmpty().allMatch(stop -> stop.garbage() == 0);
    }

    @Test
    void deadOldNodesGetDeadYoungOnesPromoted() {
        assertThat(leftSide("nepotism").at(SimEvent.GC_END).get(1).caption())
                .contains("was dead, but held by dead old objects");
        assertThat(fixedSide("nepotism").at(SimEvent.GC_END)).isNotEmpty().allMatch(stop -> stop.garbage() == 0);
    }

    @Test
    void promotingTooSoonFillsMatureWithGarbage() {
        CapturedRun trial = leftSide("premature-promotion");
        assertThat(trial.at(SimEvent.MARK)).as("full collections").isNotEmpty();
        assertThat(trial.stops).anyMatch(stop -> stop.matureGarbage() > 100_000);
        assertThat(fixedSide("premature-promotion").stops).allMatch(stop -> stop.matureGarbage() == 0);
    }

    @Test
    void garbageFloatsThroughAnIncrementalTrace() {
        Map<Boolean, Long> floating = new HashMap<>();
        for (String source : Lesson.named("floating-garbage").atScale().stream()
                .map(SimSettings::text)
                .toList()) {
            new CapturedRun(source, 3, (simulation, event) -> {
                Heap heap = simulation.heap();
                if (event.equals(SimEvent.MARK)) {
                    heap.forEachObject(
                            simulation.collector().plan().areas().get(0),
                            object -> floating.merge(
                                    source.contains("incremental"),
                                    heap.isMarked(object)
                                                    && !heap.reachability().isLive(object)
                                            ? 1L
                                            : 0,
                                    Long::sum));
                }
            });
        }
        assertThat(floating.get(true)).isGreaterThan(100);
        assertThat(floating.get(false)).isZero();
    }

    @Test
    void withoutTheBarrierAnObjectIsLostAndNamed() {
        CapturedRun trial = leftSide("lost-object");
        Heap heap = trial.simulation.heap();
        assertThat(trial.last().event()).isEqualTo(SimEvent.LOST_OBJECT);
        assertThat(trial.last().score().collections())
                .as("soon enough for a class")
                .isLessThan(3);
        assertThat(heap.reachability()
                        .liveObjects()
                        .filter(object -> !heap.isMarked(object))
                        .map(heap::identity))
                .anyMatch(identity -> trial.last().caption().startsWith("Object " + identity + " at 0x"));
        fixedSide("lost-object");
    }

    @Test
    void aLeakGrowsUntilTheHeapIsAllLive() {
        CapturedRun trial = leftSide("leak");
        assertThat(trial.last().event()).isEqualTo(SimEvent.OUT_OF_MEMORY);
        assertThat(trial.last().live()).isGreaterThan(250 * 1024);
        assertThat(fixedSide("leak").stops).allMatch(stop -> stop.live() < 64 * 1024);
    }
}
