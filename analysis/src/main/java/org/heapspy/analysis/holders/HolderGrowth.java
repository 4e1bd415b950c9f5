package org.heapspy.analysis.holders;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Strength;

/**
 * How the holders of one program changed over two or more snapshots. The changes add up to the heap's.
 *
 * @param changes those that grew most first
 * @param pathlessBytes the change in what has no path
 */
public record HolderGrowth(List<Change> changes, long pathlessBytes) {
    /** A JVM's own tables grow by less than this as it warms up. */
    private static final long LEAST_BYTES = 256 << 10;

    /** A full cache varies by less than this share, as its entries differ in size. */
    private static final double LEAST_SHARE = 0.1;

    /** A holder that grows in an interval by less than this share of its mean has stopped. */
    private static final double STILL_GROWING = 0.1;

    /** What is kept of one snapshot, so that its objects can go. The paths of small holders are left out. */
    public record Sample(List<Holder> holders, Map<Holder, List<Place>> paths, long pathlessBytes) {
        public static Sample of(HeapAnalysis heap) {
            Holders holders = Holders.of(heap);
            return new Sample(
                    holders.all(),
                    holders.all().stream()
                            .filter(holder -> holder.allBytes() >= LEAST_BYTES / 4)
                            .collect(Collectors.toMap(holder -> holder, holders::pathOf)),
                    heap.totals().bytes(Strength.NONE));
        }
    }

    /**
     * @param holder as it is in the last snapshot that has it
     * @param bytes in each snapshot, inside the heap and outside it
     * @param nativeBytes the part of the growth that is outside the heap
     */
    public record Change(Holder holder, List<Place> path, List<Long> bytes, long nativeBytes) {
        public long growthBytes() {
            return bytes.get(bytes.size() - 1) - bytes.get(0);
        }

        /** What the collector may clear at any time is no leak, however it grows. */
        public boolean keepsGrowing() {
            double mean = (double) growthBytes() / (bytes.size() - 1);
            return holder.strength() != Strength.SOFT
                    && holder.strength() != Strength.WEAK
                    && growthBytes() >= Math.max(LEAST_BYTES, LEAST_SHARE * bytes.get(0))
                    && IntStream.range(1, bytes.size())
                            .allMatch(at -> bytes.get(at) - bytes.get(at - 1)
                                    >= (at == bytes.size() - 1 ? STILL_GROWING * mean : 0));
        }
    }

    /** Whoever else points into a holder comes and goes, so holders are matched by their first place. */
    private record Key(Place place, Strength strength) {}

    /** In the order in which they were taken. */
    public static HolderGrowth of(List<Sample> samples) {
        List<Map<Key, List<Holder>>> byKey = samples.stream()
                .<Map<Key, List<Holder>>>map(sample -> sample.holders.stream()
                        .collect(Collectors.groupingBy(
                                holder -> new Key(holder.place(), holder.strength()),
                                LinkedHashMap::new,
                                Collectors.toList())))
                .toList();
        List<Change> changes = byKey.stream()
                .flatMap(holders -> holders.keySet().stream())
                .distinct()
                .map(key -> changeOf(
                        samples,
                        byKey.stream()
                                .map(holders -> holders.getOrDefault(key, List.of()))
                                .toList()))
                .sorted(Comparator.comparingLong(change -> -change.growthBytes()))
                .toList();
        return new HolderGrowth(changes, samples.get(samples.size() - 1).pathlessBytes - samples.get(0).pathlessBytes);
    }

    /** The fastest first. */
    public List<Change> leaks() {
        return changes.stream().filter(Change::keepsGrowing).toList();
    }

    /** Of the heap, and of direct buffers. */
    public long growthBytes() {
        return changes.stream().mapToLong(Change::growthBytes).sum() + pathlessBytes;
    }

    /** So many of those that changed most, either way. Those that grew most come first. */
    public List<Change> largest(int most) {
        return changes.stream()
                .filter(change -> change.growthBytes() != 0)
                .sorted(Comparator.comparingLong(change -> -Math.abs(change.growthBytes())))
                .limit(most)
                .sorted(Comparator.comparingLong(change -> -change.growthBytes()))
                .toList();
    }

    private static Change changeOf(List<Sample> samples, List<List<Holder>> inEach) {
        int last = IntStream.range(0, inEach.size())
                .filter(at -> !inEach.get(at).isEmpty())
                .max()
                .orElseThrow();
        Holder holder = inEach.get(last).get(0);
        ToLongFunction<List<Holder>> outside =
                holders -> holders.stream().mapToLong(Holder::nativeBytes).sum();
        return new Change(
                holder,
                samples.get(last).paths.getOrDefault(holder, holder.named()),
                inEach.stream()
                        .map(holders ->
                                holders.stream().mapToLong(Holder::allBytes).sum())
                        .toList(),
                outside.applyAsLong(inEach.get(inEach.size() - 1)) - outside.applyAsLong(inEach.get(0)));
    }
}
