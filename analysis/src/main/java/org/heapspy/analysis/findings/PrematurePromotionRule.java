package org.heapspy.analysis.findings;

import java.util.List;
import java.util.stream.Stream;
import org.heapspy.model.GcCollection;

/** Finds a stretch in which many objects are promoted, and then die in the old space. */
public final class PrematurePromotionRule implements Rule {

    /** A healthy program promotes a few percent of what it allocates. */
    private static final double LEAST_PROMOTED = 0.25;

    /**
     * After promoting twice the heap's size, the old space has been filled and emptied, so the promoted objects did
     * die.
     */
    private static final int LEAST_HEAPS_PROMOTED = 2;

    private static final int LEAST_SAMPLES = 2;

    /** If more of the heap is live, the fix is a larger heap. */
    private static final double MOST_LIVE = 0.5;

    /**
     * The live set includes the objects that die later. With SurvivorRatio=2, each survivor space is a quarter of the
     * young space, and so holds twice the live set.
     */
    private static final int YOUNG_PER_LIVE_BYTE = 8;

    /** {@code share} is the promoted share of the bytes allocated in the stretch. */
    public record PromotedToDie(long promotedBytes, double share, long liveBytes, long oldCollections)
            implements Result {}

    private final ProcessEvidence process;
    private final WorstStretch worst = new WorstStretch(LEAST_PROMOTED, LEAST_SAMPLES);
    private long promotedBefore;
    private long allocatedBefore;
    private long samplesBefore;
    private long youngBytes;

    PrematurePromotionRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public void add(GcCollection collection) {
        Flow flow = process.flow;
        long promoted = Math.max(0, flow.promotedBytes());
        worst.add(
                Stretch.of(collection),
                flow.samples() - samplesBefore,
                promoted - promotedBefore,
                flow.allocatedBytes() - allocatedBefore);
        promotedBefore = promoted;
        allocatedBefore = flow.allocatedBytes();
        samplesBefore = flow.samples();
        youngBytes = Math.max(
                youngBytes,
                Math.max(
                        collection.pool(GcCollection.Pool.YOUNG).capacity(),
                        collection.pool(GcCollection.Pool.EDEN).capacity()));
    }

    @Override
    public Stream<Finding> judge() {
        return worst
                .found()
                .filter(found ->
                        process.flow.knowsPromotion() && process.flow.knowsAllocation() && process.heapBytes() > 0)
                .filter(found -> found.part() >= LEAST_HEAPS_PROMOTED * process.largestCapacity()
                        && process.isLasting(found.stretch()))
                .stream()
                .flatMap(this::judge);
    }

    private Stream<Finding> judge(WorstStretch.Found found) {
        long live = process.flow.liveSet().medianIn(found.stretch()).orElse(Long.MAX_VALUE);
        return live > MOST_LIVE * process.heapBytes()
                ? Stream.empty()
                : process.found(
                        RuleName.PREMATURE_PROMOTION,
                        new PromotedToDie(found.part(), found.share(), live, found.count()),
                        Finding.Severity.WARNING,
                        found.stretch(),
                        remedy(found.stretch(), live));
    }

    /**
     * Only Serial, Parallel and CMS get {@code -Xmn}. A fixed young space would stop G1 from controlling its pauses.
     */
    private Remedy remedy(Stretch stretch, long live) {
        boolean hasFixedYoung = switch (process.vm().collector()) {
            case SERIAL, PARALLEL, CMS -> youngBytes > 0;
            default -> false;
        };
        if (!hasFixedYoung) {
            return process.remedies.largerHeap(stretch);
        }
        long young = Math.max(2 * youngBytes, Math.min(YOUNG_PER_LIVE_BYTE * live, 2 * process.limitBytes()));
        List<String> flags = Stream.of("-Xmn" + Remedies.size(young), "-XX:SurvivorRatio=2")
                .limit(process.vm().options().getOrDefault("SurvivorRatio", Long.MAX_VALUE) <= 2 ? 1 : 2)
                .toList();
        return process.remedies.heapOf(
                Remedy.Basis.YOUNG_SPACE, process.limitBytes() + young - youngBytes, live, flags);
    }
}
