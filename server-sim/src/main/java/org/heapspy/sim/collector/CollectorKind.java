package org.heapspy.sim.collector;

import java.util.EnumSet;
import java.util.List;
import org.heapspy.sim.heap.Heap;

/** The collectors that can be named. */
public enum CollectorKind {
    MARK_SWEEP("Allocates from a free list, marks what is reachable, and sweeps up the rest"),
    MARK_COMPACT("Marks, computes new addresses, updates references, and slides the survivors together"),
    SEMISPACE("Cheney's copying collector: fills one half, then copies the survivors to the other"),
    REFCOUNT("Counts references, and frees an object as soon as it has none"),
    GENERATIONAL("Copies the young often, with ages and a card table, and compacts the old rarely"),
    INCREMENTAL("Marks a snapshot in three colours, and sweeps, in short steps while the program runs"),
    IMMIX("Marks lines within blocks, recycles the gaps, and evacuates the sparsest blocks"),
    REGIONAL("Like G1: empties young regions, and after marking the old ones with the most garbage"),
    /** It is named by its file. */
    STUDENT("Your own collector");

    private final String description;

    CollectorKind(String description) {
        this.description = description;
    }

    public static List<CollectorKind> builtIn() {
        return List.copyOf(EnumSet.complementOf(EnumSet.of(STUDENT)));
    }

    public String description() {
        return description;
    }

    public Collector create(Heap heap, Observer observer, Tuning tuning) {
        return switch (this) {
            case MARK_SWEEP -> new MarkSweep(heap, observer);
            case MARK_COMPACT -> new MarkCompact(heap, observer);
            case SEMISPACE -> new Semispace(heap, observer);
            case REFCOUNT -> new RefCount(heap, observer, tuning.cycles());
            case GENERATIONAL -> new Generational(heap, observer, tuning);
            case INCREMENTAL -> new Incremental(heap, observer, tuning);
            case IMMIX -> new Immix(heap, observer);
            case REGIONAL -> new Regional(heap, observer, tuning);
            case STUDENT -> throw new IllegalStateException("a student's collector is made from its file");
        };
    }
}
