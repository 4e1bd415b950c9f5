package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Vm;

/** A collector that does not compact as it goes has had to stop for room, with much of the heap free. */
public final class FragmentationRule implements Rule {

    /** G1's reserve and the waste at the ends of regions come to far less than a third. */
    private static final double MOST_USED = 0.65;

    /** One may be a single huge object. */
    private static final int LEAST_COUNT = 2;

    public record FullWithRoom(Occurrences collections, double leastFreeShare) implements Result {
        @Override
        public RuleName rule() {
            return RuleName.FRAGMENTATION;
        }
    }

    private final ProcessEvidence process;
    private final Tally withRoom = new Tally();

    FragmentationRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public void add(GcCollection collection) {
        boolean neededRoom = collection.cause() == GcCollection.Cause.ALLOCATION
                || collection.cause() == GcCollection.Cause.HUMONGOUS_ALLOCATION;
        long used = collection.heap().before();
        if (collection.scope() == GcCollection.Scope.FULL
                && neededRoom
                && used >= 0
                && used < MOST_USED * roomFor(collection)) {
            withRoom.add(collection);
        }
    }

    @Override
    public Stream<Finding> judge() {
        if (withRoom.count() == 0) {
            return Stream.empty();
        }
        return process.found(
                new FullWithRoom(withRoom.occurrences(), 1 - MOST_USED),
                withRoom.count() < LEAST_COUNT ? Finding.Severity.NOTE : Finding.Severity.WARNING,
                withRoom.stretch(),
                process.vm().collector() == Vm.Collector.CMS
                        ? process.remedies.switchToG1()
                        : process.remedies.largerHeap(withRoom.stretch()));
    }

    /** What all that was in use had to fit into, or less than 0 where fragmentation cannot be told. */
    private long roomFor(GcCollection collection) {
        return switch (process.vm().collector()) {
            case G1, SHENANDOAH, FREE_LIST -> process.limitBytes();
            // Had all that was young been promoted, it would still have fitted.
            case CMS ->
                collection.failures().contains(GcCollection.Failure.PROMOTION)
                        ? collection.pool(GcCollection.Pool.OLD).capacity()
                        : Readings.UNKNOWN;
            default -> Readings.UNKNOWN;
        };
    }
}
