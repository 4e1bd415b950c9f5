package org.heapspy.analysis.findings;

import java.util.List;
import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Vm;

/** For a stretch, objects of half a region or more start many of G1's collections. */
public final class HumongousRule implements Rule {

    /** A few large buffers are usual, above all at start-up. */
    private static final int LEAST_COUNT = 5;

    /** Below this, curing it would save little. */
    private static final double LEAST_SHARE = 0.2;

    /** The largest that every JDK accepts. */
    public static final long LARGEST_REGION = 32 << 20;

    /** The source does not say how large the objects are, so a region grows by much. */
    private static final int REGION_GROWTH = 16;

    /** With fewer, G1 has no room to work in. */
    private static final int LEAST_REGIONS = 32;

    /** {@code regionBytes} is 0 if it is not known. */
    public record HumongousStarts(long started, long collections, long regionBytes) implements Result {
        @Override
        public RuleName rule() {
            return RuleName.HUMONGOUS;
        }
    }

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
                        new HumongousStarts(
                                found.part(), found.whole(), process.vm().regionBytes()),
                        Finding.Severity.WARNING,
                        found.stretch()
                                .shownAt(Math.min(lastStart, found.stretch().toSafepoint())),
                        remedy()));
    }

    /** With the present size unknown, any figure might be what is set already. */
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
