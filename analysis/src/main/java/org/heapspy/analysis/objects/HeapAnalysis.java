package org.heapspy.analysis.objects;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.heapspy.model.GcHeader;
import org.heapspy.model.ObjectGraph;
import org.heapspy.source.Threads;
import org.jspecify.annotations.Nullable;

/** A graph with what has been worked out from it. Each part is made by the first thread that asks, and the others wait. */
public final class HeapAnalysis {
    private static final int SMALL_GRAPH = 200_000;

    private final ObjectGraph graph;
    private final Once<List<Holder>> holders = new Once<>(this::findHolders);
    private final Once<ShortestPaths> paths;
    private final Once<Dominators> dominators;

    /** An object's reference. */
    public record Referrer(int object, int reference) {}

    /** The first of {@code count}. */
    public record Referrers(List<Referrer> first, long count) {}

    public HeapAnalysis(ObjectGraph graph) {
        this.graph = graph;
        paths = new Once<>(progress -> new ShortestPaths(graph, progress));
        dominators = new Once<>(progress -> new Dominators(graph, progress));
    }

    public ObjectGraph graph() {
        return graph;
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

    /** Worked out now for a small graph. For a large one it does not wait. */
    public Optional<Dominators> readyDominators() {
        return isSmall() ? Optional.of(dominators()) : knownDominators();
    }

    /** Whether its dominators take no time that anyone would notice. */
    public boolean isSmall() {
        return graph.size() < SMALL_GRAPH;
    }

    /** Works out the paths and the dominators, on two cores, and gives the places where memory piles up. */
    public List<Holder> holders(DoubleConsumer progress) {
        return holders.get(progress);
    }

    /** Does not wait. */
    public Optional<Dominators> knownDominators() {
        return Optional.ofNullable(dominators.value);
    }

    /** It reads every reference of the graph, which is quicker than to keep them all a second time. */
    public Referrers referrers(int of, int most) {
        List<Referrer> first = new ArrayList<>();
        long count = 0;
        for (int object = 0; object < graph.size(); object++) {
            for (int reference = 0, references = graph.references(object); reference < references; reference++) {
                if (graph.target(object, reference) == of
                        && graph.header(object).condition() != GcHeader.Condition.OLD_COPY
                        && count++ < most) {
                    first.add(new Referrer(object, reference));
                }
            }
        }
        return new Referrers(first, count);
    }

    private List<Holder> findHolders(DoubleConsumer progress) {
        Threads.start("paths", this::paths);
        dominators(progress);
        return Holder.of(this);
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
