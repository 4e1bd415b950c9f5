package org.heapspy.openj9.trace;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.heapspy.model.Readings;
import org.heapspy.openj9.GcEvent;
import org.heapspy.openj9.HeapShape;
import org.heapspy.openj9.HeapTotals;
import org.heapspy.openj9.Occupancy;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Gathers the collector's tracepoints, and makes a frame of each start and end of a pause, and of each collection's end. */
final class GcTimeline {
    private static final long SHARED_RING = 0;
    private static final int TWIN_MICROS = 1000;
    private static final int MOST_TWINS = 32;
    private static final int LOOKAHEAD = 4;

    private final TraceHeader header;
    private final TraceClock clock;
    private final boolean metronome;
    private final List<GcPoint> points = new ArrayList<>();
    private final Deque<Tracepoint> recent = new ArrayDeque<>();
    private @Nullable GcPoint pause;

    GcTimeline(TraceHeader header, TraceClock clock) {
        this.header = header;
        this.clock = clock;
        metronome = header.isMetronome();
    }

    void add(Tracepoint tracepoint) {
        GcPoint point = GcPoint.of(tracepoint, header.pointerBytes, clock.micros(tracepoint.ticks()));
        // Metronome's program runs on during System.gc(), between short pauses.
        if (point != null && !isTwin(tracepoint) && !(metronome && point.event() == GcEvent.SYSTEM_GC)) {
            points.add(point);
        }
    }

    void tell(Map<String, String> facts, Sink sink) {
        HeapShape shape = shape();
        Occupancy parts = points.stream()
                .map(point -> partsOf(point, shape))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        var heap = new HeapTotals(sink, "openj9-trace", facts, header.limitBytes(), shape, parts, GcEvent.inTraces());
        if (parts == null) {
            sink.warning(new Warning(
                    Warning.Kind.NO_COLLECTIONS,
                    "This trace has no GC entries, so there is a log and no heap."
                            + " For them, run with -Xtrace:none,maximal={j9mm{gclogger},j9mm{resize}},output=gc.trc."));
            return;
        }
        for (int at = 0; at < points.size(); at++) {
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
                heap.add(event, point.micros(), readings, whole, parts);
            }
        }
    }

    /** A start that cannot lie within the open pause shows that the end of that one is lost. */
    private boolean opensPause(GcPoint start) {
        boolean opens = pause == null || start.event() == pause.event() || isOutermost(start.event());
        pause = opens ? start : pause;
        return opens;
    }

    /** It ends the open pause, or a collection within that, or a pause whose start is lost. */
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
        return start != null && start.event() == end.event() && clock.tellsTime()
                ? after.withPause(Math.max(0, end.micros() - start.micros()))
                : after;
    }

    /** A Snap has its latest collections twice: in the ring of their thread, and in a shared one. */
    private boolean isTwin(Tracepoint point) {
        boolean twin = recent.removeIf(other -> (other.thread() == SHARED_RING) != (point.thread() == SHARED_RING)
                && other.number() == point.number()
                && other.arguments().equals(point.arguments())
                && Math.abs(clock.micros(point.ticks()) - clock.micros(other.ticks())) <= TWIN_MICROS);
        if (!twin) {
            recent.addLast(point);
        }
        if (recent.size() > MOST_TWINS) {
            recent.removeFirst();
        }
        return twin;
    }

    private static boolean isOutermost(@Nullable GcEvent event) {
        return event == GcEvent.ALLOCATION_FAILURE || event == GcEvent.SYSTEM_GC;
    }

    /** A collection's start has no figures, but that of its cycle may have come just before. */
    private Occupancy.@Nullable Amount wholeAtCycleStart(int at) {
        long free = at == 0 ? Readings.UNKNOWN : points.get(at - 1).free();
        Occupancy.Amount known = at < 2 ? null : points.get(at - 2).whole();
        known = known == null && at + 1 < points.size() ? points.get(at + 1).whole() : known;
        return free == Readings.UNKNOWN || known == null ? null : new Occupancy.Amount(free, known.total());
    }

    /** The end of a global collection has only the whole heap, and the end of its pause follows with the spaces. */
    private Optional<Occupancy> nextParts(int at) {
        return points.subList(at, Math.min(points.size(), at + LOOKAHEAD)).stream()
                .map(GcPoint::parts)
                .filter(Objects::nonNull)
                .findFirst();
    }

    private HeapShape shape() {
        List<Occupancy> known =
                points.stream().map(GcPoint::parts).filter(Objects::nonNull).toList();
        return known.stream().anyMatch(heap -> heap.young().total() > 0)
                ? HeapShape.GENERATIONS
                : known.stream().anyMatch(heap -> heap.large().total() > 0) ? HeapShape.OLD_AND_LARGE : HeapShape.WHOLE;
    }

    private static @Nullable Occupancy partsOf(GcPoint point, HeapShape shape) {
        return shape == HeapShape.WHOLE && point.whole() != null ? Occupancy.ofWhole(point.whole()) : point.parts();
    }
}
