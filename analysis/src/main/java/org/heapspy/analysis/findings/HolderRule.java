package org.heapspy.analysis.findings;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.holders.Place;
import org.heapspy.analysis.holders.Roles;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Omission;
import org.heapspy.model.Strength;
import org.jspecify.annotations.Nullable;

/**
 * Names the largest holders in a snapshot. One snapshot cannot tell a leak from a cache, so the finding is only a note.
 */
public final class HolderRule {
    private static final int MOST_HOLDERS = 3;
    private static final double LEAST_SHARE = 0.05;

    /** In a nearly empty heap, one of the JDK's own tables would exceed {@link #LEAST_SHARE}. */
    private static final long LEAST_BYTES = 2 << 20;

    /** A holder, with one path for each of its places. */
    public record Named(Holder holder, List<List<Place>> paths) {}

    /**
     * Objects with no path from a root, which may be held by something that the snapshot omits. {@code mainClass} is
     * the most common application class among them, or empty.
     */
    public record Unexplained(Omission omission, long bytes, String mainClass) {}

    /**
     * The largest holders.
     *
     * @param heldBytes the size of all objects that have a path from a root
     * @param unexplained null unless the objects with no path take more memory than the largest holder
     */
    public record LargestHolders(
            List<Named> largest,
            long heldBytes,
            boolean isExact,
            @Nullable Unexplained unexplained) implements Result {
        @Override
        public List<Holder> holders() {
            return largest.stream().map(Named::holder).toList();
        }
    }

    private HolderRule() {}

    static Stream<Finding> judge(HeapEvidence heap) {
        long held = heap.heldBytes();
        List<Named> largest = Holders.of(heap.analysis()).all().stream()
                .limit(MOST_HOLDERS)
                .filter(holder -> holder.allBytes() >= Math.max(LEAST_BYTES, LEAST_SHARE * held))
                .map(heap::named)
                .toList();
        long least = largest.isEmpty() ? LEAST_BYTES : largest.get(0).holder.allBytes();
        Unexplained unexplained = heap.analysis()
                .doubt()
                .filter(doubt -> doubt == Omission.UNREAD_OBJECTS || doubt == Omission.PARKED_STACKS)
                .filter(doubt -> heap.analysis().totals().bytes(Strength.NONE) > least)
                .map(doubt -> new Unexplained(
                        doubt, heap.analysis().totals().bytes(Strength.NONE), commonestWithoutPath(heap.analysis())))
                .orElse(null);
        return largest.isEmpty() && unexplained == null
                ? Stream.empty()
                : heap.found(
                        RuleName.HOLDER,
                        new LargestHolders(largest, held, heap.analysis().hasExactSizes(), unexplained),
                        Finding.Severity.NOTE);
    }

    private static String commonestWithoutPath(HeapAnalysis heap) {
        ObjectGraph graph = heap.graph();
        ShortestPaths paths = heap.paths();
        Roles roles = Roles.of(heap);
        long[] counts = new long[graph.classes().size()];
        IntStream.range(0, graph.size())
                .filter(object -> !paths.hasPath(object) && roles.of(object) == Roles.Role.PROGRAM)
                .forEach(object -> counts[graph.classOf(object)]++);
        return IntStream.range(0, counts.length)
                .filter(type -> counts[type] > 0)
                .boxed()
                .max(Comparator.comparingLong(type -> counts[type]))
                .map(graph::className)
                .orElse("");
    }
}
