package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;

/** Finds a stretch in which most of the heap is live, and pauses and stalls take much of the time. */
public final class HeapTooSmallRule implements Rule {

    /** One full heap may be a passing peak. */
    private static final int LEAST_SAMPLES = 3;

    /** Serial's and Parallel's old space is two thirds of the heap, so at this level it is nearly full. */
    private static final double CROWDED = 0.6;

    /** Applies if the maximum heap size is unknown. The JVM deliberately keeps a heap that can grow about 60% full. */
    private static final double CROWDED_WITHOUT_LIMIT = 0.75;

    /** G1 aims at under 8%, so this is more than any collector's usual cost. */
    private static final double COSTLY = 0.1;

    /** {@code lostShare} is the share of the stretch spent in pauses and allocation stalls. */
    public record CrowdedHeap(long liveBytes, long heapBytes, double lostShare) implements Result {}

    private final ProcessEvidence process;
    private final WorstStretch worst = new WorstStretch(COSTLY, LEAST_SAMPLES);
    private final WallTime lost = new WallTime();
    private long lostBefore;
    private long samplesBefore;
    private long lastMicros = Readings.UNKNOWN;

    HeapTooSmallRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public void add(Stall stall, long safepoint) {
        if (stall.kind() == Stall.Kind.ALLOCATION) {
            lost.add(stall.startMicros(), stall.endMicros());
        }
    }

    @Override
    public void add(GcCollection collection) {
        if (collection.cause() != GcCollection.Cause.EXPLICIT && collection.cause() != GcCollection.Cause.TOOL) {
            collection.pauses().forEach(pause -> lost.add(pause.startMicros(), pause.startMicros() + pause.micros()));
        }
        boolean crowded = process.heapBytes() > 0
                && process.flow.latestLiveBytes()
                        >= (process.limitBytes() > 0 ? CROWDED : CROWDED_WITHOUT_LIMIT) * process.heapBytes();
        long since = lastMicros == Readings.UNKNOWN ? collection.startMicros() : lastMicros;
        worst.add(
                Stretch.of(collection),
                crowded ? process.flow.samples() - samplesBefore : 0,
                crowded ? lost.micros() - lostBefore : 0,
                Math.max(0, collection.endMicros() - since));
        lostBefore = lost.micros();
        samplesBefore = process.flow.samples();
        lastMicros = Math.max(lastMicros, collection.endMicros());
    }

    @Override
    public Stream<Finding> judge() {
        return worst.found().stream().flatMap(found -> {
            Stretch stretch = found.stretch();
            long live = process.flow.liveSet().medianIn(stretch).orElse(0);
            // If the maximum size is unknown, the heap may have been crowded only until it grew.
            return live < CROWDED * process.heapBytes()
                    ? Stream.empty()
                    : process.found(
                            RuleName.HEAP_TOO_SMALL,
                            new CrowdedHeap(live, process.heapBytes(), found.share()),
                            process.isLasting(stretch) ? Finding.Severity.PROBLEM : Finding.Severity.WARNING,
                            stretch,
                            process.remedies.largerHeap(stretch));
        });
    }
}
