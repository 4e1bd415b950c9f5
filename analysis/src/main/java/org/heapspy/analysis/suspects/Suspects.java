package org.heapspy.analysis.suspects;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.heapspy.analysis.suspects.Suspect.Trend;
import org.heapspy.model.OldObjects;
import org.heapspy.model.OldObjects.Root;
import org.heapspy.model.OldObjects.Sample;
import org.heapspy.model.Readings;

/**
 * The suspects of one process, likeliest first. HotSpot keeps 256 samples. Once survivors have filled that queue it
 * takes few more, so even a steady leak has most of its samples early, and their number says little about its size.
 */
public record Suspects(List<Suspect> all, boolean hasStacks, boolean hasPaths) {
    private static final int FEWEST_SAMPLES = 5;
    private static final int FEWEST_DEAD = 3;
    private static final int SLICES = 10;
    private static final int FEWEST_SLICES = 4;

    private static final Comparator<Suspect> MOST_SUSPECT_FIRST = Comparator.comparing(Suspect::trend)
            .thenComparingLong(suspect -> -suspect.bytesPerSecond())
            .thenComparingInt(suspect -> -suspect.samples())
            .thenComparing(Suspect::toString);

    /** The class distinguishes samples only if they have neither a stack nor a path. */
    private record Key(String line, String holder, String className) {
        static Key of(Sample sample) {
            String line = SampleOrigin.lineOf(sample);
            List<String> path = SampleOrigin.pathOf(sample);
            return path.isEmpty()
                    ? new Key(line, "", line.isEmpty() ? sample.className() : "")
                    : new Key(line, path.get(path.size() - 1), "");
        }
    }

    /** The samples are in the order of their allocation. */
    private record Group(Key key, List<Sample> samples, Trend trend) {}

    public static Suspects of(OldObjects old) {
        boolean hasPaths = old.hasPaths();
        // A search from the roots shows what is live. Without one, only a collection of the old space does.
        long provenMicros = hasPaths ? old.micros() : old.oldCollectionMicros();
        Map<Boolean, List<Sample>> byLife = old.samples().stream()
                .sorted(Comparator.comparingLong(Sample::allocatedMicros))
                .collect(groupingBy(sample -> !hasPaths || sample.root() != Root.NONE));
        Map<String, List<Sample>> dead =
                byLife.getOrDefault(false, List.of()).stream().collect(groupingBy(SampleOrigin::lineOf));
        List<Group> groups = byLife.getOrDefault(true, List.of()).stream()
                .collect(groupingBy(Key::of, LinkedHashMap::new, toList()))
                .entrySet()
                .stream()
                .map(group -> new Group(
                        group.getKey(),
                        group.getValue(),
                        trendOf(
                                group.getKey(),
                                group.getValue(),
                                dead.getOrDefault(group.getKey().line(), List.of()),
                                provenMicros,
                                old.micros())))
                .toList();
        return new Suspects(withGrowth(groups, old), old.hasStacks(), hasPaths);
    }

    /** The suspects of several processes, likeliest first. */
    public static List<Suspect> ranked(List<Suspects> processes) {
        return processes.stream()
                .flatMap(process -> process.all.stream())
                .sorted(MOST_SUSPECT_FIRST)
                .toList();
    }

    /** The suspects to blame if the live set is known to grow. */
    public List<Suspect> likely() {
        return all.stream()
                .filter(suspect -> suspect.keepsGrowing() || suspect.trend() == Trend.THROUGHOUT)
                .toList();
    }

    /** The suspects allocated early: either start-up data, or a leak that the JVM soon stopped sampling. */
    public List<Suspect> early() {
        return all.stream().filter(suspect -> suspect.trend() == Trend.EARLY).toList();
    }

    private static Trend trendOf(Key key, List<Sample> samples, List<Sample> dead, long provenMicros, long endMicros) {
        long[] times = samples.stream()
                .mapToLong(Sample::allocatedMicros)
                .filter(micros -> micros <= provenMicros)
                .toArray();
        if (times.length < FEWEST_SAMPLES || provenMicros <= endMicros / 2 || SampleOrigin.isOfTheJdk(key.className)) {
            return Trend.UNKNOWN;
        }
        long deadEarly = dead.stream()
                .filter(sample -> sample.allocatedMicros() <= times[times.length / SLICES])
                .count();
        // A cache's table is as old as the cache, so the oldest sample alone proves nothing.
        if (times[Math.max(1, times.length / SLICES)] > provenMicros / 4
                || (deadEarly >= FEWEST_DEAD && 2 * deadEarly > dead.size())) {
            return Trend.REPLACED;
        }
        long slices = Arrays.stream(times)
                .map(micros -> micros / (provenMicros / SLICES + 1))
                .distinct()
                .count();
        // A full queue takes samples in bursts, after collections of the old space, so long gaps prove nothing.
        long late =
                Arrays.stream(times).filter(micros -> micros > provenMicros / 2).count();
        return late >= (slices >= FEWEST_SLICES ? 1 : 2) ? Trend.THROUGHOUT : Trend.EARLY;
    }

    /** Shares out the heap's growth among the groups that can account for it. */
    private static List<Suspect> withGrowth(List<Group> groups, OldObjects old) {
        long first = old.floors().get(0);
        long second = old.floors().get(1);
        long third = old.floors().get(2);
        long last = old.floors().get(3);
        long rise = last - second;
        boolean heapGrows = second > 0 && rise >= second / 10 && last - third >= rise / 4;
        List<Group> throughout =
                groups.stream().filter(group -> group.trend == Trend.THROUGHOUT).toList();
        // Startup growth is steeper than later growth, so even growth is not just startup.
        boolean isEven = first != Readings.UNKNOWN && second - first <= rise;
        List<Group> growing = groups.stream()
                .filter(group -> heapGrows && (throughout.contains(group) || (isEven && filledTheQueue(group, old))))
                .toList();
        int growingSamples =
                growing.stream().mapToInt(group -> group.samples.size()).sum();
        return groups.stream()
                .map(group -> growing.contains(group)
                        ? suspect(
                                group,
                                group.trend == Trend.THROUGHOUT ? Trend.GROWING : Trend.PROBABLY_GROWING,
                                Math.round(2.0 * rise * group.samples.size() / growingSamples),
                                old)
                        : suspect(group, group.trend, Readings.UNKNOWN, old))
                .sorted(MOST_SUSPECT_FIRST)
                .toList();
    }

    /**
     * Whether a group has a tenth of all samples, and kept being sampled until three quarters of all had been taken.
     */
    private static boolean filledTheQueue(Group group, OldObjects old) {
        long last = group.samples.get(group.samples.size() - 1).allocatedMicros();
        long later = old.samples().stream()
                .filter(sample -> sample.allocatedMicros() > last)
                .count();
        return group.trend == Trend.EARLY
                && group.samples.size() >= old.samples().size() / 10
                && later <= old.samples().size() / 4;
    }

    private static Suspect suspect(Group group, Trend trend, long growthBytes, OldObjects old) {
        return new Suspect(
                old.process(),
                group.key.line,
                group.key.holder,
                SampleOrigin.pathOf(group.samples.get(0)),
                mainClassOf(group.samples),
                group.samples.size(),
                trend,
                growthBytes,
                growthBytes == Readings.UNKNOWN ? Readings.UNKNOWN : Math.round(growthBytes * 1e6 / old.micros()));
    }

    private static String mainClassOf(List<Sample> samples) {
        return Collections.max(
                        samples.stream()
                                .collect(groupingBy(Sample::className, TreeMap::new, counting()))
                                .entrySet(),
                        Map.Entry.comparingByValue())
                .getKey();
    }
}
