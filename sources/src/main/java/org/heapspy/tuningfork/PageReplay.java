package org.heapspy.tuningfork;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.heapspy.compose.FrameEmitter;
import org.heapspy.compose.TimeOfDay;
import org.heapspy.model.Bytes;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Space;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;

/** Turns events, in the order of their times, into frames and entries of the log. */
final class PageReplay {
    private static final List<String> EVENTS =
            List.of("GC Start", "GC Stop", "Allocation", "Collector at work", "Inferred collection", "End of trace");
    private static final int START = 0;
    private static final int STOP = 1;
    private static final int ALLOCATION = 2;
    private static final int AT_WORK = 3;
    private static final int INFERRED = 4;
    private static final int END = 5;
    private static final int USUAL_TILES = 4096;

    /** A frame is emitted whenever 1/FRAMES_A_HEAP of the heap's pages have been acquired or released. */
    private static final int FRAMES_A_HEAP = 128;

    private final Definitions definitions;
    private final TraceSurvey survey;
    private final Sink sink;
    private final FrameEmitter emitter;
    private final PageCollections collections;
    private final Map<Integer, PageMap> spaces = new TreeMap<>();
    private final Set<Integer> waitingFeedlets = new HashSet<>();
    private final long pagesAFrame;

    private long changedPages;
    private long limitBytes = Readings.UNKNOWN;
    private long micros;
    private long pauseStartMicros;
    private String cause = "";
    private Inference inference;
    private int inferred;

    /** Without GC events, or a space that restarts from its first page, a run of releases implies a collection. */
    private enum Inference {
        OFF,
        AWAITING_RELEASE,
        RELEASING
    }

    PageReplay(Definitions definitions, TraceSurvey survey, Sink sink) {
        this.definitions = definitions;
        this.survey = survey;
        this.sink = sink;
        long pages = survey.pagesEverHeld.values().stream()
                .mapToLong(BitSet::cardinality)
                .sum();
        pagesAFrame = Math.max(16, pages / FRAMES_A_HEAP);
        inference = survey.hasGcEvents || survey.hasRestarts() ? Inference.OFF : Inference.AWAITING_RELEASE;
        int tilePages = (int) Long.highestOneBit(Math.max(1, 2 * pages / USUAL_TILES));
        int mainSpace = survey.largestSpace();
        Stream.concat(definitions.spaces.keySet().stream(), survey.pagesEverHeld.keySet().stream())
                .distinct()
                .forEach(id -> spaces.put(
                        id,
                        new PageMap(
                                id,
                                id == mainSpace,
                                definitions.spaceName(id),
                                survey.pagesEverHeld.getOrDefault(id, new BitSet()),
                                tilePages)));
        // Only Jikes RVM is known to count its ticks from 1970.
        long startEpochMillis = spaces.isEmpty() || survey.firstTick <= 0 || survey.firstTick == Long.MAX_VALUE
                ? Readings.UNKNOWN
                : definitions.nanos(survey.firstTick) / 1_000_000;
        emitter = new FrameEmitter(sink);
        collections = new PageCollections(emitter, definitions, spaces);
        emitter.begin(
                "tuningfork",
                spaces.isEmpty() ? "" : "Jikes RVM",
                EVENTS,
                pictures(),
                facts(),
                RunTraits.of(RunTraits.Origin.JIKES_RVM).startedAt(startEpochMillis));
    }

    void add(Event event) {
        Event.Pages run = event.pages();
        if (run != null) {
            move(run, event);
        } else {
            micros = microsOf(event);
            switch (event.type().meaning) {
                case GC_START -> start(event);
                case GC_STOP -> stop(event);
                case HEAP_LIMIT -> {
                    if (limitBytes != Readings.UNKNOWN) {
                        collections.limitChanged();
                    }
                    limitBytes = event.limitBytes();
                    if (emitter.frames() > 0) {
                        progressFrame();
                    }
                }
                default -> {}
            }
        }
        sink.report(new Report.Entry(
                event.tick(),
                TimeOfDay.of(definitions.nanos(event.tick())),
                micros,
                definitions.threadName(event.feedlet()),
                "",
                String.valueOf(event.type().id),
                event.type().name,
                "",
                0,
                event.text(definitions)));
    }

    void finish() {
        collections.reportOpen();
        if (spaces.isEmpty()) {
            sink.warning(Warning.of(Warning.Kind.TUNING_FORK_WITHOUT_HEAP));
            return;
        }
        frame(END, Readings.NONE);
        if (inferred > 0) {
            sink.report(new Report.Fact(
                    "Collections",
                    inferred + ", inferred from the pages: the trace has no GC events, and so no pause times"));
        }
    }

    private void move(Event.Pages run, Event event) {
        PageMap space = requireNonNull(spaces.get(run.space()));
        boolean restarts =
                run.acquired() && !survey.releasingSpaces.get(run.space()) && space.isLowestHeld(run.first());
        // Only collector threads release pages, so a collection is over when any other thread acquires some.
        boolean resumes = inference == Inference.RELEASING && !survey.releasingFeedlets.contains(event.feedlet());
        boolean collected = resumes || (restarts && !survey.hasGcEvents);
        boolean startsReleasing = inference == Inference.AWAITING_RELEASE && !run.acquired();
        if (changedPages > 0 && (restarts || startsReleasing)) {
            progressFrame();
        }
        if (resumes) {
            inference = Inference.AWAITING_RELEASE;
        } else if (startsReleasing) {
            inference = Inference.RELEASING;
        }
        if (!run.acquired() && run.end() > run.first()) {
            collections.released(run.space());
        }
        micros = microsOf(event);
        if (restarts) {
            space.empty();
        }
        changedPages += space.apply(run);
        if (collected) {
            inferred++;
            frame(INFERRED, Readings.of(Readings.UNKNOWN, Readings.Phase.AFTER, "", "Inferred"));
            collections.end();
        } else if (changedPages >= pagesAFrame) {
            progressFrame();
        }
    }

    /** Threads that wait at the same time wait for one collection. */
    private void start(Event event) {
        boolean first = waitingFeedlets.isEmpty();
        if (first) {
            collections.reportOpen();
            pauseStartMicros = micros;
            cause = event.reason();
        }
        if (survey.pairedStarts.contains(event.offset())) {
            waitingFeedlets.add(event.feedlet());
        }
        frame(
                START,
                Readings.of(Readings.UNKNOWN, first ? Readings.Phase.BEFORE : Readings.Phase.NONE, "", event.reason()));
        if (first) {
            collections.start(event.cause(), cause);
        }
    }

    private void stop(Event event) {
        boolean last = waitingFeedlets.remove(event.feedlet()) && waitingFeedlets.isEmpty();
        frame(
                STOP,
                last
                        ? Readings.of(Readings.UNKNOWN, Readings.Phase.AFTER, "", cause)
                                .withPause(micros - pauseStartMicros)
                        : Readings.NONE);
        if (last) {
            collections.end();
        }
    }

    private void progressFrame() {
        frame(waitingFeedlets.isEmpty() && inference != Inference.RELEASING ? ALLOCATION : AT_WORK, Readings.NONE);
    }

    private void frame(int event, Readings readings) {
        changedPages = 0;
        long used = spaces.values().stream().mapToLong(PageMap::total).sum() * Event.PAGE_BYTES;
        emitter.addOccurrence(event, micros, readings.withUse(used, limitBytes).withLimit(limitBytes), pictures());
    }

    private long microsOf(Event event) {
        return Math.max(micros, definitions.nanos(event.tick() - survey.firstTick) / 1000);
    }

    private List<Space> pictures() {
        return spaces.values().stream().map(PageMap::picture).toList();
    }

    private Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("VM", definitions.properties.getOrDefault("rvm version", Run.NOT_STORED));
        facts.put("Collector", definitions.properties.getOrDefault("rvm config", Run.NOT_STORED));
        facts.put("Heap limit", survey.largestLimit == 0 ? Run.NOT_STORED : "up to " + Bytes.text(survey.largestLimit));
        if (!spaces.isEmpty()) {
            facts.put("Pages", "4 KB each, reserved by a space and not all live");
        }
        facts.putAll(definitions.heapFacts);
        return facts;
    }
}
