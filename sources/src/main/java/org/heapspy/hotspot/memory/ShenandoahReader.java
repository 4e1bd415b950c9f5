package org.heapspy.hotspot.memory;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.heapspy.hotspot.HeapPictures;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.Regions;
import org.heapspy.model.GcHeader;
import org.heapspy.source.FrozenHeap;
import org.jspecify.annotations.Nullable;

/** Reads Shenandoah's regions. */
final class ShenandoahReader implements HeapReader {
    /** In the order of {@link Regions#SHENANDOAH_TYPES}. */
    private enum State {
        EMPTY_UNCOMMITTED,
        EMPTY_COMMITTED,
        REGULAR,
        HUMONGOUS_START,
        HUMONGOUS_CONT,
        CSET,
        PINNED,
        TRASH,
        PINNED_CSET,
        PINNED_HUMONGOUS_START
    }

    private final VmTables tables;
    private final HeapPictures pictures;
    private final long heap;
    private final long base;
    private final long regionBytes;
    private final Map<Integer, State> states = new HashMap<>();

    ShenandoahReader(VmTables tables, Memory memory, long heap, JvmFacts jvm) {
        this.tables = tables;
        this.heap = heap;
        base = memory.word(heap + tables.field("CollectedHeap::_reserved") + tables.field("MemRegion::_start"));
        regionBytes = memory.word(tables.field("ShenandoahHeapRegion::RegionSizeBytes"));
        jvm.regionBytes = regionBytes;
        pictures = new HeapPictures(jvm);
        for (State state : State.values()) {
            states.put(tables.constant("ShenandoahHeapRegion::_" + state.name().toLowerCase(Locale.ROOT)), state);
        }
    }

    @Override
    public HeapSample read(Memory memory) {
        long pointers = memory.word(heap + tables.field("ShenandoahHeap::_regions"));
        long length = memory.word(heap + tables.field("ShenandoahHeap::_num_regions"));
        HeapReader.check(length > 0 && length <= Regions.MOST, heap);
        long stateAt = tables.field("ShenandoahHeapRegion::_state");
        long bottomAt = tables.field("ShenandoahHeapRegion::_bottom");
        long topAt = tables.field("ShenandoahHeapRegion::_top");
        var sample = new RegionSample(base, regionBytes);
        boolean moving = false;
        for (int index = 0; index < length; index++) {
            long region = memory.word(pointers + (long) Long.BYTES * index);
            State state = states.get(memory.i4(region + stateAt));
            if (state == null) {
                throw new TornReadException(region);
            } else if (state == State.EMPTY_UNCOMMITTED) {
                sample.addUncommitted(index);
            } else {
                sample.add(
                        index,
                        state.ordinal(),
                        memory.word(region + bottomAt),
                        memory.word(region + topAt),
                        generationOf(state),
                        state == State.HUMONGOUS_CONT);
            }
            moving |= state == State.CSET || state == State.PINNED_CSET;
        }
        return sample.build(pictures, moving ? FrozenHeap.Obstacle.OBJECTS_ARE_MOVING : null);
    }

    private static GcHeader.@Nullable Generation generationOf(State state) {
        return switch (state) {
            case EMPTY_UNCOMMITTED, EMPTY_COMMITTED, TRASH -> null;
            case HUMONGOUS_START, HUMONGOUS_CONT, PINNED_HUMONGOUS_START -> GcHeader.Generation.LARGE;
            case REGULAR, CSET, PINNED, PINNED_CSET -> GcHeader.Generation.NONE;
        };
    }
}
