package org.heapspy.run;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleConsumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.heapspy.analysis.holders.HolderGrowth;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.holders.LeakSearch;
import org.heapspy.analysis.holders.Retention;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Frame;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectList;
import org.heapspy.model.Space;
import org.heapspy.source.HeapCopier;
import org.jspecify.annotations.Nullable;

/** Takes the snapshots of one search for leaks in a running JVM. It lets each copy of the heap go before the next is made. */
public final class LeakHunt {
    public static final Duration USUAL_SPAN = Duration.ofSeconds(60);

    private static final long CHECK_NANOS = 100_000_000;

    private final LeakSearch search = new LeakSearch();
    private final List<Duration> freezes = new ArrayList<>();
    private boolean isWhole = true;
    private @Nullable ObjectList firstObjects;
    private @Nullable Frame lastFrame;
    private @Nullable HeapAnalysis lastHeap;

    public interface Snapshots<E extends Exception> {
        HeapCopier.Snapshot next() throws E;
    }

    /** It ends after about {@code span}, or later if the snapshots take longer. {@code progress} may stop it by throwing. */
    public <E extends Exception> void run(Snapshots<E> snapshots, Duration span, DoubleConsumer progress) throws E {
        long start = System.nanoTime();
        add(snapshots.next(), false);
        long lastStart = span.toNanos() - Math.min(span.toNanos() / 4, System.nanoTime() - start);
        for (double share : LeakSearch.SCHEDULE.subList(1, LeakSearch.SCHEDULE.size())) {
            for (long now = System.nanoTime() - start; now < share * lastStart; now = System.nanoTime() - start) {
                progress.accept((double) now / span.toNanos());
                LockSupport.parkNanos(Math.min(CHECK_NANOS, (long) (share * lastStart) - now));
            }
            add(snapshots.next(), share == 1);
        }
    }

    /** It may hold even if {@link #run} has failed. */
    public boolean hasResult() {
        return freezes.size() >= LeakSearch.LEAST_SNAPSHOTS;
    }

    public LeakSearch.Result result() {
        return search.result();
    }

    /** One for each snapshot. */
    public List<Duration> freezes() {
        return List.copyOf(freezes);
    }

    /** False if part of a snapshot could not be read. */
    public boolean isWhole() {
        return isWhole;
    }

    /** Once {@link #run} has returned. */
    public Frame lastFrame() {
        return requireNonNull(lastFrame);
    }

    private void add(HeapCopier.Snapshot snapshot, boolean isLast) {
        var heap = new HeapAnalysis(snapshot.heap());
        search.add(heap, snapshot.taken(), snapshot.frame().readings().limitBytes());
        freezes.add(snapshot.freeze());
        isWhole &= heap.hasExactSizes();
        // A list of its own, which does not keep the copy.
        firstObjects = firstObjects == null ? heap.graph().within(heap.graph().extents()) : firstObjects;
        lastFrame = isLast ? snapshot.frame() : null;
        lastHeap = isLast ? heap : null;
    }

    /** The tiles of a holder's objects that the first snapshot did not have at their addresses: they are new, or have been moved. */
    public Map<Integer, BitSet> tilesOfNew(HolderGrowth.Change change) {
        ObjectList first = requireNonNull(firstObjects);
        HeapAnalysis last = requireNonNull(lastHeap);
        Holders holders = Holders.of(last);
        ObjectGraph graph = last.graph();
        BitSet wanted = new BitSet();
        change.holders().stream()
                .mapToInt(holders.all()::indexOf)
                .filter(position -> position >= 0)
                .forEach(wanted::set);
        IntPredicate isNew = object -> {
            int holder = holders.positionOf(object);
            if (holder < 0 || !wanted.get(holder)) {
                return false;
            }
            int before = first.startingAt(graph.address(object));
            return before == ObjectList.NONE
                    || !first.className(first.classOf(before)).equals(graph.className(graph.classOf(object)));
        };
        return lastFrame().spaces().stream()
                .collect(Collectors.toMap(Space::id, space -> Retention.tilesWith(last, space, isNew)));
    }
}
