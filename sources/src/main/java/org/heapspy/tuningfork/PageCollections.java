package org.heapspy.tuningfork;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.heapspy.compose.FrameEmitter;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/**
 * Makes collections of a trace's pauses. A trace does not say what was collected, so in a heap with a nursery a
 * collection is full only if the old space gave back pages or the heap's limit changed.
 */
final class PageCollections {
    private static final Map<String, GcCollection.Pool> POOLS = Map.of(
            "nursery", GcCollection.Pool.YOUNG,
            "ms", GcCollection.Pool.OLD,
            "ss0", GcCollection.Pool.OLD,
            "ss1", GcCollection.Pool.OLD,
            "immix", GcCollection.Pool.OLD,
            "los", GcCollection.Pool.LARGE_OBJECTS);

    private final FrameEmitter emitter;
    private final Map<Integer, PageMap> spaces;
    private final Map<Integer, GcCollection.Pool> pools = new HashMap<>();

    private @Nullable CollectionBuilder open;
    private boolean oldSpaceCollected;

    PageCollections(FrameEmitter emitter, Definitions definitions, Map<Integer, PageMap> spaces) {
        this.emitter = emitter;
        this.spaces = spaces;

        for (int id : spaces.keySet()) {
            Optional.ofNullable(POOLS.get(definitions.spaceName(id))).ifPresent(pool -> pools.put(id, pool));
        }
    }

    void released(int space) {
        oldSpaceCollected |= pools.get(space) == GcCollection.Pool.OLD;
    }

    void limitChanged() {
        oldSpaceCollected = true;
    }

    /** Starts a collection at the frame that was added last. */
    void start(GcCollection.Cause cause, String causeText) {
        var collection = new CollectionBuilder(Readings.UNKNOWN, GcCollection.Scope.FULL, "Collection");
        collection.cause = cause;
        collection.causeText = causeText;
        emitter.addLastFrameTo(collection);
        usedBytes()
                .forEach((pool, bytes) -> collection.pools.put(
                        pool, new GcCollection.MemoryUse(bytes, Readings.UNKNOWN, Readings.UNKNOWN)));
        open = collection;
        oldSpaceCollected = false;
    }

    /** Ends a collection at the frame that was added last. If it had no start, it is reported as inferred. */
    void end() {
        CollectionBuilder collection = open != null
                ? open
                : new CollectionBuilder(Readings.UNKNOWN, GcCollection.Scope.FULL, "Inferred collection");
        emitter.addLastFrameTo(collection);
        usedBytes().forEach((pool, bytes) -> collection.setUseAfter(pool, bytes, Readings.UNKNOWN));
        open = collection;
        reportOpen();
    }

    void reportOpen() {
        if (open == null) {
            return;
        }
        if (open.cause == GcCollection.Cause.HEURISTIC) {
            open.scope = GcCollection.Scope.MAJOR;
        } else if (pools.containsValue(GcCollection.Pool.YOUNG) && !oldSpaceCollected) {
            open.scope = GcCollection.Scope.YOUNG;
        }
        open.estimated = true;
        emitter.reportEnded(open);
        open = null;
        oldSpaceCollected = false;
    }

    private Map<GcCollection.Pool, Long> usedBytes() {
        Map<GcCollection.Pool, Long> used = new EnumMap<>(GcCollection.Pool.class);
        pools.forEach(
                (id, pool) -> used.merge(pool, requireNonNull(spaces.get(id)).total() * Event.PAGE_BYTES, Long::sum));
        return used;
    }
}
