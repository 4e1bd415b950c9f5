package org.heapspy.analysis.findings;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;

/** The figures of a run. One that its source does not give is absent. */
public enum Figure {
    DURATION,
    /** Pauses, as a share of the duration from 0 to 1. */
    PAUSED_SHARE,
    /** At safepoints of all kinds. */
    STOPPED,
    LONGEST_PAUSE,
    PAUSES_PER_MINUTE,
    FULL_COLLECTIONS_PER_MINUTE,
    ALLOCATION_RATE,
    PROMOTION_RATE,
    /** As {@link #PROMOTION_RATE}, from whole regions or from the heap's totals. */
    ESTIMATED_PROMOTION_RATE,
    LIVE_BYTES,
    LIVE_GROWTH;

    /** Times are in microseconds, and rates in bytes a second. */
    public static Map<Figure, Double> of(Evidence run) {
        Map<Figure, Double> figures = new EnumMap<>(Figure.class);
        Flow flow = run.flow;
        double minutes = run.micros() / 60e6;
        if (run.micros() > 0) {
            figures.put(DURATION, (double) run.micros());
        }
        if (run.pauses.count() > 0 && run.micros() > 0) {
            figures.put(PAUSED_SHARE, (double) run.pauses.totalMicros() / run.micros());
            figures.put(LONGEST_PAUSE, (double) run.pauses.longestMicros());
            figures.put(PAUSES_PER_MINUTE, run.pauses.count() / minutes);
            figures.put(FULL_COLLECTIONS_PER_MINUTE, run.count(GcCollection.Scope.FULL) / minutes);
        }
        run.stopped.micros().ifPresent(micros -> figures.put(STOPPED, (double) micros));
        if (flow.micros() > 0 && !flow.afterCollections().points().isEmpty()) {
            figures.put(ALLOCATION_RATE, flow.allocatedBytes() * 1e6 / flow.micros());
        }
        if (flow.micros() > 0 && flow.promotedBytes() != Readings.UNKNOWN) {
            figures.put(
                    flow.promotedIsEstimated() ? ESTIMATED_PROMOTION_RATE : PROMOTION_RATE,
                    flow.promotedBytes() * 1e6 / flow.micros());
        }
        List<Trend.Point> live = flow.liveSet().points();
        if (!live.isEmpty()) {
            figures.put(LIVE_BYTES, (double) live.get(live.size() - 1).usedBytes());
        }
        flow.liveSet().bytesPerSecond().ifPresent(growth -> figures.put(LIVE_GROWTH, growth));
        return figures;
    }
}
