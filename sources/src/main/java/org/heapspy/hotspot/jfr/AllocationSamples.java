package org.heapspy.hotspot.jfr;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import jdk.jfr.consumer.RecordedThread;
import org.heapspy.compose.AllocationSites;
import org.jspecify.annotations.Nullable;

/**
 * Corrects the weights of allocation samples to count only bytes allocated during the recording. HotSpot weights a
 * sample by the bytes that its platform thread has allocated since that thread's previous sample, or since it started.
 * So a first sample can include bytes from before the recording. The threads' totals at both ends of each chunk show
 * how many.
 */
final class AllocationSamples {
    /** The limit on carrier threads in the default virtual thread scheduler. */
    private static final int MOST_CARRIERS = 256;

    private static final int MOST_HEAVY_SAMPLES = 4 * MOST_CARRIERS;
    private static final Comparator<Sample> BY_WEIGHT = Comparator.comparingLong(Sample::weight);

    /** The samples of a virtual thread do not name its carrier, so all carriers count as one. */
    record Allocator(long threadId, boolean isCarrier) {
        static Allocator of(@Nullable RecordedThread thread) {
            if (thread == null) {
                return new Allocator(-1, false);
            }
            return new Allocator(
                    thread.getId(),
                    (thread.hasField("virtual") && thread.getBoolean("virtual"))
                            || (thread.getThreadGroup() != null
                                    && "CarrierThreads"
                                            .equals(thread.getThreadGroup().getName())));
        }
    }

    private record Sample(long nanos, AllocationSites.Site site, long weight) {}

    /** The first and the last of a platform thread's totals. */
    private record Totals(boolean isCarrier, long firstNanos, long first, long last) {
        Totals and(Totals other) {
            return new Totals(
                    isCarrier,
                    Math.min(firstNanos, other.firstNanos),
                    Math.min(first, other.first),
                    Math.max(last, other.last));
        }
    }

    private final ObjLongConsumer<AllocationSites.Site> count;
    private final Map<Long, Totals> totals = new HashMap<>();
    private final Set<Long> started = new HashSet<>();
    private final Map<Long, Sample> firstOfThread = new HashMap<>();
    private final Map<Long, Long> weightOfThread = new HashMap<>();
    private final PriorityQueue<Sample> heaviestOfCarriers = new PriorityQueue<>(BY_WEIGHT);
    private long weightOfCarriers;
    private long firstTotalsNanos = Long.MAX_VALUE;
    private long secondTotalsNanos = Long.MAX_VALUE;

    AllocationSamples(ObjLongConsumer<AllocationSites.Site> count) {
        this.count = count;
    }

    void threadStarted(Allocator thread) {
        if (!thread.isCarrier()) {
            started.add(thread.threadId());
        }
    }

    void total(Allocator thread, long nanos, long bytes) {
        firstTotalsNanos = Math.min(firstTotalsNanos, nanos);
        Totals known = totals.get(thread.threadId());
        if (known != null) {
            secondTotalsNanos = Math.min(secondTotalsNanos, Math.max(known.firstNanos(), nanos));
        }
        totals.merge(thread.threadId(), new Totals(thread.isCarrier(), nanos, bytes, bytes), Totals::and);
    }

    /** Counts a sample at once, or holds it back if it may be its thread's first. */
    void sampled(Allocator by, long nanos, AllocationSites.Site site, long weight) {
        var sample = new Sample(nanos, site, weight);
        if (by.isCarrier()) {
            weightOfCarriers += weight;
            heaviestOfCarriers.add(sample);
            if (heaviestOfCarriers.size() > MOST_HEAVY_SAMPLES) {
                count(heaviestOfCarriers.remove(), 0);
            }
            return;
        }
        weightOfThread.merge(by.threadId(), weight, Long::sum);
        Sample first = firstOfThread.putIfAbsent(by.threadId(), sample);
        if (first != null) {
            firstOfThread.put(by.threadId(), first.nanos() <= nanos ? first : sample);
            count(first.nanos() <= nanos ? sample : first, 0);
        }
    }

    /** Counts the held-back samples. Returns the bytes left out because they may, or may not, predate the recording. */
    long finish() {
        long doubtful = 0;
        for (Map.Entry<Long, Sample> first : firstOfThread.entrySet()) {
            long thread = first.getKey();
            Totals own = totals.get(thread);
            if (own != null) {
                count(first.getValue(), bytesFromBefore(weightOfThread.getOrDefault(thread, 0L), List.of(own)));
            } else if (started.contains(thread)
                    || firstTotalsNanos < first.getValue().nanos()) {
                count(first.getValue(), 0);
            } else {
                doubtful += first.getValue().weight();
            }
        }
        List<Sample> heavy = new ArrayList<>(heaviestOfCarriers);
        if (totals.isEmpty()) {
            return doubtful + countAllButOutliers(heavy);
        }
        countOfCarriers(heavy);
        return doubtful;
    }

    /** The sample weight beyond what the threads allocated in the recording, but at most what they had before it. */
    private long bytesFromBefore(long weight, List<Totals> threads) {
        long before = threads.stream().mapToLong(this::before).sum();
        long during = threads.stream().mapToLong(Totals::last).sum() - before;
        return Math.max(0, Math.min(before, weight - during));
    }

    /**
     * The bytes that a thread allocated before the recording, or 0 if it is missing from the first round of totals. On
     * JDK 17, the times within a round differ slightly.
     */
    private long before(Totals thread) {
        return thread.firstNanos() - firstTotalsNanos <= secondTotalsNanos - thread.firstNanos() ? thread.first() : 0;
    }

    /**
     * Subtracts the carriers' bytes from before the recording. Each carrier has at most one sample with such bytes, so
     * it looks for the earliest sample that weighs at least an equal share of them.
     */
    private void countOfCarriers(List<Sample> heavy) {
        List<Totals> carriers =
                totals.values().stream().filter(Totals::isCarrier).toList();
        long old = bytesFromBefore(weightOfCarriers, carriers);
        heavy.sort(Comparator.comparingLong(Sample::nanos));
        for (long left = carriers.stream().filter(each -> before(each) > 0).count(); left > 0 && old > 0; left--) {
            long share = old / left;
            Sample first = heavy.stream()
                    .filter(sample -> sample.weight() >= share)
                    .findFirst()
                    .or(() -> heavy.stream().max(BY_WEIGHT))
                    .orElse(null);
            if (first != null) {
                heavy.remove(first);
                count(first, old);
                old -= first.weight();
            }
        }
        heavy.forEach(sample -> count(sample, 0));
    }

    /**
     * Without totals, treats samples that each outweigh all ordinary ones together as carriers' first samples. Drops
     * them, and returns their bytes.
     */
    private long countAllButOutliers(List<Sample> heavy) {
        heavy.sort(BY_WEIGHT.reversed());
        int outliers = 0;
        long lighter = weightOfCarriers;
        for (int rank = 0; rank < Math.min(MOST_CARRIERS, heavy.size() / 2); rank++) {
            lighter -= heavy.get(rank).weight();
            outliers = heavy.get(rank).weight() > lighter ? rank + 1 : outliers;
        }
        heavy.stream().skip(outliers).forEach(sample -> count(sample, 0));
        return heavy.stream().limit(outliers).mapToLong(Sample::weight).sum();
    }

    private void count(Sample sample, long lessBytes) {
        if (sample.weight() > lessBytes) {
            count.accept(sample.site(), sample.weight() - lessBytes);
        }
    }
}
