package org.heapspy.analysis.findings;

import java.time.Duration;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Vm;

/** Finds Metaspace that keeps triggering collections, or keeps growing long after start-up. */
public final class MetaspaceRule implements Rule {

    /** The default threshold reaches about 100 MB after four collections, which is normal as a large program starts. */
    private static final int LEAST_COUNT = 5;

    /** Collections in this first share of the process's life belong to start-up. */
    private static final double START_UP = 0.3;

    /** Even the largest programs have loaded their classes after this time. */
    private static final long START_UP_MICROS = Duration.ofMinutes(5).toNanos() / 1000;

    /** Reflection and lambdas add a little Metaspace whenever new code runs, so smaller growth is normal. */
    private static final double LEAST_GROWTH = 0.25;

    private static final double LEAST_EARLY_GROWTH = 0.3;
    private static final long LEAST_GROWTH_BYTES = 2 << 20;
    private static final long LEAST_LATE_BYTES = 8 << 20;
    private static final int LEAST_SAMPLES = 3;

    /** A program that ends sooner may have done nothing but start. */
    private static final long BRIEF_MICROS = Duration.ofSeconds(40).toNanos() / 1000;

    public enum Growing {
        NO,
        PERHAPS_AT_START_UP,
        LONG_AFTER_START_UP
    }

    /** Enough for the classes of most programs. */
    private static final long LEAST_THRESHOLD = 128 << 20;

    /** {@code fromBytes} is unknown unless Metaspace is growing. */
    public record MetaspaceUse(Growing growing, Occurrences collections, long fromBytes, long toBytes)
            implements Result {
        @Override
        public Object variant() {
            return growing;
        }
    }

    private final ProcessEvidence process;
    private final Map<GcCollection.Scope, Tally> byScope = new EnumMap<>(GcCollection.Scope.class);
    private final Trend use = new Trend();
    private long mostBytes = Readings.UNKNOWN;
    private long unloadedMicros = Readings.UNKNOWN;
    private boolean ranOut;

    MetaspaceRule(ProcessEvidence process) {
        this.process = process;
    }

    @Override
    public void add(GcCollection collection) {
        if (collection.cause() == GcCollection.Cause.METASPACE) {
            byScope.computeIfAbsent(collection.scope(), scope -> new Tally()).add(collection);
            ranOut |= collection.lastResort();
        }
        long bytes = collection.pool(GcCollection.Pool.METASPACE).after();
        mostBytes = Math.max(mostBytes, bytes);
        if (bytes != Readings.UNKNOWN) {
            use.add(new Trend.Point(
                    collection.lastSafepoint(), collection.endMicros(), bytes, process.flow.allocatedBytes(), 0, 0));
        }
        if (collection.scope() == GcCollection.Scope.FULL || collection.scope() == GcCollection.Scope.MAJOR) {
            unloadedMicros = collection.endMicros();
        }
    }

    @Override
    public Stream<Finding> judge() {
        // Crossing the threshold once may trigger both a young and a full collection, so count only one scope.
        Tally caused = byScope.values().stream()
                .max(Comparator.comparingLong(Tally::count).thenComparingLong(Tally::totalMicros))
                .orElseGet(Tally::new);
        boolean lasting = caused.count() >= LEAST_COUNT
                && caused.stretch().toMicros() - process.startMicros() > START_UP * process.micros();
        Optional<Growth> late = growthFrom(
                        process.process().startMicros() + START_UP_MICROS, unloadedMicros, LEAST_GROWTH)
                .filter(growth -> growth.stretch().micros() >= START_UP_MICROS
                        && growth.bytes() >= LEAST_LATE_BYTES
                        && isSampled(growth));
        if (late.isPresent()) {
            return found(caused, late.get(), Growing.LONG_AFTER_START_UP, Finding.Severity.WARNING);
        } else if (ranOut) {
            return Stream.empty();
        }
        long started = process.startMicros() + (long) (START_UP * process.micros());
        Optional<Growth> early = growthFrom(started, unloadedMicros, LEAST_EARLY_GROWTH);
        if (early.isPresent()) {
            return found(
                    caused,
                    early.get(),
                    Growing.PERHAPS_AT_START_UP,
                    lasting || (process.micros() >= BRIEF_MICROS && isSampled(early.get()))
                            ? Finding.Severity.WARNING
                            : Finding.Severity.NOTE);
        } else if (unloadedMicros < started
                && growthFrom(started, process.endMicros(), LEAST_EARLY_GROWTH).isPresent()) {
            return process.cannotTell(RuleName.METASPACE, CannotTell.Lack.OLD_COLLECTIONS);
        }
        return caused.count() == 0
                ? Stream.empty()
                : process.found(
                        RuleName.METASPACE,
                        new MetaspaceUse(Growing.NO, caused.occurrences(), Readings.UNKNOWN, mostBytes),
                        lasting ? Finding.Severity.WARNING : Finding.Severity.NOTE,
                        caused.stretch(),
                        higherThreshold());
    }

    /** Suggests no flag, since a higher threshold would only hide a class loader leak. */
    private Stream<Finding> found(Tally caused, Growth growth, Growing growing, Finding.Severity severity) {
        return process.found(
                RuleName.METASPACE,
                new MetaspaceUse(
                        growing,
                        caused.occurrences(),
                        growth.first().usedBytes(),
                        growth.last().usedBytes()),
                severity,
                growth.stretch(),
                Remedy.NONE);
    }

    private boolean isSampled(Growth growth) {
        return use.between(growth.first().micros(), growth.last().micros()).size() >= LEAST_SAMPLES;
    }

    /** Only a collection of the old space unloads classes, and its effect may show only in the first figure after it. */
    private Optional<Growth> growthFrom(long fromMicros, long toMicros, double leastShare) {
        long until = use.between(toMicros, Long.MAX_VALUE).stream()
                .findFirst()
                .map(Trend.Point::micros)
                .orElse(toMicros);
        List<Trend.Point> points = toMicros == Readings.UNKNOWN ? List.of() : use.between(fromMicros, until);
        return Growth.in(points, Long.MAX_VALUE)
                .filter(growth -> growth.bytes()
                        >= Math.max(
                                LEAST_GROWTH_BYTES, leastShare * growth.first().usedBytes()))
                .filter(growth -> points.stream()
                        .allMatch(point -> point.micros() > growth.first().micros()
                                || point.usedBytes() < growth.last().usedBytes()))
                .findFirst();
    }

    /** A JDK 7 log with no header looks like a JDK 8 log, and each JDK rejects the other's option. */
    private Remedy higherThreshold() {
        Vm vm = process.vm();
        long threshold = Math.max(LEAST_THRESHOLD, 2 * mostBytes);
        String option = vm.jdk() == 7 ? "PermSize" : "MetaspaceSize";
        boolean knowsOption = vm.jdk() != 8 || !vm.options().isEmpty();
        return mostBytes > 0 && knowsOption && threshold <= vm.options().getOrDefault("Max" + option, Long.MAX_VALUE)
                ? process.remedies.raise(option, threshold, Remedies.size(threshold))
                : Remedy.NONE;
    }
}
