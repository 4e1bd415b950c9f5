package org.heapspy.analysis.findings;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Vm;

/** Finds growth of a process's live set, and rules out what only looks like it: garbage, start-up, loading and load. */
record LiveSetGrowth(ProcessEvidence process) {
    /** Growth that takes less than this may be a single request or a warm-up. */
    static final long BRIEF_MICROS = Duration.ofMinutes(10).toNanos() / 1000;

    /** Over this long, growth counts however large the heap is. */
    private static final long HOURS_MICROS = Duration.ofHours(6).toNanos() / 1000;

    /** Start-up fills the heap too, but with little garbage, and is over within a few collections. */
    private static final int LEAST_COLLECTIONS = 6;

    /** Chance makes three samples rise in a row one time in six, and this many one time in 24. */
    private static final int LEAST_SAMPLES = 4;

    /** A program that keeps more than this of what it allocates is loading its data. */
    private static final double MOST_KEPT = 0.4;

    /** Of the heap, or over hours of the live set. Less is within the noise of survivors and floating garbage. */
    private static final double LEAST_GROWTH = 0.1;

    /** Until the old space is collected, growth may be promoted garbage. That must be late enough to cover most of the way. */
    private static final double LATEST_OLD_COLLECTION = 0.6;

    /** Parallel's heap is full from here, since it keeps two survivor spaces empty. */
    private static final double FULL = 0.8;

    private static final double MOST_SLOWING = 1.5;

    /** No cache levels off here. */
    private static final double BRIMFUL = 0.9;

    /** From here a program slows down, and its leak with it. */
    private static final double AT_THE_TOP = 0.87;

    /** Growth up to a time, which collections of the old space have shown to be live. */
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

    /** Without this, the doubt about a leak would go with the first collection of the old space, and come back as a finding later. */
    private boolean risesInTooFewSamples(List<Trend.Point> live) {
        return live.size() > 1
                && live.size() < LEAST_SAMPLES
                && IntStream.range(1, live.size())
                        .allMatch(at ->
                                live.get(at).usedBytes() - live.get(at - 1).usedBytes()
                                        >= LEAST_GROWTH / 2 * process.heapBytes());
    }

    /** A process may thrash in a full heap for longer than it took to fill that. */
    private List<Trend.Point> untilFull(List<Trend.Point> points) {
        long top = points.get(points.size() - 1).usedBytes();
        int end = points.size();
        while (end > 1
                && top >= BRIMFUL * process.heapBytes()
                && points.get(end - 2).usedBytes() >= AT_THE_TOP * top) {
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

    /** The later part of a curve that flattens looks straight by itself. */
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

    /** G1 leaves some garbage in its old regions for as long as it likes, so only a full collection shows small growth there. */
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

    /** Collections after the last sample may have freed it. */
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

    /** A line between two samples far apart looks steady, whatever happened between them. The other collections show that. */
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

    /** Load comes and goes, so a level that the live set has often had before is no growth. */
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
