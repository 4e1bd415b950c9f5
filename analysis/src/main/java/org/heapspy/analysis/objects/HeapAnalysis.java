package org.heapspy.analysis.objects;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Omission;
import org.jspecify.annotations.Nullable;

/** A snapshot with what has been worked out from it. Each part is made by the first thread that asks, and the others wait. */
public final class HeapAnalysis {
    private static final int SMALL_GRAPH = 200_000;
    private static final double SHARE_OF_PATHS = 0.2;

    private final HeapSnapshot snapshot;
    private final Map<Class<?>, Once<Object>> parts = new ConcurrentHashMap<>();
    private final Once<ShortestPaths> paths;
    private final Once<Dominators> dominators;

    private final Once<IncomingReferences> incoming;
    private final Once<StrengthTotals> totals;

    public HeapAnalysis(HeapSnapshot snapshot) {
        this.snapshot = snapshot;
        paths = new Once<>(progress -> new ShortestPaths(graph(), progress));
        dominators = new Once<>(progress -> new Dominators(
                graph(),
                paths(share -> progress.accept(SHARE_OF_PATHS * share)),
                share -> progress.accept(SHARE_OF_PATHS + (1 - SHARE_OF_PATHS) * share)));
        incoming = new Once<>(progress -> new IncomingReferences(snapshot));
        totals = new Once<>(progress -> StrengthTotals.of(graph(), paths(progress)));
    }

    public HeapSnapshot snapshot() {
        return snapshot;
    }

    public ObjectGraph graph() {
        return snapshot.graph();
    }

    /** False for the objects of one tile, of which nothing can be said to be alive or not. */
    public boolean hasRoots() {
        return !snapshot.omissions().contains(Omission.OTHER_TILES);
    }

    /** False if part of the heap is missing. */
    public boolean hasExactSizes() {
        return !snapshot.omissions().contains(Omission.UNREAD_OBJECTS);
    }

    /** The likeliest reason why an object with no path may be alive. Empty if such an object is garbage for certain. */
    public Optional<Omission> doubt() {
        return snapshot.omissions().stream().findFirst();
    }

    public StrengthTotals totals() {
        return totals.get(share -> {});
    }

    /** Does not wait. */
    public Optional<StrengthTotals> knownTotals() {
        return Optional.ofNullable(totals.value);
    }

    public IncomingReferences incoming() {
        return incoming.get(share -> {});
    }

    public ShortestPaths paths() {
        return paths(share -> {});
    }

    public ShortestPaths paths(DoubleConsumer progress) {
        return paths.get(progress);
    }

    public Dominators dominators() {
        return dominators(share -> {});
    }

    public Dominators dominators(DoubleConsumer progress) {
        return dominators.get(progress);
    }

    /** Computes the dominators of a small graph now. For a large graph, gives them only if they are ready. */
    public Optional<Dominators> readyDominators() {
        return isSmall() ? Optional.of(dominators()) : knownDominators();
    }

    /** Whether its dominators can be computed without a noticeable delay. */
    public boolean isSmall() {
        return graph().size() < SMALL_GRAPH;
    }

    /** Runs work that reads the objects' contents, and fails as {@link JavaHeap#whileUnchanged} does. */
    public <T> T whileUnchanged(Supplier<T> work) {
        return snapshot instanceof JavaHeap heap ? heap.whileUnchanged(work) : work.get();
    }

    /** A result that another package computes. It is computed once and cached by its type. */
    public <T> T part(Class<T> type, Function<DoubleConsumer, T> work, DoubleConsumer progress) {
        Function<DoubleConsumer, Object> guarded = hears -> whileUnchanged(() -> work.apply(hears));
        return type.cast(parts.computeIfAbsent(type, key -> new Once<>(guarded)).get(progress));
    }

    /** Does not wait. */
    public <T> Optional<T> knownPart(Class<T> type) {
        return Optional.ofNullable(parts.get(type)).map(part -> part.value).map(type::cast);
    }

    /** Does not wait. */
    public Optional<Dominators> knownDominators() {
        return Optional.ofNullable(dominators.value);
    }

    private static final class Once<T> {
        private final Function<DoubleConsumer, T> work;
        private volatile @Nullable T value;

        Once(Function<DoubleConsumer, T> work) {
            this.work = work;
        }

        synchronized T get(DoubleConsumer progress) {
            T known = value;
            if (known == null) {
                known = work.apply(progress);
                value = known;
            }
            return known;
        }
    }
}
