package org.heapspy.analysis.findings;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.heapspy.analysis.StoppedTime;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Stall;
import org.heapspy.source.Sink;

/** All that the rules need of a run, or of a range of it, in a size that does not grow with it. It is fed in the run's order. */
public final class Evidence implements Sink {
    /** A run whose first collection is its JVM's first, and this early, is timed from the JVM's start. */
    private static final long START_UP_MICROS = 60_000_000;

    final RunTraits traits;
    final Flow flow;
    private Supplier<Optional<Finding>> byHolders = Optional::empty;
    final StoppedTime stopped = new StoppedTime();
    final Tally collections = new Tally();
    final Tally pauses = new Tally();
    final Tally longPauses = new Tally();
    final Tally withCpuTimes = new Tally();
    final Tally starved = new Tally();
    final Tally fragmented = new Tally();
    final Tally copyFailures = new Tally();
    final Tally concurrentFailures = new Tally();

    private final Tally[][] byCauseAndScope =
            new Tally[GcCollection.Cause.values().length][GcCollection.Scope.values().length];
    private final Map<Stall.Kind, Tally> stalls = new EnumMap<>(Stall.Kind.class);
    private final boolean fromStart;
    private long startMicros = Readings.UNKNOWN;
    private long endMicros;
    private long safepoint = Readings.UNKNOWN;
    private long limitBytes = Readings.UNKNOWN;
    private long capacityBytes = Readings.UNKNOWN;

    private long metaspaceBytes = Readings.UNKNOWN;

    /** {@code fromStart} is false for a range that begins later than its run. */
    public Evidence(RunTraits traits, boolean fromStart) {
        this.traits = traits;
        this.fromStart = fromStart;
        flow = new Flow(traits);
        Stream.of(byCauseAndScope).forEach(row -> Arrays.setAll(row, scope -> new Tally()));
        Stream.of(Stall.Kind.values()).forEach(kind -> stalls.put(kind, new Tally()));
    }

    @Override
    public void frame(Frame frame) {
        if (frame.objects() != null && frame.objects().isReal()) {
            objects(new HeapAnalysis(frame.objects()), frame.safepoint().index());
        }
        Readings readings = frame.readings();
        HeapUse use = HeapUse.of(frame);
        frame(
                frame.safepoint().index(),
                frame.safepoint().timeMicros(),
                use.inBytes() ? use : new HeapUse(Readings.UNKNOWN, Readings.UNKNOWN, false),
                readings.limitBytes(),
                readings.allocatedBytes());
    }

    public void frame(long index, long micros, HeapUse use, long limit, long allocated) {
        safepoint = index;
        addTime(micros, micros);
        limitBytes = Math.max(limitBytes, limit);
        capacityBytes = Math.max(capacityBytes, use.capacity());
        flow.frame(index, micros, use.used(), allocated);
    }

    @Override
    public void report(Report report) {
        if (report instanceof GcCollection collection) {
            add(collection);
        } else if (report instanceof Stall stall) {
            addTime(
                    stall.startMicros(),
                    stall.startMicros() + Math.max(0, Math.max(stall.micros(), stall.stoppedMicros())));
            stalls(stall.kind()).add(safepoint, safepoint, stall.startMicros(), stall.micros());
            stopped.add(stall);
        }
    }

    /** A real heap's objects, which are judged only when the rules are asked. */
    public void objects(HeapAnalysis heap, long safepoint) {
        byHolders = () -> HolderRule.judge(heap, safepoint);
    }

    Optional<Finding> findingOnHolders() {
        return byHolders.get();
    }

    public RunTraits traits() {
        return traits;
    }

    public Flow flow() {
        return flow;
    }

    /** Its limit or, where that is not known, the most that was committed. */
    public long heapBytes() {
        return limitBytes > 0 ? limitBytes : capacityBytes;
    }

    boolean knowsLimit() {
        return limitBytes > 0 || traits.origin() == RunTraits.Origin.SIMULATOR;
    }

    long largestCapacity() {
        return capacityBytes;
    }

    long metaspaceBytes() {
        return metaspaceBytes;
    }

    long micros() {
        return startMicros == Readings.UNKNOWN ? 0 : endMicros - startMicros;
    }

    /** How far into the run a time is, from 0 to 1. */
    double shareAt(long micros) {
        return (double) (micros - startMicros) / Math.max(1, micros());
    }

    Tally stalls(Stall.Kind kind) {
        return requireNonNull(stalls.get(kind));
    }

    Tally caused(GcCollection.Cause cause, GcCollection.Scope scope) {
        return byCauseAndScope[cause.ordinal()][scope.ordinal()];
    }

    /** The scope that this cause has led to most often. */
    Tally mostCaused(GcCollection.Cause cause) {
        return Collections.max(
                List.of(byCauseAndScope[cause.ordinal()]),
                Comparator.comparingLong(Tally::count).thenComparingLong(Tally::totalMicros));
    }

    long count(GcCollection.Scope scope) {
        return Stream.of(byCauseAndScope)
                .mapToLong(row -> row[scope.ordinal()].count())
                .sum();
    }

    boolean knowsCauses() {
        return Stream.of(byCauseAndScope[GcCollection.Cause.UNKNOWN.ordinal()])
                        .mapToLong(Tally::count)
                        .sum()
                < collections.count();
    }

    /** Those that the collector had to run, and nobody asked for. */
    long forcedFullCollections() {
        return Stream.of(
                        GcCollection.Cause.UNKNOWN,
                        GcCollection.Cause.ALLOCATION,
                        GcCollection.Cause.HUMONGOUS_ALLOCATION,
                        GcCollection.Cause.HEURISTIC,
                        GcCollection.Cause.GC_LOCKER)
                .mapToLong(cause -> caused(cause, GcCollection.Scope.FULL).count())
                .sum();
    }

    private void add(GcCollection collection) {
        if (collections.count() == 0
                && fromStart
                && collection.gcId() <= 0
                && collection.startMicros() < START_UP_MICROS) {
            startMicros = 0;
        }
        addTime(collection.startMicros(), collection.endMicros());
        long paused = collection.pauses().isEmpty() ? Readings.UNKNOWN : 0;
        for (GcCollection.Pause pause : collection.pauses()) {
            paused += pause.micros();
            pauses.add(pause.safepoint(), pause.safepoint(), pause.startMicros(), pause.micros());
            if (LongPauseRule.isLong(collection, pause)) {
                longPauses.add(collection.firstSafepoint(), pause.safepoint(), pause.startMicros(), pause.micros());
            }
        }
        collections.add(collection, paused);
        caused(collection.cause(), collection.scope()).add(collection, paused);
        addIf(collection.cpu().realMicros() != Readings.UNKNOWN, withCpuTimes, collection, paused);
        addIf(CpuStarvedRule.isStarved(collection), starved, collection, paused);
        addIf(FragmentationRule.failedWithRoomLeft(collection, this), fragmented, collection, paused);
        addIf(
                collection.failures().contains(GcCollection.Failure.EVACUATION)
                        || collection.failures().contains(GcCollection.Failure.PROMOTION),
                copyFailures,
                collection,
                paused);
        addIf(ConcurrentFailureRule.failed(collection, traits.vm()), concurrentFailures, collection, paused);
        metaspaceBytes = Math.max(
                metaspaceBytes, collection.pool(GcCollection.Pool.METASPACE).after());
        flow.add(collection, paused);
    }

    private static void addIf(boolean holds, Tally tally, GcCollection collection, long paused) {
        if (holds) {
            tally.add(collection, paused);
        }
    }

    private void addTime(long from, long to) {
        startMicros = startMicros == Readings.UNKNOWN ? from : Math.min(startMicros, from);
        endMicros = Math.max(endMicros, to);
    }
}
