package org.heapspy.analysis.holders;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Readings;
import org.heapspy.model.Strength;

/** Judges the holders of a running program from a few snapshots that are seconds apart. It keeps none of their objects. */
public final class LeakSearch {
    /**
     * When each snapshot is due, as a share of the whole time. The spacing is uneven, to avoid aliasing with a
     * program's own cycle.
     */
    public static final List<Double> SCHEDULE = List.of(0.0, 0.21, 0.52, 0.73, 1.0);

    public static final int LEAST_SNAPSHOTS = 3;
    /** A queue that would fill the heap within this time is a backlog, not a short burst. */
    public static final Duration SOON = Duration.ofMinutes(15);

    /** A warm-up slows down. A leak's rate in the second half is at least this share of its rate in the first. */
    private static final double LEAST_LATE_RATE = 0.4;
    /** A slowed holder may still leak if its last interval's rate is at least this share of the previous interval's. */
    private static final double LEAST_LAST_RATE = 0.7;
    /** Steady growth is within this factor of its mean rate in every interval. */
    private static final double STEADY = 2.5;

    private final List<HolderGrowth.Sample> samples = new ArrayList<>();
    private final List<Map<Holder, EntrySample>> entries = new ArrayList<>();
    private final List<Instant> times = new ArrayList<>();
    private long roomBytes = Readings.UNKNOWN;

    /** About a holder that grew from each snapshot to the next. */
    public enum Verdict {
        /** It grows at an even rate. */
        LIKELY_LEAK,
        /** It grows unevenly. */
        POSSIBLE_LEAK,
        /** A queue that is being consumed, but would still fill the heap soon. */
        BACKLOG,
        SLOWS_DOWN,
        TURNS_OVER,
        AWAITS_COLLECTION;

        public boolean isLeak() {
            return this == LIKELY_LEAK || this == POSSIBLE_LEAK || this == BACKLOG;
        }
    }

    public record Grower(HolderGrowth.Change change, Verdict verdict, Turnover turnover) {}

    /**
     * What the snapshots show.
     *
     * @param millis of each snapshot, from the first
     * @param growers the leaks first, and of those the fastest first
     */
    public record Result(HolderGrowth growth, List<Long> millis, List<Grower> growers) {
        public List<Grower> leaks() {
            return growers.stream().filter(grower -> grower.verdict.isLeak()).toList();
        }

        public Optional<Grower> growerOf(HolderGrowth.Change change) {
            return growers.stream()
                    .filter(grower -> grower.change.equals(change))
                    .findFirst();
        }

        public long spanMillis() {
            return millis.get(millis.size() - 1);
        }
    }

    /** {@code limitBytes} is the most that the heap may hold, or {@link Readings#UNKNOWN}. */
    public void add(HeapAnalysis heap, Instant taken, long limitBytes) {
        roomBytes = limitBytes > 0 ? Math.max(0, limitBytes - heap.totals().bytes(Strength.STRONG)) : Readings.UNKNOWN;
        samples.add(HolderGrowth.Sample.of(heap));
        entries.add(JavaHeap.of(heap.snapshot())
                .map(java -> EntrySample.of(heap, java))
                .orElse(Map.of()));
        times.add(taken);
    }

    /** Needs at least {@link #LEAST_SNAPSHOTS} snapshots. */
    public Result result() {
        HolderGrowth growth = HolderGrowth.of(samples);
        List<Long> millis = times.stream()
                .map(time -> Duration.between(times.get(0), time).toMillis())
                .toList();
        return new Result(
                growth,
                millis,
                growth.leaks().stream()
                        .map(change -> judge(change, millis))
                        .sorted(Comparator.comparing(grower -> !grower.verdict.isLeak()))
                        .toList());
    }

    private Grower judge(HolderGrowth.Change change, List<Long> millis) {
        // A place's own and shared objects may behave differently. One part whose entries stay is enough for a leak.
        Turnover turnover = change.holders().stream()
                .map(Holder::name)
                .distinct()
                .map(name -> turnoverOf(change, name))
                .min(Comparator.naturalOrder())
                .orElseThrow();
        int last = millis.size() - 1;
        ToDoubleBiFunction<Integer, Integer> rate =
                (from, to) -> (double) (change.bytes().get(to) - change.bytes().get(from))
                        / Math.max(1, millis.get(to) - millis.get(from));
        double mean = rate.applyAsDouble(0, last);
        boolean steady = IntStream.range(0, last)
                .mapToDouble(at -> rate.applyAsDouble(at, at + 1))
                .allMatch(each -> each > mean / STEADY && each < mean * STEADY);
        Verdict verdict;
        if (turnover == Turnover.LEAVE) {
            boolean isQueue = entries.get(last)
                    .getOrDefault(change.holder(), EntrySample.EMPTY)
                    .isQueue();
            verdict = isQueue && steady && roomBytes != Readings.UNKNOWN && mean * SOON.toMillis() >= roomBytes
                    ? Verdict.BACKLOG
                    : Verdict.TURNS_OVER;
        } else if (turnover == Turnover.AWAIT_COLLECTION) {
            verdict = Verdict.AWAITS_COLLECTION;
        } else if (rate.applyAsDouble(last / 2, last) < LEAST_LATE_RATE * rate.applyAsDouble(0, last / 2)) {
            // A leak may show only once a warm-up is over.
            boolean goesOn = change.bytes().get(last) - change.bytes().get(last / 2) >= HolderGrowth.LEAST_BYTES
                    && rate.applyAsDouble(last - 1, last) >= LEAST_LAST_RATE * rate.applyAsDouble(last - 2, last - 1);
            verdict = goesOn ? Verdict.POSSIBLE_LEAK : Verdict.SLOWS_DOWN;
        } else {

            verdict = steady ? Verdict.LIKELY_LEAK : Verdict.POSSIBLE_LEAK;
        }
        return new Grower(change, verdict, turnover);
    }

    private Turnover turnoverOf(HolderGrowth.Change change, String part) {
        List<EntrySample> inEach = new ArrayList<>();
        List<Long> counts = new ArrayList<>();
        for (Map<Holder, EntrySample> sampled : entries) {
            Optional<Holder> holder = change.holders().stream()
                    .filter(each -> each.name().equals(part) && sampled.containsKey(each))
                    .findFirst();
            inEach.add(holder.map(sampled::get).orElse(EntrySample.EMPTY));
            counts.add(holder.map(each -> each.entries() > 0 ? each.entries() : each.instances())
                    .orElse(0L));
        }
        return Turnover.of(inEach, counts.get(counts.size() - 1) - counts.get(0));
    }
}
