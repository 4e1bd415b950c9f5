package org.heapspy.analysis.findings;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Vm;

/** Finds growth of a process's live set. It rules out garbage, start-up, data loading and changes in load. */
record LiveSetGrowth(ProcessEvidence process) {
    /** Growth that takes less than this may be a single request or a warm-up. */
    static final long BRIEF_MICROS = Duration.ofMinutes(10).toNanos() / 1000;

    /** Growth that lasts this long is compared with the live set, and so counts even in a very large heap. */
    private static final long HOURS_MICROS = Duration.ofHours(6).toNanos() / 1000;

    /** Start-up fills the heap too, but with little garbage, and is over within a few collections. */
    private static final int LEAST_COLLECTIONS = 6;

    /** By chance, three samples rise in a row one time in 6, and four samples one time in 24. */
    private static final int LEAST_SAMPLES = 4;

    /** A program that keeps more than this of what it allocates is loading its data. */
    private static final double MOST_KEPT = 0.4;

    /** A share of the heap or, for growth over hours, of the live set. Less could be survivors and floating garbage. */
    private static final double LEAST_GROWTH = 0.1;

    /**
     * Until the old space is collected, growth may be promoted garbage. So the last such collection must come after
     * this share of the run's allocation.
     */
    private static final double LATEST_OLD_COLLECTION = 0.6;

    /** Parallel's heap is full at this level, since it keeps two survivor spaces empty. */
    private static final double FULL = 0.8;

    private static final double MOST_SLOWING = 1.5;

    /** A plateau at this share of the heap means that the heap is full, and not that a cache has filled. */
    private static final double COMPLETELY_FULL = 0.9;

    /** Above this share of its final use, a program with a full heap slows down, and so does its leak. */
    private static final double THRASHING = 0.87;

    /** Finds growth before a time that collections of the old space have shown to be live. */
    Optional<Growth> until(long micros) {
        // The garbage that concurrent cycles leave may hide what a daily full collection shows.
        return until(micros, process.flow.liveSet())
                .or(() -> process.flow.afterFull().between(0, micros).size() < LEAST_SAMPLES
                        ? Optional.empty()
                        : until(micros, process.flow.afterFull()));
    }

    private Optional<Growth> until(long micros, Trend samples) {
        List<Trend.Point> live = samples.between(0, micros);
        List<Trend.Point> all = process.flow.afterCollections().between(0, micros);
        if (live.isEmpty() || !isSampledLate(all, live)) {
            return Optional.empty();
        }
        Trend.Point last = live.get(live.size() - 1);
        List<Trend.Point> confirmed = Stream.concat(
                        all.stream().filter(point -> point.micros() < last.micros()), Stream.of(last))
                .toList();
        List<Trend.Point> rising = untilFull(confirmed);
        return Stream.concat(in(rising, LEAST_COLLECTIONS), in(untilFull(live), LEAST_SAMPLES))
                .filter(growth -> isNew(growth, live)
                        && isKept(growth, micros)
                        && !hasLevelled(growth, samples)
                        && isUnderWayByHalf(growth, rising))
                .findFirst()
                .map(growth -> new Growth(growth.first(), last));
    }

    /** Whether use after collections rises, with too few late collections of the old space to say whether that is garbage. */
    boolean isUnconfirmed() {
        List<Trend.Point> all = process.flow.afterCollections().points();
        List<Trend.Point> live = process.flow.liveSet().points();
        return ((live.isEmpty() || !isSampledLate(all, live))
                        && in(all, LEAST_COLLECTIONS).findAny().isPresent())
                || risesInTooFewSamples(live);
    }

    /**
     * Without this test, the "cannot tell" note would vanish at the first old collections, before there are enough
     * samples to report a leak.
     */
    private boolean risesInTooFewSamples(List<Trend.Point> live) {
        return live.size() > 1
                && live.size() < LEAST_SAMPLES
                && IntStream.range(1, live.size())
                        .allMatch(at ->
                                live.get(at).usedBytes() - live.get(at - 1).usedBytes()
                                        >= LEAST_GROWTH / 2 * process.heapBytes());
    }

    /**
     * Drops the final points at which the heap is full. A process may thrash for longer than it took to fill the heap.
     */
    private List<Trend.Point> untilFull(List<Trend.Point> points) {
        long top = points.get(points.size() - 1).usedBytes();
        int end = points.size();
        while (end > 1
                && top >= COMPLETELY_FULL * process.heapBytes()
                && points.get(end - 2).usedBytes() >= THRASHING * top) {
            end--;
        }
        return points.subList(0, end);
    }

    private Stream<Growth> in(List<Trend.Point> points, int leastPoints) {
        long ceiling = process.heapBytes() > 0 ? (long) (FULL * process.heapBytes()) : Long.MAX_VALUE;
        return Growth.in(points, ceiling)
                .filter(growth -> points.stream()
                                .filter(point ->
                                        point.micros() >= growth.first().micros())
                                .count()
                        >= leastPoints)
                .filter(growth -> growth.stretch().micros() >= BRIEF_MICROS
                        || (coversHalf(growth, points) && !isTailOfWarmUp(growth, points)))
                .filter(this::isLargeEnough)
                .filter(this::leavesGarbage);
    }

    /** The end of a flattening curve looks straight by itself, so compare it with the rate just before it. */
    private static boolean isTailOfWarmUp(Growth growth, List<Trend.Point> points) {
        long length = growth.stretch().micros();
        long start = growth.first().micros();
        long lead = length / 4;
        OptionalLong before = points.stream()
                .filter(point -> point.micros() >= start - lead)
                .mapToLong(Trend.Point::usedBytes)
                .min();
        return start - points.get(0).micros() > lead
                && (double) (growth.first().usedBytes() - before.orElseThrow()) / lead
                        > MOST_SLOWING * growth.bytes() / length;
    }

    private static boolean coversHalf(Growth growth, List<Trend.Point> points) {
        Trend.Point first = points.get(0);
        return growth.first().micros() - first.micros() <= growth.stretch().micros()
                && growth.first().allocatedBytes() - first.allocatedBytes()
                        <= growth.last().allocatedBytes() - growth.first().allocatedBytes();
    }

    /** G1 may leave garbage in old regions indefinitely, so under G1 only full collections can prove small growth. */
    private boolean isLargeEnough(Growth growth) {
        long heap = process.largestCapacity() > 0
                ? process.largestCapacity()
                : growth.last().usedBytes();
        boolean isExact = process.vm().collector() != Vm.Collector.G1 || process.count(GcCollection.Scope.FULL) > 1;
        return growth.last().allocatedBytes() >= heap
                && growth.bytes()
                        >= LEAST_GROWTH
                                * (isExact && growth.stretch().micros() >= HOURS_MICROS
                                        ? Math.max(growth.first().usedBytes(), heap / 20)
                                        : heap);
    }

    private boolean leavesGarbage(Growth growth) {
        return !process.flow.knowsAllocation()
                || growth.bytes()
                        <= MOST_KEPT
                                * (growth.last().allocatedBytes()
                                        - growth.first().allocatedBytes());
    }

    private static boolean isSampledLate(List<Trend.Point> all, List<Trend.Point> live) {
        return all.isEmpty()
                || live.get(live.size() - 1).allocatedBytes()
                        >= LATEST_OLD_COLLECTION * all.get(all.size() - 1).allocatedBytes();
    }

    /** Collections after the last live set sample may have freed the growth. */
    private boolean isKept(Growth growth, long untilMicros) {
        return process.flow.afterCollections().between(growth.last().micros(), untilMicros).stream()
                .allMatch(point -> 2 * (point.usedBytes() - growth.first().usedBytes()) >= growth.bytes());
    }

    /** One low sample lowers the floor before it, so that a plateau with a dip looks like a rise. */
    private boolean hasLevelled(Growth growth, Trend samples) {
        Stretch stretch = growth.stretch();
        long quarter = stretch.micros() / 4;
        OptionalLong third = samples.medianBetween(stretch.toMicros() - 2 * quarter, stretch.toMicros() - quarter);
        OptionalLong fourth = samples.medianBetween(stretch.toMicros() - quarter, stretch.toMicros());
        return third.isPresent()
                && fourth.isPresent()
                && fourth.getAsLong() - third.getAsLong() < Growth.LEAST_AT_END * growth.bytes()
                && growth.last().usedBytes() < FULL * process.heapBytes();
    }

    /**
     * Two distant samples always look like steady growth. Heap use after the other collections shows whether the growth
     * had begun by halfway.
     */
    private static boolean isUnderWayByHalf(Growth growth, List<Trend.Point> all) {
        Trend.Point first = growth.first();
        Trend.Point last =
                growth.last().micros() < all.get(all.size() - 1).micros() ? growth.last() : all.get(all.size() - 1);
        long base = all.stream()
                .filter(point -> point.micros() >= first.micros())
                .mapToLong(Trend.Point::usedBytes)
                .min()
                .orElse(first.usedBytes());
        return all.stream()
                .filter(point -> 2 * point.micros() >= first.micros() + last.micros()
                        && 2 * point.allocatedBytes() >= first.allocatedBytes() + last.allocatedBytes()
                        && point.micros() <= last.micros())
                .allMatch(point -> point.usedBytes() - base >= Growth.LEAST_STEP * growth.bytes());
    }

    /** Load rises and falls, so returning to a level that the live set has often had is not growth. */
    private boolean isNew(Growth growth, List<Trend.Point> live) {
        Stretch stretch = growth.stretch();
        long[] earlier = live.stream()
                .filter(point -> point.micros() < stretch.fromMicros() + stretch.micros() / 2)
                .mapToLong(Trend.Point::usedBytes)
                .sorted()
                .toArray();
        long lately = process
                .flow
                .afterCollections()
                .between(stretch.toMicros() - stretch.micros() / 10, stretch.toMicros())
                .stream()
                .mapToLong(Trend.Point::usedBytes)
                .min()
                .orElse(growth.last().usedBytes());
        return earlier.length == 0 || Math.min(lately, growth.last().usedBytes()) > earlier[earlier.length * 9 / 10];
    }
}
