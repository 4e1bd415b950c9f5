package org.heapspy.hotspot.legacylog;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.heapspy.compose.HeapPart;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.HeapPictures;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.model.GcCollection.MemoryUse;
import org.heapspy.model.GcCollection.Pool;
import org.heapspy.model.Readings;
import org.heapspy.model.Space;
import org.jspecify.annotations.Nullable;

/** Works out the heap's pools and pictures on either side of a pause, from those parts of it that were logged. */
final class PauseHeap {
    /** Each of the figures that make up a total is rounded down to a kilobyte. */
    private static final long ROUNDING = 4 << 10;

    private final JvmFacts jvm;
    private final HeapPictures pictures;
    private List<HeapPart> lastSpaces = List.of();
    private boolean hasPools;

    PauseHeap(JvmFacts jvm, HeapPictures pictures) {
        this.jvm = jvm;
        this.pictures = pictures;
    }

    /** Prefers the figures from PrintHeapAtGC, since G1 rounds its pause line to as few as three digits. */
    static MemoryUse total(LoggedEvent event) {
        HeapBlock.Pair blocks = event.bracket.heap;
        return new MemoryUse(
                used(event.heap.before(), blocks.before),
                used(event.heap.after(), blocks.after),
                refined(event.heap.capacity(), blocks.after.g1().map(HeapPart::capacity)));
    }

    static Map<Pool, MemoryUse> pools(LoggedEvent event) {
        Map<Pool, MemoryUse> pools = new EnumMap<>(event.pools);
        MemoryUse heap = total(event);
        MemoryUse young = pools.get(Pool.YOUNG);
        MemoryUse old = pools.get(Pool.OLD);
        MemoryUse eden = pools.get(Pool.EDEN);
        MemoryUse survivor = pools.get(Pool.SURVIVOR);
        if (eden != null && survivor != null) {
            young = new MemoryUse(eden.before() + survivor.before(), eden.after() + survivor.after(), Readings.UNKNOWN);
        } else if (old != null) {
            // The old space's own "before" includes what a failed young collection has just put there.
            MemoryUse rest = minus(heap, old);
            young = new MemoryUse(young == null ? rest.before() : young.before(), rest.after(), rest.capacity());
        }
        if (young != null && !heap.equals(MemoryUse.UNKNOWN)) {
            pools.put(Pool.YOUNG, young);
            pools.put(Pool.OLD, minus(heap, young));
        }
        HeapBlock.Pair blocks = event.bracket.heap;
        blocks.after
                .metaspace()
                .ifPresent(after -> pools.put(
                        Pool.METASPACE,
                        new MemoryUse(
                                blocks.before.metaspace().map(HeapPart::used).orElse(Readings.UNKNOWN),
                                after.used(),
                                after.capacity())));
        return pools;
    }

    /** The spaces before or after a pause, or null if the previous frame's must be reused. */
    @Nullable
    List<Space> picture(LoggedEvent event, Map<Pool, MemoryUse> pools, boolean after) {
        MemoryUse heap = total(event);
        ToLongFunction<MemoryUse> side = after ? MemoryUse::after : MemoryUse::before;
        long used = side.applyAsLong(heap);
        MemoryUse young = pools.get(Pool.YOUNG);
        MemoryUse old = pools.get(Pool.OLD);
        List<HeapPart> block = (after ? event.bracket.heap.after : event.bracket.heap.before).spaces();
        if (used == Readings.UNKNOWN) {
            return null;
        } else if (!block.isEmpty()
                && Math.abs(block.stream().mapToLong(HeapPart::used).sum() - used) <= ROUNDING) {
            hasPools = true;
            lastSpaces = block;
            return pictures.ofSpaces(block);
        } else if (young == null || old == null) {
            return hasPools ? null : pictures.ofTotals(used, heap.capacity());
        }
        hasPools = true;
        if (jvm.gc == Gc.G1) {
            long eden = side.applyAsLong(pools.getOrDefault(Pool.EDEN, young));
            return pictures.ofYoungBytes(eden, side.applyAsLong(young) - eden, used, heap.capacity());
        }
        return pictures.ofSpaces(
                spaces(side.applyAsLong(young), young.capacity(), side.applyAsLong(old), old.capacity(), event));
    }

    /** CMS's own pauses print no heap block. They move no survivors, so only eden has changed since the last block. */
    private List<HeapPart> spaces(long young, long youngCapacity, long old, long oldCapacity, LoggedEvent event) {
        if (lastSpaces.isEmpty()
                || event.heap.before() != event.heap.after()
                || young < lastSpaces.get(1).used()) {
            return List.of(
                    new HeapPart("Young", young, Math.max(0, youngCapacity)),
                    new HeapPart("Old", old, Math.max(0, oldCapacity)));
        }
        HeapPart eden = lastSpaces.get(0);
        HeapPart from = lastSpaces.get(1);
        return List.of(
                new HeapPart(eden.name(), young - from.used(), eden.capacity(), eden.start(), 0),
                from,
                lastSpaces.get(2),
                new HeapPart(
                        "Old", old, Math.max(0, oldCapacity), lastSpaces.get(3).start(), 0));
    }

    private static long used(long rounded, HeapBlock block) {
        long inSpaces = block.spaces().stream().mapToLong(HeapPart::used).sum();
        return !block.spaces().isEmpty() && Math.abs(inSpaces - rounded) <= ROUNDING
                ? inSpaces
                : refined(rounded, block.g1().map(HeapPart::used));
    }

    private static long refined(long rounded, Optional<Long> exact) {
        return exact.filter(bytes -> Math.abs(bytes - rounded) <= rounded / 10).orElse(rounded);
    }

    private static MemoryUse minus(MemoryUse whole, MemoryUse part) {
        return new MemoryUse(
                minus(whole.before(), part.before()),
                minus(whole.after(), part.after()),
                minus(whole.capacity(), part.capacity()));
    }

    private static long minus(long whole, long part) {
        return whole == Readings.UNKNOWN || part == Readings.UNKNOWN ? Readings.UNKNOWN : Math.max(0, whole - part);
    }
}
