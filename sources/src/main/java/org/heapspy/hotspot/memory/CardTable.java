package org.heapspy.hotspot.memory;

import java.util.Optional;
import org.heapspy.model.Extent;
import org.heapspy.model.GcHeader;

/** A generational collector's card table. Only cards of old objects count, since the collector ignores the others. */
record CardTable(Memory memory, long base, int cardBytes, int clean) {
    private static final int CARDS_IN_PAGE = 4096;

    static Optional<CardTable> of(FrozenMemory jvm) {
        VmTables tables = jvm.tables;
        if (tables.isOn(jvm.memory, "UseShenandoahGC")) {
            return Optional.empty();
        }
        long barriers = jvm.memory.word(tables.field("BarrierSet::_barrier_set"));
        long table = jvm.memory.word(barriers + tables.field("CardTableBarrierSet::_card_table"));
        return Optional.of(new CardTable(
                jvm.memory,
                jvm.memory.word(table + tables.field("CardTable::_byte_map_base")),
                tables.hasConstant("CardTable::card_size")
                        ? tables.constant("CardTable::card_size")
                        : jvm.memory.i4(tables.flag("GCCardSizeInBytes")),
                tables.constant("CardTable::clean_card")));
    }

    /** Reads one card in each page of the table, so that {@link KeptPages} retains them all after the freeze. */
    void touch(HeapSample sample) {
        for (HeapSample.Area area : sample.areas()) {
            if (isOld(area)) {
                for (long at = area.bottom(); at < area.top(); at += (long) CARDS_IN_PAGE * cardBytes) {
                    isDirty(at);
                }
                isDirty(area.top() - 1);
            }
        }
    }

    int[] dirtyByTile(HeapSample sample, Extent extent, int tiles) {
        int[] dirty = new int[tiles];
        for (HeapSample.Area area : sample.areas()) {
            for (long at = area.bottom(); isOld(area) && at < area.top() && extent.has(at); at += cardBytes) {
                dirty[extent.tileOf(at)] += isDirty(at) ? 1 : 0;
            }
        }
        return dirty;
    }

    private boolean isDirty(long address) {
        return memory.u1(base + address / cardBytes) != clean;
    }

    private static boolean isOld(HeapSample.Area area) {
        return area.generation() == GcHeader.Generation.OLD || area.generation() == GcHeader.Generation.LARGE;
    }
}
