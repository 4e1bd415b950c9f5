package org.heapspy.analysis.findings;

import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Vm;

/** Finds full collections that allocation forced while much of the heap was free. */
public final class FragmentationRule implements Rule {

    /** G1's reserve and the waste at the ends of regions come to far less than a third. */
    public static final double MOST_USED = 0.65;

    /** A single such collection may be caused by one huge object. */
    private static final int LEAST_COUNT = 2;

    public record FullWithRoom(Occurrences collections) implements Result {}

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
                RuleName.FRAGMENTATION,
                new FullWithRoom(withRoom.occurrences()),
                withRoom.count() < LEAST_COUNT ? Finding.Severity.NOTE : Finding.Severity.WARNING,
                withRoom.stretch(),
                process.vm().collector() == Vm.Collector.CMS
                        ? process.remedies.switchToG1()
                        : process.remedies.largerHeap(withRoom.stretch()));
    }

    /** The capacity to compare the heap's use with, or a negative number if fragmentation cannot be detected. */
    private long roomFor(GcCollection collection) {
        return switch (process.vm().collector()) {
            case G1, SHENANDOAH, FREE_LIST -> process.limitBytes();
            // If the whole heap's use fits in the old space, only fragmentation explains a failed promotion.
            case CMS ->
                collection.failures().contains(GcCollection.Failure.PROMOTION)
                        ? collection.pool(GcCollection.Pool.OLD).capacity()
                        : Readings.UNKNOWN;
            default -> Readings.UNKNOWN;
        };
    }
}
