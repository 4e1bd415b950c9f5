package org.heapspy.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Frame;
import org.heapspy.model.GcHeader;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Collected;
import org.heapspy.testing.RandomScenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioTest {
    private static final String TREE =
            "new A; new B; new X; new C; new D; new E; root r = A; A.right = C; A.left = B; B.next = D; C.next = E; X.next = A; gc; expect freed X";
    private static final String RING = "new A; new B; root r = A; A.next = B; B.next = A; root r = null; gc";
    private static final String HIDING =
            "new A; new B; new C; root r = A; A.f = B; B.g = C; gc start; gc step; A.h = C; B.g = null; gc finish; expect live C";

    private static final String MOVING = "new A B; root r = A; A.f = B; gc start; gc step 2; root t = A.f; gc step";

    static Stream<String> tracingCollectors() {
        return collectors().filter(name -> !name.contains("refcount") && !name.equals("trial-deletion"));
    }

    static Stream<String> pinningCollectors() {
        return CollectorKind.builtIn().stream().filter(CollectorKind::canPin).map(SimSettings::nameOf);
    }

    static Stream<String> collectors() {
        return Stream.concat(
                CollectorKind.builtIn().stream()
                        .map(SimSettings::nameOf)
                        .map(name -> name.endsWith("refcount") ? name + ",cycles=on" : name),
                Stream.of(
                        "incremental,barrier=dijkstra",
                        "incremental,barrier=steele",
                        "generational,barrier=remset,tenure=1",
                        "generational,tenure=1",
                        "regional,tenure=1",
                        "concurrent,barrier=brooks",
                        "concurrent,barrier=baker"));
    }

    @ParameterizedTest
    @CsvSource({"semispace, A C B E D", "mark-compact, A B C D E", "mark-sweep, A B C D E", "generational, A C B E D"})
    void survivorsLieInTheTextbooksOrder(String collector, String order) throws SourceException {
        HeapSnapshot heap = run(collector, TREE).last().objects();

        assertThat(IntStream.range(0, heap.graph().size()).mapToObj(heap::name)).containsExactly(order.split(" "));
    }

    @ParameterizedTest
    @MethodSource("collectors")
    void aTraceFreesARingAndABarrierKeepsAMovedReference(String collector) throws SourceException {
        assertThat(run(collector, RING).last().objects().graph().size()).isZero();
        assertThat(run(collector, HIDING).last().objects().graph().size()).isEqualTo(3);
    }

    @Test
    void countingKeepsARing() throws SourceException {
        HeapSnapshot heap = run("refcount", RING).last().objects();

        assertThat(IntStream.range(0, heap.graph().size())
                        .mapToLong(object -> heap.header(object).count()))
                .containsExactly(1L, 1L);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "incremental,barrier=off | " + HIDING + " | line 11: C is lost",
                "generational,barrier=off,tenure=1 | new A; root r = A; gc young; new B; A.f = B; gc young | line 6: B is lost",
                "refcount | " + RING + "; expect freed A | line 8: Expected to be freed, but still in the heap: A",
                "mark-sweep | new A; gc; root r = A | line 3: A has been freed",
                "mark-sweep,heap=64 | new A; new B; new C | line 3: Out of memory",
                "semispace | new A; A.f = B | line 2: There is no object B",
                "semispace | new A; new A | line 2: A is already the name of the object on line 1",
                "semispace | # note; gc step | line 2: No collection is under way",
                "semispace | new A 0 | line 1: A size is from",
                "semispace | say hello | line 1: Put the words in double quotes",
                "semispace | new Node; root r = node | line 2: There is no object node. Did you mean Node?",
                "semispace | new A; A.f = NULL | line 2: There is no object NULL. Did you mean null?",
                "semispace | new A; r = A | line 2: To set a root, write: root r = A",
                "semispace | new A; expect dead A | line 2: Write expect freed or expect live, and then",
                "semispace | new A; gc; expect live A, | line 3: Expected to be live, but freed: A",
                "semispace | new A B; maybe r = A | line 2: This collector cannot pin an object",
                "semispace | new A B; weak A.f = B; A.f = B | line 3: A.f is weak. Write: weak A.f = OBJECT",
                "semispace | new A; root r = A.f | line 2: A has no field f yet",
                "semispace | new A B; A.f = B; expect null A.f | line 3: Expected to be null, but A.f points to B",
                "semispace | new A 3B C | line 1: Write new NAME",
                "concurrent,barrier=off | " + MOVING + "; B.f = A | The write to B.f is lost",
                "generational,nursery=1k | new A 64k | The heap was sized to fit test. To choose another size, set heap=SIZE",
                "semispace | delete A | line 1: This is not a statement"
            })
    void aFaultHasItsLineAndCause(String collector, String script, String message) {
        assertThatThrownBy(() -> run(collector, script))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining(message);
    }

    @Test
    void onlyAFullCollectionOfTheGenerationsShowsAMarkStack() throws SourceException {
        String list = "new A; new B; root r = A; A.f = B; ";

        assertThat(worklists(run("generational", list + "gc young"))).isEmpty();
        assertThat(worklists(run("generational", list + "gc"))).contains("Mark stack");
    }

    private static Stream<String> worklists(Collected run) {
        return run.frames.stream()
                .flatMap(frame -> frame.objects().collector().orElseThrow().worklists().stream())
                .map(CollectorState.Worklist::name);
    }

    @Test
    void aNewObjectIsHeldThroughACollectionThatTheScriptDidNotAskFor() throws SourceException {
        HeapSnapshot heap = run(
                        "mark-sweep,heap=64",
                        "new X; root r = X; root r = null; new A; new B; say \"# is no comment here\"")
                .last()
                .objects();

        assertThat(IntStream.range(0, heap.graph().size()).mapToObj(heap::name)).containsExactly("B", "A");
    }

    @ParameterizedTest
    @MethodSource("collectors")
    void aRandomScriptLosesNothingWithABarrierAndEndsWithExactlyWhatIsReachable(String collector)
            throws SourceException {
        for (int seed = 0; seed < 150; seed++) {
            assertThat(faultOf(collector, randomScript(seed)))
                    .as("seed %d", seed)
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"incremental,barrier=off", "generational,barrier=off,tenure=1", "concurrent,barrier=off"})
    void someRandomScriptsLoseAnObjectWithoutOne(String collector) throws SourceException {
        List<String> faults = new ArrayList<>();
        for (int seed = 0; seed < 150; seed++) {
            faultOf(collector, randomScript(seed)).ifPresent(faults::add);
        }

        assertThat(faults)
                .isNotEmpty()
                .allMatch(fault ->
                        fault.contains("is lost") || fault.contains("two copies") || fault.contains("dangling"));
    }

    @ParameterizedTest
    @MethodSource("collectors")
    void aRandomScriptWithWeakReferencesLosesNothingAndATraceLeavesNothingElse(String collector)
            throws SourceException {
        boolean exact = tracingCollectors().anyMatch(collector::equals) || collector.contains("cycles=on");
        for (int seed = 0; seed < 100; seed++) {
            String script = new RandomScenario(seed, 30, true).text(exact);
            assertThat(faultOf(collector, script))
                    .as("seed %d:%n%s", seed, script)
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("tracingCollectors")
    void weakReferencesEphemeronsAndFinalizersMeanTheSameUnderEveryTrace(String collector) throws SourceException {
        for (String gc : List.of("gc", "gc young")) {
            assertThat(
                            Stream.of(
                                    "new A B C; root r = A; A.f = B; weak A.b = B; weak A.c = C; GC; expect freed C; expect null A.c; root t = A.b; A.f = null; GC; expect live B",
                                    "new T K V L W X; root r = T; root k = K; W.key = X; ephemeron T.b = V L; ephemeron T.a = K V; ephemeron T.c = X W; GC; expect live V L; expect freed W X; expect null T.c",
                                    "new R A B; root r = R; A.f = B; weak R.w = A; finalize A; GC; expect live A B; expect null R.w; root s = A; GC; expect live A B; root s = null; gc; expect freed A B"))
                    .allSatisfy(script -> assertThat(faultOf(collector, script.replace("GC", gc)))
                            .isEmpty());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"mark-sweep", "refcount", "refcount,cycles=on", "deferred-refcount", "trial-deletion"})
    void aWeakFieldIsClearedWhenOnlyFinalizableObjectsHoldItsTarget(String collector) throws SourceException {
        String start = "new R A B C; root r = R; root a = A; A.f = B; B.f = C; weak R.w = C; finalize A; ";
        // Immediate counting queues A at the store, and a collection would end its finalizer.
        String found = collector.matches("mark-sweep|deferred.*") ? "gc; " : "";
        String cleared = "expect null R.w; expect live A B C";
        for (String script : List.of(
                "root a = null; FOUND" + cleared,
                "C.f = B; root a = null; FOUND" + cleared,
                "root c = C; root a = null; root c = null; FOUND" + cleared,
                "new D; root d = D; D.f = C; finalize D; root a = null; root d = null; FOUND" + cleared,
                "new P X; root p = P; P.x = X; P.a = A; X.f = C; root a = null; root p = null; FOUND" + cleared,
                "new V; root v = V; ephemeron R.e = B V; root v = null; root a = null; FOUNDexpect null R.e; expect freed V",
                "new V; root v = V; ephemeron R.e = B V; root v = null; V.f = C; root a = null; FOUND" + cleared)) {
            assertThat(faultOf(collector, start + script.replace("FOUND", found)))
                    .as(script)
                    .isEmpty();
        }
        for (String script : List.of(
                "root b = B; root a = null; FOUND",
                "R.f = B; root a = null; FOUND",
                "root a = null; FOUNDweak R.w = C; root a = A; gc; ")) {
            assertThat(faultOf(collector, start + script.replace("FOUND", found) + "expect null R.w"))
                    .as(script)
                    .hasValue("Expected to be null, but R.w points to C.");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"mark-sweep", "refcount,cycles=on", "deferred-refcount,cycles=on", "trial-deletion"})
    void aWeakFieldIsClearedWhenOnlyAFinalizableObjectAndADeadCycleHoldItsTarget(String collector)
            throws SourceException {
        assertThat(
                        faultOf(
                                collector,
                                "new R A B X; root r = R; A.f = B; X.f = X; X.g = B; weak R.w = B; finalize A; gc; expect freed X; expect live A B; expect null R.w"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"incremental, 3", "concurrent, 2", "regional, 1", "lazy-sweep, 1"})
    void stepsBeyondTheEndOfACollectionStartNoOtherAndSaySo(String collector, int steps) throws SourceException {
        String start = "new A B; root r = A; gc start; gc step ";

        List<Frame> frames = run(collector, start + "100; gc step").frames;

        assertThat(frames.subList(frames.size() - 2, frames.size()))
                .extracting(frame -> frame.narration().caption())
                .containsExactly(
                        "The collection ended after " + steps + " of the 100 steps.",
                        "The collection has already ended, so gc step does nothing.");
        assertThat(frames.get(frames.size() - 1).narration().score().collections())
                .isEqualTo(1);
        assertThat(run(collector, start + steps).frames).hasSize(frames.size() - 2);
    }

    @Test
    void aCollectorThatCannotWorkInStepsSaysSoOnlyOnce() throws SourceException {
        assertThat(run("mark-sweep", "new A; gc start; gc step 2")
                        .last()
                        .narration()
                        .caption())
                .isEqualTo("This collector cannot work in steps, so it waits for gc finish.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"load", "baker"})
    void aReadBarrierThatCopiesForAWriteNamesTheRead(String barrier) throws SourceException {
        Frame write = run("concurrent,barrier=" + barrier, "new A B; root r = A; A.f = B; gc start; gc step 2; A.g = B")
                .last();

        CollectorState state = write.objects().collector().orElseThrow();
        assertThat(state.code().get(state.codeLine())).isEqualTo("  if its target is to move: copy it");
        assertThat(write.narration().caption())
                .isEqualTo("A.g = B. The program had to read a pointer to B. The barrier copied B first.");
    }

    @ParameterizedTest
    @MethodSource("pinningCollectors")
    void aWordThatMayBeAPointerKeepsItsObjectWhereItIs(String collector) throws SourceException {
        List<Frame> frames =
                run(collector, "new X A B; A.f = B; maybe n = A; gc young; gc; gc; expect live A B").frames;

        assertThat(frames.stream()
                        .skip(1)
                        .map(Frame::objects)
                        .map(heap -> heap.graph().address(heap.find(2)))
                        .distinct())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"load, 1", "baker, 2", "brooks, 0"})
    void onlyTheLoadBarrierRepairsAFieldSoThatASecondReadCostsNothing(String barrier, int slowReads)
            throws SourceException {
        List<Frame> frames =
                run("concurrent,barrier=" + barrier, MOVING.replaceFirst("gc step$", "root u = A.f")).frames;

        assertThat(frames)
                .filteredOn(frame -> frame.narration().caption().contains("The barrier"))
                .hasSize(slowReads);
    }

    @ParameterizedTest
    @MethodSource("collectors")
    void everyStepOfABarrierLightsALineOfItsOwn(String collector) throws SourceException {
        for (int seed = 0; seed < 4; seed++) {
            assertThat(run(collector, new RandomScenario(seed, 20, true).text(false)).frames)
                    .filteredOn(frame -> frame.narration().caption().contains("The barrier"))
                    .allSatisfy(frame -> {
                        CollectorState state = frame.objects().collector().orElseThrow();
                        assertThat(state.code().get(state.codeLine()))
                                .matches(" +.*(shade|grey|dirty|remembered|note|copy|forwarding).*");
                    });
        }
    }

    @Test
    void nothingSaysWhatIsDeadBeforeAPredictionOrDuringATrace() throws SourceException {
        List<Frame> frames = run(
                        "incremental",
                        "new A B C; root r = A; A.f = B; A.g = C; A.f = null; predict; gc start; A.g = null; gc finish; root r = null")
                .frames;

        assertThat(frames.stream()
                        .map(frame -> frame.narration().caption())
                        .filter(caption -> caption.contains("No root reaches")))
                .containsExactly("root r = null. No root reaches A any more.");
        assertThat(frames.stream()
                        .takeWhile(frame -> !frame.narration().caption().startsWith("Survived")))
                .allMatch(frame ->
                        frame.objects().collector().orElseThrow().aids().hidesGarbage());
    }

    /** Each step's claim is checked against the objects before and after it. */
    @ParameterizedTest
    @MethodSource("collectors")
    void captionsSayWhatHappened(String collector) throws SourceException {
        Pattern claim = Pattern.compile(
                "(shaded|copied|slid|freed the unmarked|kept the marked) ((?:N\\d+(?:, | and )?)+|nothing)");
        for (int seed = 0; seed < 8; seed++) {
            List<Frame> frames = run(collector, randomScript(seed)).frames;
            for (int at = 1; at < frames.size(); at++) {
                Matcher found = claim.matcher(frames.get(at).narration().caption());
                if (found.find()) {
                    HeapSnapshot before = frames.get(at - 1).objects();
                    HeapSnapshot after = frames.get(at).objects();
                    assertThat(namesOf(before, object -> did(found.group(1), before, object, after)))
                            .as(frames.get(at).narration().caption())
                            .containsAll(Pattern.compile("N\\d+")
                                    .matcher(found.group(2))
                                    .results()
                                    .map(MatchResult::group)
                                    .toList());
                    assertThat(found.group(2).equals("nothing")
                                    && found.group(1).equals("copied")
                                    && after.graph().size() > before.graph().size())
                            .isFalse();
                }
            }
        }
    }

    private static boolean did(String deed, HeapSnapshot before, int object, HeapSnapshot after) {
        int now = after.find(before.identity(object));
        return switch (deed) {
            case "shaded" ->
                now >= 0
                        && before.header(object).colour() == GcHeader.Colour.WHITE
                        && after.header(now).colour() == GcHeader.Colour.GREY;
            case "copied", "slid" ->
                now >= 0 && after.graph().address(now) != before.graph().address(object);
            case "kept the marked" -> now >= 0 && before.header(object).colour() == GcHeader.Colour.BLACK;
            default -> now < 0 || before.identity(object) < 0;
        };
    }

    private static List<String> namesOf(HeapSnapshot heap, IntPredicate wanted) {
        return IntStream.range(0, heap.graph().size())
                .filter(wanted)
                .mapToObj(heap::name)
                .toList();
    }

    private static String randomScript(int seed) {
        return new RandomScenario(seed, 70, false).text(true);
    }

    private static Optional<String> faultOf(String collector, String script) throws SourceException {
        return new Simulation(Setup.load(settings(collector, script)), () -> StepSize.OBJECT, (event, caption) -> {})
                .run(() -> true);
    }

    private static Collected run(String collector, String script) throws SourceException {
        return Collected.from(new SimSource(settings(collector, script), false));
    }

    private static SimSettings settings(String collector, String script) {
        return SimSettings.parse("sim:" + collector, new Scenario("test", null, script.replace("; ", "\r\n"), false));
    }
}
