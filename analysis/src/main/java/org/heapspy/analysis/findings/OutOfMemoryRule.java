package org.heapspy.analysis.findings;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** Finds that the heap, Metaspace or native memory ran out. */
public final class OutOfMemoryRule implements Rule {

    /** If this share of Metaspace is left after a last-resort collection, almost no classes were unloaded. */
    private static final double STILL_FULL = 0.99;

    private static final double FULL_PERMANENT_GENERATION = 0.9995;

    /**
     * The heap ran out.
     *
     * @param futile the number of last-resort collections that freed almost nothing
     * @param reported how often the VM itself reported the error
     * @param afterBytes the lowest heap use afterwards, or {@link Readings#UNKNOWN} if the heap did not recover
     * @param lockedOut whether the GC locker also made allocations fail
     */
    public record HeapExhausted(
            Exhaustion.Course course,
            long futile,
            long reported,
            long peakBytes,
            long heapBytes,
            long afterBytes,
            boolean lockedOut)
            implements Result {
        @Override
        public Object variant() {
            return course;
        }
    }

    /** {@code usedBytes} is known for Metaspace only. */
    public record OtherExhausted(AllocationFailure.Kind kind, long futile, long reported, long usedBytes)
            implements Result {
        @Override
        public Object variant() {
            return kind;
        }
    }

    private final ProcessEvidence process;
    private final Map<AllocationFailure.Kind, Tally> reported = new EnumMap<>(AllocationFailure.Kind.class);
    private final Tally futileForMetaspace = new Tally();
    private long metaspaceBytes = Readings.UNKNOWN;
    private @Nullable GcCollection lastFull;

    OutOfMemoryRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public void add(GcCollection collection) {
        GcCollection.MemoryUse classes = collection.pool(GcCollection.Pool.METASPACE);
        metaspaceBytes = Math.max(metaspaceBytes, classes.after());
        if (collection.scope() == GcCollection.Scope.YOUNG || collection.scope() == GcCollection.Scope.MIXED) {
            return;
        }
        boolean futile = classes.before() == Readings.UNKNOWN || classes.after() >= STILL_FULL * classes.before();
        if (futile
                && ((collection.lastResort() && collection.cause() == GcCollection.Cause.METASPACE)
                        || retriesForPermanentGeneration(collection))) {
            futileForMetaspace.add(collection);
        }
        lastFull = collection.scope() == GcCollection.Scope.FULL ? collection : lastFull;
    }

    /**
     * JDK 7 may log no cause. A full permanent generation normally expands before the next collection, so one that
     * keeps its size is at its limit.
     */
    private boolean retriesForPermanentGeneration(GcCollection collection) {
        GcCollection.MemoryUse classes = collection.pool(GcCollection.Pool.METASPACE);
        return process.vm().isBeforeJdk9()
                && collection.scope() == GcCollection.Scope.FULL
                && collection.cause() != GcCollection.Cause.EXPLICIT
                && lastFull != null
                && collection.startMicros() - lastFull.endMicros() <= lastFull.pauseMicros()
                && classes.capacity()
                        == lastFull.pool(GcCollection.Pool.METASPACE).capacity()
                && classes.capacity() > 0
                && classes.after() >= FULL_PERMANENT_GENERATION * classes.capacity();
    }

    @Override
    public void add(AllocationFailure failure) {
        reported.computeIfAbsent(failure.kind(), kind -> new Tally()).add(failure);
    }

    @Override
    public Stream<Finding> judge() {
        List<Finding> named = Stream.of(
                        process.exhaustion.found().stream().flatMap(this::ofHeap),
                        of(AllocationFailure.Kind.METASPACE, futileForMetaspace, metaspaceBytes),
                        of(AllocationFailure.Kind.DIRECT_BUFFERS, new Tally(), Readings.UNKNOWN),
                        of(AllocationFailure.Kind.NATIVE, new Tally(), Readings.UNKNOWN))
                .flatMap(each -> each)
                .toList();
        return named.isEmpty() ? of(AllocationFailure.Kind.UNKNOWN, new Tally(), Readings.UNKNOWN) : named.stream();
    }

    private Stream<Finding> ofHeap(Exhaustion.Found found) {
        return process.found(
                RuleName.OUT_OF_MEMORY,
                new HeapExhausted(
                        found.course(),
                        found.futile(),
                        found.reported(),
                        found.peakBytes(),
                        process.heapBytes(),
                        found.afterBytes(),
                        reported.containsKey(AllocationFailure.Kind.GC_LOCKER)),
                Finding.Severity.PROBLEM,
                found.stretch(),
                found.course() == Exhaustion.Course.ALWAYS_FULL
                        ? process.remedies.largerHeap(found.stretch())
                        : process.remedies.turnOn("HeapDumpOnOutOfMemoryError"));
    }

    private Stream<Finding> of(AllocationFailure.Kind kind, Tally futile, long usedBytes) {
        Tally errors = reported.getOrDefault(kind, new Tally());
        return Stream.of(futile, errors)
                .filter(sign -> sign.count() > 0)
                .map(Tally::stretch)
                .reduce(Stretch::including)
                .stream()
                .flatMap(stretch -> process.found(
                        RuleName.OUT_OF_MEMORY,
                        new OtherExhausted(kind, futile.count(), errors.count(), usedBytes),
                        Finding.Severity.PROBLEM,
                        stretch,
                        Remedy.NONE));
    }
}
