package org.heapspy.sim.collector;

import java.util.EnumSet;
import java.util.List;
import org.heapspy.sim.heap.Heap;

/** The collectors that a user can choose. */
public enum CollectorKind {
    MARK_SWEEP("Mark-sweep", "Allocates from a free list, marks what is reachable, and sweeps up the rest"),
    MARK_COMPACT(
            "Mark-compact", "Marks, computes new addresses, updates references, and slides the survivors together"),
    SEMISPACE("Semispace", "Cheney's copying collector: fills one half, then copies the survivors to the other"),
    REFCOUNT("Reference counting", "Counts references, and frees an object as soon as it has none"),
    GENERATIONAL("Generational", "Copies the young often, with ages and a card table, and compacts the old rarely"),
    INCREMENTAL("Incremental", "Marks a snapshot in three colours, and sweeps, in short steps while the program runs"),
    IMMIX("Immix", "Marks lines within blocks, recycles the gaps, and evacuates the sparsest blocks"),
    REGIONAL("Regional", "Like G1: empties young regions, and after marking the old ones with the most garbage"),
    CONCURRENT("Concurrent copying", "Like ZGC and Shenandoah: marks, and then copies objects while the program runs"),
    DEFERRED_REFCOUNT(
            "Deferred counting", "Counts only the references in objects, and looks at the roots now and then"),
    TRIAL_DELETION("Trial deletion", "Counts references, and finds dead cycles by subtracting their own references"),
    LAZY_SWEEP("Lazy sweeping", "Has a free list for each size class, and sweeps a block only when its list is empty"),
    PARALLEL_MARK("Parallel marking", "Mark-sweep with two workers, which steal grey objects from each other"),
    /** A student's collector, selected by the name of its source file. */
    STUDENT("", "Your own collector");

    private final String title;
    private final String description;

    CollectorKind(String title, String description) {
        this.title = title;
        this.description = description;
    }

    public static List<CollectorKind> builtIn() {
        return List.copyOf(EnumSet.complementOf(EnumSet.of(STUDENT)));
    }

    public String title() {
        return title;
    }

    /** Whether it can pin an object, which a conservative root requires. */
    public boolean canPin() {
        return this != SEMISPACE && this != GENERATIONAL && this != STUDENT;
    }

    /** Whether its heap is cut into equal regions, each of which is one tile. */
    public boolean hasRegions() {
        return this == REGIONAL || this == CONCURRENT;
    }

    public String description() {
        return description;
    }

    public Collector create(Heap heap, Observer observer, Tuning tuning) {
        return switch (this) {
            case MARK_SWEEP -> new MarkSweep(heap, observer, new MarkStack());
            case MARK_COMPACT -> new MarkCompact(heap, observer);
            case SEMISPACE -> new Semispace(heap, observer);
            case REFCOUNT -> new RefCount(heap, observer, tuning.cycles());
            case GENERATIONAL -> new Generational(heap, observer, tuning);
            case INCREMENTAL -> new Incremental(heap, observer, tuning);
            case IMMIX -> new Immix(heap, observer);
            case REGIONAL -> new Regional(heap, observer, tuning);
            case CONCURRENT -> new Concurrent(heap, observer, tuning);
            case DEFERRED_REFCOUNT -> new DeferredRefCount(heap, observer, tuning.cycles());
            case TRIAL_DELETION -> new TrialDeletion(heap, observer);
            case LAZY_SWEEP -> new LazySweep(heap, observer, tuning);
            case PARALLEL_MARK -> new MarkSweep(heap, observer, new WorkStealing(heap, observer));
            case STUDENT -> throw new IllegalStateException("a student's collector is made from its file");
        };
    }
}
