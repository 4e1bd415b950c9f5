package org.heapspy.analysis.findings;

import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Readings;

/**
 * Finds a process that its container will kill. Either the maximum heap and the non-heap memory do not both fit, or the
 * non-heap memory is growing towards the limit.
 */
public final class MemoryLimitRule implements Rule {
    private static final double NEARLY_FULL = 0.9;
    private static final double LEAST_GROWTH_OF_LIMIT = 0.02;
    private static final long LEAST_GROWTH = 32 << 20;

    /** The suggested heap size leaves this margin, since non-heap memory varies. */
    private static final double MARGIN = 1.2;

    /**
     * The figures at the latest sample.
     *
     * @param heapLimitBytes unknown if the source does not give it, or cannot tell the heap from other memory
     * @param restBytes non-heap memory, excluding mapped files, whose pages the kernel can drop
     * @param microsLeft the time until the growth reaches the limit, or unknown if non-heap memory is not growing
     */
    public record OverLimit(
            long limitBytes, long heapLimitBytes, long restBytes, long usedBytes, long microsLeft, boolean isEstimate)
            implements Result {
        public boolean cannotFit() {
            return heapLimitBytes > 0 && heapLimitBytes + restBytes > limitBytes;
        }
    }

    private final ProcessEvidence process;

    MemoryLimitRule(ProcessEvidence process) {
        this.process = process;
    }

    static long restOf(ProcessSample sample) {
        return sample.totalBytes() - sample.bytesOf(MemoryKind.JAVA_HEAP) - sample.bytesOf(MemoryKind.FILES);
    }

    @Override
    public Stream<Finding> judge() {
        return process.history.latest().filter(sample -> sample.container().limitBytes() > 0).stream()
                .flatMap(this::judge);
    }

    private Stream<Finding> judge(ProcessSample sample) {
        long limit = sample.container().limitBytes();
        long rest = restOf(sample);
        long heap = sample.bytesOf(MemoryKind.JAVA_HEAP);
        boolean knowsHeap = sample.kinds().containsKey(MemoryKind.JAVA_HEAP);
        Optional<ProcessHistory.Growth> growth = process.history
                .growthOf(MemoryLimitRule::restOf, Math.max(LEAST_GROWTH, (long) (LEAST_GROWTH_OF_LIMIT * limit)))
                // Ignore the growth of a JVM that is only warming up.
                .filter(rise -> knowsHeap && NativeMemoryRule.findsGrowthIn(process));
        long left = growth.map(rise -> (long) (1e6 * Math.max(0, limit - heap - rest) / rise.bytesPerSecond()))
                .orElse(Readings.UNKNOWN);
        var result = new OverLimit(
                limit,
                knowsHeap ? process.limitBytes() : Readings.UNKNOWN,
                rest,
                heap + rest,
                left,
                sample.isEstimate());
        boolean isNearlyFull = heap + rest >= NEARLY_FULL * limit;
        if (!result.cannotFit() && growth.isEmpty() && (knowsHeap || !isNearlyFull)) {
            return Stream.empty();
        }
        long fits = (limit - (long) (MARGIN * rest)) & -(1 << 20);
        return process.found(
                RuleName.MEMORY_LIMIT,
                result,
                isNearlyFull ? Finding.Severity.PROBLEM : Finding.Severity.WARNING,
                Stretch.at(sample.safepoint(), sample.micros()),
                result.cannotFit() && growth.isEmpty() && fits > heap
                        ? process.remedies.flags("-Xmx" + Remedies.size(fits))
                        : Remedy.NONE);
    }
}
