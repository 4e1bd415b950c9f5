package org.heapspy.analysis.findings;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.heapspy.analysis.findings.Finding.Measure;
import org.heapspy.analysis.findings.Finding.Severity;

/** What no collection frees keeps growing, to the end of the run. Progress is counted in bytes allocated, so that a JVM which thrashes at its limit does not look level. */
final class LeakRule {
    /** Start-up fills the heap too, but with little garbage, and is over within a few collections. */
    private static final int LEAST_COLLECTIONS = 6;

    /** A program that keeps more than this of what it allocates is loading its data. */
    private static final double MOST_KEPT = 0.4;

    /** Less is within the noise of survivors and floating garbage. */
    private static final double LEAST_GROWTH = 0.1;

    /** Even growth gives each of four stretches a quarter. A cache that has warmed up gives the last none. */
    private static final double LEAST_SHARE_OF_A_STRETCH = 0.1;

    /** Until the old space is collected, growth may be promoted garbage. That must be late enough to cover most of the run. */
    private static final double LATEST_OLD_COLLECTION = 0.6;

    /** Chance makes three samples rise in a row one time in six, and this many one time in 24. */
    private static final int LEAST_SAMPLES = 4;

    private LeakRule() {}

    static Optional<Finding> judge(Evidence run) {
        Flow flow = run.flow;
        List<Trend.Point> points = flow.afterCollections().points();
        if (points.isEmpty()) {
            return run.collections.count() == 0
                    ? Optional.empty()
                    : Finding.cannotTell(Rule.LEAK, Finding.Lack.HEAP_SIZES, run);
        }
        if (points.size() < LEAST_COLLECTIONS
                || flow.allocatedBytes() < heapSize(run)
                || !(grows(run, flow.allocatedBytes()) || liveSetRises(run))) {
            return Optional.empty();
        }
        if (flow.allocatedAtOldCollection() < LATEST_OLD_COLLECTION * flow.allocatedBytes()) {
            return Finding.cannotTell(Rule.LEAK, Finding.Lack.OLD_COLLECTIONS, run);
        }
        if (!grows(run, flow.allocatedAtOldCollection()) && !liveSetRises(run)) {
            return Optional.empty();
        }
        List<Trend.Point> live = flow.liveSet().points();
        Trend.Point first = points.get(0);
        Trend.Point last = live.get(live.size() - 1);
        long before = flow.afterCollections().floorFrom(0);
        return Finding.of(
                Rule.LEAK,
                Severity.PROBLEM,
                new Finding.Place(last.safepoint(), first.safepoint(), last.safepoint()),
                Flags.of(run, "-XX:+HeapDumpOnOutOfMemoryError"),
                Map.of(
                        Measure.BYTES_AT_FIRST,
                        before,
                        Measure.BYTES,
                        last.usedBytes(),
                        Measure.HEAP_BYTES,
                        run.heapBytes(),
                        Measure.TOTAL_TIME,
                        last.micros() - first.micros(),
                        Measure.BYTES_PER_SECOND,
                        (long) ((last.usedBytes() - before) * 1e6 / Math.max(1, last.micros() - first.micros()))));
    }

    private static boolean grows(Evidence run, long allocated) {
        long[] floors = DoubleStream.of(0.1, 0.3, 0.5, 0.7, 0.9)
                .mapToLong(share -> run.flow.afterCollections().floorFrom(share * allocated))
                .toArray();
        long growth = floors[floors.length - 1] - floors[0];
        return growth >= LEAST_GROWTH * heapSize(run)
                && growth <= MOST_KEPT * allocated
                && IntStream.range(1, floors.length)
                        .allMatch(at -> floors[at] - floors[at - 1] >= LEAST_SHARE_OF_A_STRETCH * growth);
    }

    /** Where the old space is first collected late, promoted garbage hides the early growth, but every sample shows it. */
    private static boolean liveSetRises(Evidence run) {
        List<Trend.Point> live = run.flow.liveSet().points();
        if (live.size() < LEAST_SAMPLES) {
            return false;
        }
        Trend.Point first = live.get(0);
        Trend.Point last = live.get(live.size() - 1);
        long growth = last.usedBytes() - first.usedBytes();
        return run.flow.allocatedBytes() - last.allocatedBytes() <= LEAST_SHARE_OF_A_STRETCH * run.flow.allocatedBytes()
                && growth >= LEAST_GROWTH * heapSize(run)
                && last.usedBytes() <= MOST_KEPT * last.allocatedBytes()
                && IntStream.range(1, live.size())
                        .allMatch(at ->
                                (live.get(at).usedBytes() - live.get(at - 1).usedBytes()) * live.size() >= growth / 3);
    }

    /** Where the capacity is unknown, the heap is at least as large as its fullest. */
    private static long heapSize(Evidence run) {
        return run.largestCapacity() > 0
                ? run.largestCapacity()
                : run.flow.afterCollections().points().stream()
                        .mapToLong(Trend.Point::usedBytes)
                        .max()
                        .orElse(0);
    }
}
