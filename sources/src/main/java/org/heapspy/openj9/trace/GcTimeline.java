package org.heapspy.openj9.trace;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.heapspy.model.Readings;
import org.heapspy.model.RunTraits;
import org.heapspy.openj9.GcEvent;
import org.heapspy.openj9.HeapShape;
import org.heapspy.openj9.HeapTotals;
import org.heapspy.openj9.Occupancy;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the collector's tracepoints, and makes a frame of each start and end of a pause, and of each collection's
 * end.
 */
final class GcTimeline {
    private static final int LOOKAHEAD = 4;

    private final TraceHeader header;
    private final TraceClock clock;
    private final boolean metronome;
    private final List<GcPoint> points = new ArrayList<>();
    private final Deque<PlacedDetail> details = new ArrayDeque<>();
    /** The usage of each space at the end of a global collection, keyed by that end's index in {@code points}. */
    private final Map<Integer, Occupancy> partsAtEnd = new HashMap<>();

    private final DuplicateFilter pointFilter;
    private final DuplicateFilter detailFilter;
    private @Nullable GcPoint pause;

    /** {@code position} is the index of the point that follows the detail. */
    private record PlacedDetail(int position, GcDetail detail) {}

    GcTimeline(TraceHeader header, TraceClock clock) {
        pointFilter = new DuplicateFilter(clock);
        detailFilter = new DuplicateFilter(clock);
        this.header = header;
        this.clock = clock;
        metronome = header.isMetronome();
    }

    void add(Tracepoint tracepoint) {
        long micros = clock.micros(tracepoint.ticks());
        GcDetail detail = GcDetail.of(tracepoint, header.pointerBytes, metronome, micros);
        if (detail != null && !detailFilter.isDuplicate(tracepoint)) {
            details.add(new PlacedDetail(points.size(), detail));
        }
        GcPoint point = GcPoint.of(tracepoint, header.pointerBytes, micros);
        if (point != null && point.event() == null && point.parts() != null) {
            if (!points.isEmpty() && points.get(points.size() - 1).parts() == null) {
                partsAtEnd.put(points.size() - 1, point.parts());
            }
            return;
        }
        // Under Metronome, System.gc() is not a pause: the program keeps running between short increments.
        if (point != null
                && !pointFilter.isDuplicate(tracepoint)
                && !(metronome && point.event() == GcEvent.SYSTEM_GC)) {
            points.add(point);
        }
    }

    void emit(Map<String, String> facts, RunTraits traits, Sink sink) {
        HeapShape shape = shape();
        Occupancy parts = points.stream()
                .map(point -> partsOf(point, shape))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        var heap = new HeapTotals(
                sink, "openj9-trace", facts, header.limitBytes(), shape, parts, GcEvent.inTraces(), traits);
        if (parts == null) {
            sink.warning(Warning.of(Warning.Kind.TRACE_WITHOUT_COLLECTIONS));
            return;
        }
        var collections = new TraceCollections(heap, shape, metronome);
        for (int at = 0; at < points.size(); at++) {
            while (!details.isEmpty() && details.getFirst().position <= at) {
                collections.add(details.removeFirst().detail);
            }
            GcPoint point = points.get(at);
            GcEvent event = point.event();
            if (event == null || (!point.ends() && !opensPause(point))) {
                continue;
            }
            Readings readings =
                    point.ends() ? end(point) : Readings.of(Readings.UNKNOWN, Readings.Phase.BEFORE, "", "");
            Occupancy.Amount whole = point.whole() != null ? point.whole() : wholeAtCycleStart(at);
            if (whole != null) {
                parts = shape == HeapShape.WHOLE
                        ? Occupancy.ofWhole(whole)
                        : nextParts(at).orElse(parts);
                collections.add(event, point.micros(), readings, whole, parts);
            }
        }
        details.forEach(placed -> collections.add(placed.detail));
        collections.finish();
    }

    /** Whether a start opens a new pause. If it cannot nest in the open pause, the end of that pause was lost. */
    private boolean opensPause(GcPoint start) {
        boolean opens = pause == null || start.event() == pause.event() || isOutermost(start.event());
        pause = opens ? start : pause;
        return opens;
    }

    /** Handles the end of the open pause, of a collection inside that pause, or of a pause whose start was lost. */
    private Readings end(GcPoint end) {
        GcPoint start = pause;
        if (start != null && start.event() != end.event() && !isOutermost(end.event())) {
            return Readings.of(
                    Readings.UNKNOWN,
                    Readings.Phase.NONE,
                    "",
                    requireNonNull(start.event()).title());
        }
        pause = null;
        Readings after = Readings.of(Readings.UNKNOWN, Readings.Phase.AFTER, "", "");
        return start != null && start.event() == end.event() && clock.hasClockTime()
                ? after.withPause(Math.max(0, end.micros() - start.micros()))
                : after;
    }

    private static boolean isOutermost(@Nullable GcEvent event) {
        return event == GcEvent.ALLOCATION_FAILURE || event == GcEvent.SYSTEM_GC;
    }

    /** A collection's start has no figures, so use those of its cycle's start, if that came just before. */
    private Occupancy.@Nullable Amount wholeAtCycleStart(int at) {
        long free = at == 0 ? Readings.UNKNOWN : points.get(at - 1).free();
        Occupancy.Amount known = at < 2 ? null : points.get(at - 2).whole();
        known = known == null && at + 1 < points.size() ? points.get(at + 1).whole() : known;
        return free == Readings.UNKNOWN || known == null ? null : new Occupancy.Amount(free, known.total());
    }

    /** The usage per space. A global collection's end gives only the total, so look ahead to the end of its pause. */
    private Optional<Occupancy> nextParts(int at) {
        Occupancy exact = partsAtEnd.get(at);
        if (exact != null && exact.whole().equals(points.get(at).whole())) {
            return Optional.of(exact);
        }
        return points.subList(at, Math.min(points.size(), at + LOOKAHEAD)).stream()
                .map(GcPoint::parts)
                .filter(Objects::nonNull)
                .findFirst();
    }

    private HeapShape shape() {
        List<Occupancy> known =
                points.stream().map(GcPoint::parts).filter(Objects::nonNull).toList();
        if (known.stream().anyMatch(heap -> heap.young().total() > 0)) {
            return HeapShape.GENERATIONS;
        }
        return known.stream().anyMatch(heap -> heap.large().total() > 0) ? HeapShape.OLD_AND_LARGE : HeapShape.WHOLE;
    }

    private static @Nullable Occupancy partsOf(GcPoint point, HeapShape shape) {
        return shape == HeapShape.WHOLE && point.whole() != null ? Occupancy.ofWhole(point.whole()) : point.parts();
    }
}
