package org.heapspy.analysis.holders;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    /** Less growth is never called a leak. */
    public static final long LEAST_BYTES = 4 * HolderRows.LEAST_BYTES;

    /**
     * The least growth of a leak, as a share of the heap. It is lower with more snapshots, as noise seldom rises in
     * each.
     */
    private static final double LEAST_OF_HEAP = 0.01;

    private static final double LEAST_OF_HEAP_IF_REPEATED = 0.001;

    /** The JDK's own tables grow as a program warms up. */
    private static final double LEAST_OF_HEAP_IN_JDK = 0.1;

    /** A full cache varies by less than this share of its bytes, as its entries differ in size. */
    private static final double LEAST_SHARE = 0.1;

    /** A full cache's entry count varies far less than its bytes. */
    private static final double LEAST_SHARE_OF_ENTRIES = 0.02;

    /** A holder has stopped growing if an interval adds less than this share of its mean growth per interval. */
    private static final double STILL_GROWING = 0.1;

    /** With two snapshots, fewer new objects than this count as a one-off buffer, unless they are very large. */
    private static final int LEAST_NEW_INSTANCES = 4;

    private static final long LEAST_BYTES_OF_FEW = 8 << 20;

    /** What is kept of one snapshot, so that its objects can go. The paths of small holders are left out. */
    public record Sample(List<Holder> holders, Map<Holder, List<List<Place>>> paths, long pathlessBytes) {
        public static Sample of(HeapAnalysis heap) {
            Holders holders = Holders.of(heap);
            return new Sample(
                    holders.all(),
                    holders.all().stream()
                            .filter(holder -> holder.allBytes() >= HolderRows.LEAST_BYTES)
                            .collect(Collectors.toMap(holder -> holder, holders::pathsOf)),
                    heap.totals().bytes(Strength.NONE));
        }
    }

    /**
     * One holder over all the snapshots.
     *
     * @param holder as it is in the last snapshot that has it
     * @param holders those that it stands for, in all the snapshots
     * @param paths one for each place that the holder names
     * @param bytes in each snapshot, inside the heap and outside it
     * @param nativeBytes the part of the growth that is outside the heap
     */
    public record Change(
            Holder holder,
            List<Holder> holders,
            List<List<Place>> paths,
            List<Long> bytes,
            long nativeBytes,
            boolean keepsGrowing) {
        public long growthBytes() {
            return bytes.get(bytes.size() - 1) - bytes.get(0);
        }
    }

    private record Key(Place place, Strength strength) {}

    public static HolderGrowth between(List<HeapAnalysis> snapshots) {
        return of(snapshots.stream().map(Sample::of).toList());
    }

    /** In the order in which they were taken. */
    public static HolderGrowth of(List<Sample> samples) {
        // The other places that point into a holder change over time, so a shared holder is matched by its place with
        // the most bytes over all snapshots.
        Map<Place, Long> presence = new HashMap<>();
        samples.forEach(sample -> sample.holders.forEach(
                holder -> holder.named().forEach(place -> presence.merge(place, holder.allBytes(), Long::sum))));
        Comparator<Place> order = Comparator.comparing((Place place) -> presence.getOrDefault(place, 0L))
                .thenComparing(Place::name);
        long heapBytes = samples.get(samples.size() - 1).holders.stream()
                .mapToLong(Holder::retainedBytes)
                .sum();
        List<Map<Key, List<Holder>>> byKey = samples.stream()
                .<Map<Key, List<Holder>>>map(sample -> sample.holders.stream()
                        .collect(Collectors.groupingBy(
                                holder -> new Key(Collections.max(holder.named(), order), holder.strength()),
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
                                .toList(),
                        heapBytes))
                .sorted(Comparator.comparingLong(change -> -change.growthBytes()))
                .toList();
        return new HolderGrowth(changes, samples.get(samples.size() - 1).pathlessBytes - samples.get(0).pathlessBytes);
    }

    /**
     * The leaks, fastest first. A holder is left out if faster ones already name all its places, so the table of a map
     * with shared entries is not reported as a second leak.
     */
    public List<Change> leaks() {
        Set<Place> named = new HashSet<>();
        return changes.stream()
                .filter(change -> change.keepsGrowing && named.addAll(change.holder.named()))
                .toList();
    }

    /** Of the heap, and of direct buffers. */
    public long growthBytes() {
        return changes.stream().mapToLong(Change::growthBytes).sum() + pathlessBytes;
    }

    /** The {@code most} largest changes in either direction, ordered by growth. */
    public List<Change> largest(int most) {
        return changes.stream()
                .filter(change -> change.growthBytes() != 0)
                .sorted(Comparator.comparingLong(change -> -Math.abs(change.growthBytes())))
                .limit(most)
                .sorted(Comparator.comparingLong(change -> -change.growthBytes()))
                .toList();
    }

    private static Change changeOf(List<Sample> samples, List<List<Holder>> inEach, long heapBytes) {
        int last = IntStream.range(0, inEach.size())
                .filter(at -> !inEach.get(at).isEmpty())
                .max()
                .orElseThrow();
        Holder holder = inEach.get(last).get(0);
        ToLongFunction<List<Holder>> outside =
                holders -> holders.stream().mapToLong(Holder::nativeBytes).sum();
        List<Long> bytes = inEach.stream()
                .map(holders -> holders.stream().mapToLong(Holder::allBytes).sum())
                .toList();
        List<Holder> newest = inEach.get(inEach.size() - 1);
        boolean gainsEntries =
                instancesIn(newest, holder) > (1 + LEAST_SHARE_OF_ENTRIES) * instancesIn(inEach.get(0), holder);
        // Growth in the last interval alone is no more evidence than two snapshots give.
        boolean isRepeated = samples.size() > 2 && bytes.get(bytes.size() - 2) - bytes.get(0) >= noiseIn(bytes);
        boolean isOneStep = !isRepeated
                && instancesIn(newest, holder) - instancesIn(inEach.get(0), holder) < LEAST_NEW_INSTANCES
                && entriesIn(newest) - entriesIn(inEach.get(0)) < LEAST_NEW_INSTANCES;
        // Many threads that are suddenly in one method are serving a burst of requests.
        boolean isBurst = samples.size() > 2
                && !isRepeated
                && holder.places() > 1
                && holder.named().get(0).kind() == Place.Kind.LOCAL_VARIABLE;
        double least = Math.max(
                Math.max(
                        (double) (isOneStep ? LEAST_BYTES_OF_FEW : LEAST_BYTES),
                        gainsEntries ? 0 : LEAST_SHARE * bytes.get(0)),
                leastShareOfHeap(holder, isRepeated) * heapBytes);
        // What the collector may clear at any time is no leak, however it grows.
        boolean isKept = holder.strength() != Strength.SOFT && holder.strength() != Strength.WEAK;
        return new Change(
                holder,
                inEach.stream().flatMap(List::stream).toList(),
                samples.get(last)
                        .paths
                        .getOrDefault(
                                holder, holder.named().stream().map(List::of).toList()),
                bytes,
                outside.applyAsLong(newest) - outside.applyAsLong(inEach.get(0)),
                isKept && !isBurst && risesBy(bytes, least));
    }

    private static long instancesIn(List<Holder> holders, Holder like) {
        return holders.stream()
                .filter(holder -> holder.mainClass().equals(like.mainClass()))
                .mapToLong(Holder::instances)
                .sum();
    }

    private static long entriesIn(List<Holder> holders) {
        return holders.stream().mapToLong(Holder::entries).sum();
    }

    private static double leastShareOfHeap(Holder holder, boolean isRepeated) {
        boolean ofJdk = holder.named().stream()
                .allMatch(place -> place.isGeneric()
                        || place.kind() == Place.Kind.FINALIZER_QUEUE
                        || Roles.isJdk(place.className()));
        if (ofJdk && (Roles.isJdk(holder.mainClass()) || holder.mainClass().endsWith("[]"))) {
            return isRepeated ? LEAST_OF_HEAP : LEAST_OF_HEAP_IN_JDK;
        }
        return isRepeated ? LEAST_OF_HEAP_IF_REPEATED : LEAST_OF_HEAP;
    }

    /** A smaller change in one interval is neither a rise nor a fall. */
    private static double noiseIn(List<Long> bytes) {
        return STILL_GROWING * (bytes.get(bytes.size() - 1) - bytes.get(0)) / (bytes.size() - 1);
    }

    /** Whether the bytes grow by at least {@code least}, never fall by much, and still rise in the last interval. */
    private static boolean risesBy(List<Long> bytes, double least) {
        int last = bytes.size() - 1;
        long growth = bytes.get(last) - bytes.get(0);
        double noise = noiseIn(bytes);
        return growth >= least
                && bytes.get(last) - bytes.get(last - 1) >= noise
                && IntStream.range(1, last).allMatch(at -> bytes.get(at) - bytes.get(at - 1) >= -noise);
    }
}
