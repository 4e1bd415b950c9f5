package org.heapspy.analysis.findings;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.heapspy.model.GcCollection;
import org.heapspy.model.ProcessSample;

/** The summary figures of a run. */
public enum Figure {
    DURATION,
    /** The share of the duration spent in pauses, from 0 to 1. */
    PAUSED_SHARE,
    /** The time spent at VM safepoints of all kinds. */
    STOPPED,
    LONGEST_PAUSE,
    PAUSES_PER_MINUTE,
    FULL_COLLECTIONS_PER_MINUTE,
    ALLOCATION_RATE,
    PROMOTION_RATE,
    /** The promotion rate, estimated from whole regions or from the heap's totals. */
    ESTIMATED_PROMOTION_RATE,
    LIVE_BYTES,
    LIVE_GROWTH,
    /** The peak resident size of the whole process. */
    RESIDENT_BYTES;

    /**
     * Computes the figures that the source supports. Times are in microseconds, and rates are in bytes per second. With
     * several processes, times and bytes are added up, and the largest live set is taken.
     */
    public static Map<Figure, Double> of(Evidence run) {
        Map<Figure, Double> figures = new EnumMap<>(Figure.class);
        List<ProcessEvidence> all = run.processes();
        double micros = sum(all, ProcessEvidence::micros);
        if (micros > 0) {
            figures.put(DURATION, micros);
        }
        if (sum(all, each -> each.pauses.count()) > 0 && micros > 0) {
            figures.put(PAUSED_SHARE, sum(all, each -> each.pauses.totalMicros()) / micros);
            figures.put(LONGEST_PAUSE, (double) all.stream()
                    .mapToLong(each -> each.pauses.longestMicros())
                    .max()
                    .orElseThrow());
            figures.put(PAUSES_PER_MINUTE, 60e6 * sum(all, each -> each.pauses.count()) / micros);
            figures.put(
                    FULL_COLLECTIONS_PER_MINUTE, 60e6 * sum(all, each -> each.count(GcCollection.Scope.FULL)) / micros);
        }
        if (!all.isEmpty()
                && all.stream().allMatch(each -> each.stopped.micros().isPresent())) {
            figures.put(STOPPED, sum(all, each -> each.stopped.micros().orElseThrow()));
        }
        List<Flow> flows = all.stream()
                .map(ProcessEvidence::flow)
                .filter(flow -> flow.micros() > 0)
                .toList();
        double seconds = sum(flows, Flow::micros) / 1e6;
        if (seconds > 0 && flows.stream().allMatch(Flow::knowsAllocation)) {
            figures.put(ALLOCATION_RATE, sum(flows, Flow::allocatedBytes) / seconds);
        }
        if (seconds > 0 && flows.stream().allMatch(Flow::knowsPromotion)) {
            figures.put(
                    flows.stream().anyMatch(Flow::promotedIsEstimated) ? ESTIMATED_PROMOTION_RATE : PROMOTION_RATE,
                    sum(flows, Flow::promotedBytes) / seconds);
        }
        all.forEach(each -> each.flow
                .liveSet()
                .last()
                .ifPresent(live -> figures.merge(LIVE_BYTES, (double) live.usedBytes(), Math::max)));
        all.stream()
                .flatMap(each -> each.history.all().stream())
                .filter(sample -> sample.basis() != ProcessSample.Basis.COMMITTED)
                .forEach(sample -> figures.merge(RESIDENT_BYTES, (double) sample.totalBytes(), Math::max));
        if (all.size() == 1) {
            all.get(0).flow.liveSet().bytesPerSecond().ifPresent(growth -> figures.put(LIVE_GROWTH, growth));
        }
        return figures;
    }

    private static <T> double sum(List<T> items, ToLongFunction<T> figure) {
        return (double) items.stream().mapToLong(figure).sum();
    }
}
