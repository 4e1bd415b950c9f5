package org.heapspy.analysis.findings;

import java.util.List;
import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Vm;

/** Finds a stretch in which objects of half a region or more trigger many of G1's collections. */
public final class HumongousRule implements Rule {

    /** A few large buffers are normal, especially during start-up. */
    private static final int LEAST_COUNT = 5;

    /** If they trigger a smaller share of the collections, a fix would save little. */
    private static final double LEAST_SHARE = 0.2;

    /** The largest region size that every JDK accepts. */
    public static final long LARGEST_REGION = 32 << 20;

    /**
     * The source does not give the objects' sizes, so the suggested region size is much larger than the current one.
     */
    private static final int REGION_GROWTH = 16;

    /** G1 needs this many regions to work well. */
    private static final int LEAST_REGIONS = 32;

    /** {@code regionBytes} is 0 if it is not known. */
    public record HumongousStarts(long started, long collections, long regionBytes) implements Result {}

    private final ProcessEvidence process;
    private final WorstStretch worst = new WorstStretch(LEAST_SHARE, LEAST_COUNT);

    private long lastStart;

    HumongousRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public void add(GcCollection collection) {
        // A concurrent cycle has the cause of the young collection that started it.
        if (collection.scope() != GcCollection.Scope.MAJOR) {
            int humongous = collection.cause() == GcCollection.Cause.HUMONGOUS_ALLOCATION ? 1 : 0;
            worst.add(Stretch.of(collection), humongous, humongous, 1);
            lastStart = humongous == 1 ? collection.firstSafepoint() : lastStart;
        }
    }

    @Override
    public Stream<Finding> judge() {
        if (process.vm().collector() == Vm.Collector.G1 && !process.knowsCauses()) {
            return process.cannotTell(RuleName.HUMONGOUS, CannotTell.Lack.CAUSES);
        }
        return worst
                .found()
                .filter(found ->
                        process.isLasting(found.stretch()) || found.part() >= LEAST_SHARE * process.collections())
                .stream()
                .flatMap(found -> process.found(
                        RuleName.HUMONGOUS,
                        new HumongousStarts(
                                found.part(), found.whole(), process.vm().regionBytes()),
                        Finding.Severity.WARNING,
                        found.stretch()
                                .shownAt(Math.min(lastStart, found.stretch().toSafepoint())),
                        remedy()));
    }

    /** If the current region size is unknown, no size is suggested, since it might be the one already set. */
    private Remedy remedy() {
        long present = process.vm().regionBytes();
        long region = Math.min(LARGEST_REGION, REGION_GROWTH * present);
        if (process.heapBytes() < LEAST_REGIONS * region && process.limitBytes() > 0) {
            Remedy larger =
                    process.remedies.heapOf(Remedy.Basis.REGIONS, LEAST_REGIONS * region, 0, List.of(flagFor(region)));
            if (region > present && larger.flags().size() > 1) {
                return larger;
            }
        }
        long fitting = Math.min(region, Long.highestOneBit(Math.max(0, process.heapBytes()) / LEAST_REGIONS));
        return fitting > present ? process.remedies.flags(flagFor(fitting)) : Remedy.NONE;
    }

    private static String flagFor(long region) {
        return "-XX:G1HeapRegionSize=" + Remedies.size(region);
    }
}
