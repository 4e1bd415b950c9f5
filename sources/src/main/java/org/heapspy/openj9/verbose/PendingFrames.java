package org.heapspy.openj9.verbose;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.openj9.GcEvent;
import org.heapspy.openj9.HeapShape;
import org.heapspy.openj9.HeapTotals;
import org.heapspy.openj9.Occupancy;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Holds back a safepoint's pictures until its length is known, and then passes them on. */
final class PendingFrames {
    static final String FORMAT = "openj9-verbosegc";
    private static final int MOST_HELD = 64;
    private static final int MOST_EARLY = 100_000;

    final Map<String, String> facts = new LinkedHashMap<>(Map.of("VM", Run.NOT_STORED));
    long limitBytes;

    private final Sink sink;
    private final List<Moment> held = new ArrayList<>();
    private final List<BarePause> early = new ArrayList<>();
    private @Nullable HeapTotals heap;
    private int malformed;

    private record Moment(GcEvent event, long micros, Readings readings, MemoryReport gauges) {}

    private record BarePause(GcEvent event, long micros, Readings readings) {}

    PendingFrames(Sink sink) {
        this.sink = sink;
    }

    void add(GcEvent event, long micros, Readings readings, MemoryReport gauges) {
        if (!gauges.isSound()) {
            malformed++;
            return;
        } else if (held.size() == MOST_HELD) {
            release(Readings.UNKNOWN);
        }
        held.add(new Moment(event, micros, readings, gauges));
    }

    boolean isEmpty() {
        return held.isEmpty();
    }

    /** A pause with no figures waits for the first that has some, since only they tell the heap's parts. */
    void addBare(GcEvent event, long micros, Readings readings) {
        early.add(new BarePause(event, micros, readings));
        if (heap != null || early.size() == MOST_EARLY) {
            described(HeapShape.WHOLE, Occupancy.ofWhole(Occupancy.Amount.NONE));
        }
    }

    private HeapTotals described(HeapShape shape, @Nullable Occupancy first) {
        if (heap == null) {
            heap = new HeapTotals(sink, FORMAT, facts, limitBytes, shape, first, List.of(GcEvent.values()));
        }
        for (BarePause pause : early) {
            heap.addWithoutFigures(pause.event, pause.micros, pause.readings);
        }
        early.clear();
        return heap;
    }

    /** If the length of the whole safepoint is unknown, each collection keeps its own. */
    void release(long pauseMicros) {
        for (int at = 0; at < held.size(); at++) {
            Moment moment = held.get(at);
            Occupancy parts = moment.gauges.occupancy();
            HeapTotals totals = described(moment.gauges.shape(), parts);
            Readings readings = pauseMicros == Readings.UNKNOWN
                    ? moment.readings
                    : moment.readings.withPause(at == held.size() - 1 ? pauseMicros : Readings.UNKNOWN);
            totals.add(moment.event, moment.micros, readings, parts.whole(), parts);
        }
        held.clear();
    }

    void finish(boolean withinSafepoint) {
        release(Readings.UNKNOWN);
        if (!early.isEmpty()) {
            described(HeapShape.WHOLE, Occupancy.ofWhole(Occupancy.Amount.NONE));
        } else if (heap == null) {
            described(HeapShape.WHOLE, null);
            sink.warning(new Warning(
                    Warning.Kind.NO_COLLECTIONS,
                    "This is a -verbose:gc log with no collections yet, or with only Metronome's heartbeats."));
        }
        if (withinSafepoint) {
            sink.warning(new Warning(
                    Warning.Kind.CUT_SHORT,
                    "The log ends in the middle of a collection. What came before that was read."));
        }
        if (malformed > 0) {
            sink.warning(
                    new Warning(
                            Warning.Kind.DAMAGED,
                            malformed
                                    + " of the log's reports on the heap have missing or malformed figures, and are left out."));
        }
    }
}
