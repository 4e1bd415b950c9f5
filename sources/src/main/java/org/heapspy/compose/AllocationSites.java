package org.heapspy.compose;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.heapspy.model.Report;

/** Adds up bytes by the place that allocates them, within limits. */
public final class AllocationSites {
    /** How many of a stack's innermost methods distinguish it from other stacks. */
    public static final int DEPTH = 64;

    /** Stands for all the sites past a limit, so that the reported ones add up to the whole. */
    public static final Site OTHERS = new Site("", List.of());

    private static final int MOST_KEPT = 50_000;
    private static final int MOST_REPORTED = 1000;

    public record Site(String className, List<String> stack) {}

    private AllocationSites() {}

    /** Once there are too many keys, the bytes of a new one go to {@code others}. */
    public static <K> void add(Map<K, Long> totals, K key, K others, long bytes) {
        totals.merge(
                totals.size() < MOST_KEPT || totals.containsKey(key) ? key : others, Math.max(0, bytes), Long::sum);
    }

    public static Stream<Report.AllocationSite> largest(Map<Site, Long> bytes, boolean humongous) {
        List<Report.AllocationSite> listed = bytes.entrySet().stream()
                .filter(each -> !each.getKey().equals(OTHERS))
                .map(each -> new Report.AllocationSite(
                        each.getKey().className(), each.getKey().stack(), each.getValue(), humongous))
                .sorted(Comparator.comparingLong((Report.AllocationSite site) -> -site.bytes())
                        .thenComparing(Report.AllocationSite::toString))
                .limit(MOST_REPORTED)
                .toList();
        long rest = bytes.values().stream().mapToLong(Long::longValue).sum()
                - listed.stream().mapToLong(Report.AllocationSite::bytes).sum();
        return Stream.concat(
                listed.stream(),
                rest == 0
                        ? Stream.empty()
                        : Stream.of(new Report.AllocationSite(OTHERS.className(), OTHERS.stack(), rest, humongous)));
    }
}
