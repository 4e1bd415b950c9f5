package org.heapspy.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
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

    static Stream<String> collectors() {
        return Stream.concat(
                CollectorKind.builtIn().stream()
                        .map(SimSettings::nameOf)
                        .map(name -> name.equals("refcount") ? "refcount,cycles=on" : name),
                Stream.of(
                        "incremental,barrier=dijkstra",
                        "incremental,barrier=steele",
                        "generational,barrier=remset,tenure=1",
                        "generational,tenure=1",
                        "regional,tenure=1"));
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
                "semispace | delete A | line 1: This is no statement"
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
    @ValueSource(strings = {"incremental,barrier=off", "generational,barrier=off,tenure=1"})
    void someRandomScriptsLoseAnObjectWithoutOne(String collector) throws SourceException {
        List<String> faults = new ArrayList<>();
        for (int seed = 0; seed < 150; seed++) {
            faultOf(collector, randomScript(seed)).ifPresent(faults::add);
        }

        assertThat(faults).isNotEmpty().allMatch(fault -> fault.contains("is lost") || fault.contains("dangling"));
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

    /** It uses only what it can reach, and at its end expects just that to be left. */
    private static String randomScript(int seed) {
        var random = new Random(seed);
        Map<String, String> places = new TreeMap<>();
        List<String> lines = new ArrayList<>();
        int made = 0;
        boolean started = false;
        for (int step = 0; step < 70; step++) {
            List<String> live = reachable(places);
            String place = live.isEmpty() || random.nextInt(5) == 0
                    ? "root r" + random.nextInt(3)
                    : live.get(random.nextInt(live.size())) + ".f" + random.nextInt(2);
            int dice = random.nextInt(20);
            if (dice < 4) {
                lines.add(
                        started
                                ? List.of("gc step", "gc step 2", "gc step", "gc finish")
                                        .get(dice)
                                : List.of("gc start", "gc start", "gc young", "gc young")
                                        .get(dice));
                started = started ? dice < 3 : dice < 2;
                continue;
            } else if (dice < 11 || live.isEmpty()) {
                lines.add("new N" + ++made + (random.nextInt(12) == 0 ? " 160" : ""));
                places.put(place, "N" + made);
            } else {
                places.put(place, dice < 13 ? "null" : live.get(random.nextInt(live.size())));
            }
            lines.add(place + " = " + places.get(place));
        }
        lines.add("gc");
        List<String> live = reachable(places);
        IntStream.rangeClosed(1, made)
                .forEach(object ->
                        lines.add("expect " + (live.contains("N" + object) ? "live" : "freed") + " N" + object));
        return String.join("; ", lines);
    }

    private static List<String> reachable(Map<String, String> places) {
        List<String> found = new ArrayList<>(List.of("root "));
        for (int at = 0; at < found.size(); at++) {
            String owner = found.get(at) + (at == 0 ? "" : ".");
            places.forEach((place, target) -> {
                if (place.startsWith(owner) && !target.equals("null") && !found.contains(target)) {
                    found.add(target);
                }
            });
        }
        return found.subList(1, found.size());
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
