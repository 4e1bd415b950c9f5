package org.heapspy.hotspot.memory;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Stream;
import org.heapspy.hotspot.HeapPictures;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.Regions;
import org.heapspy.model.GcHeader;
import org.jspecify.annotations.Nullable;

/** Reads G1's table of regions. */
final class G1Reader implements HeapReader {
    private static final long MAPPINGS_NANOS = 500_000_000;

    private final ProcessMemory process;
    private final VmTables tables;
    private final HeapPictures pictures;
    private final String prefix;
    private final long heap;
    private final long base;
    private final long regionBytes;
    private final int[] typesByTag = new int[256];
    private BitSet uncommitted = new BitSet();
    private long mappingsRead = System.nanoTime() - MAPPINGS_NANOS;

    G1Reader(ProcessMemory process, VmTables tables, Memory memory, long heap, JvmFacts jvm) {
        this.process = process;
        this.tables = tables;
        this.heap = heap;
        prefix = tables.has("G1HeapRegion::_top") ? "G1HeapRegion" : "HeapRegion";
        base = memory.word(heap + tables.field("CollectedHeap::_reserved") + tables.field("MemRegion::_start"));
        regionBytes = memory.word(tables.field(prefix + "::GrainBytes"));
        jvm.regionBytes = regionBytes;
        pictures = new HeapPictures(jvm);
        int archive = tables.hasConstant(prefix + "Type::ArchiveMask") ? tag("ArchiveMask") : 0;
        Arrays.setAll(typesByTag, tag -> (tag & archive) == 0 ? -1 : Regions.ARCHIVE);
        typesByTag[tag("FreeTag")] = Regions.FREE;
        typesByTag[tag("EdenTag")] = Regions.EDEN;
        typesByTag[tag("SurvTag")] = Regions.SURVIVOR;
        typesByTag[tag("OldMask")] = Regions.OLD;
        typesByTag[tag("StartsHumongousTag")] = Regions.HUMONGOUS_START;
        typesByTag[tag("ContinuesHumongousTag")] = Regions.HUMONGOUS_CONTINUED;
    }

    @Override
    public HeapSample read(Memory memory) {
        long table = heap + tables.field("G1CollectedHeap::_hrm") + tables.field(prefix + "Manager::_regions");
        long pointers = memory.word(table + tables.field("G1HeapRegionTable::_base"));
        long length = memory.word(table + tables.field("G1HeapRegionTable::_length"));
        HeapReader.check(length > 0 && length <= Regions.MOST, table);
        long tagAt = tables.field(prefix + "::_type") + tables.field(prefix + "Type::_tag");
        long bottomAt = tables.field(prefix + "::_bottom");
        long topAt = tables.field(prefix + "::_top");
        var sample = new RegionSample(base, regionBytes);
        for (int index = 0; index < length; index++) {
            long region = memory.word(pointers + (long) Long.BYTES * index);
            int tag = region == 0 ? 0 : memory.i4(region + tagAt);
            HeapReader.check(tag >= 0 && tag < typesByTag.length && typesByTag[tag] >= 0, region);
            int type = typesByTag[tag];
            if (region == 0 || (type == Regions.FREE && uncommitted.get(index))) {
                sample.addUncommitted(index);
            } else {
                uncommitted.clear(index);
                sample.add(
                        index,
                        type,
                        memory.word(region + bottomAt),
                        memory.word(region + topAt),
                        generationOf(type),
                        type == Regions.HUMONGOUS_CONTINUED);
            }
        }
        HeapSample read = sample.build(pictures, null);
        if (read.committedBytes() != committedBytes(memory) && System.nanoTime() - mappingsRead >= MAPPINGS_NANOS) {
            findUncommitted(length);
            return read(memory);
        }
        return read;
    }

    private long committedBytes(Memory memory) {
        long counters =
                memory.word(heap + tables.field("G1CollectedHeap::_monitoring_support", "G1CollectedHeap::_g1mm"));
        return Stream.of("eden_space", "survivor_space", "old_gen")
                .mapToLong(part -> memory.word(counters + tables.field("G1MonitoringSupport::_" + part + "_committed")))
                .sum();
    }

    /** Finds uncommitted regions from the process's mappings, since G1's table lists them as ordinary free regions. */
    private void findUncommitted(long regions) {
        var found = new BitSet();
        try {
            for (ProcessMemory.Mapping mapping : process.mappings()) {
                long from = Math.max(0, Math.floorDiv(mapping.start() - base + regionBytes - 1, regionBytes));
                long to = Math.min(regions, Math.floorDiv(mapping.end() - base, regionBytes));
                if (!mapping.readable() && from < to) {
                    found.set((int) from, (int) to);
                }
            }
        } catch (IOException ended) {
            throw new TornReadException(base);
        }
        uncommitted = found;
        mappingsRead = System.nanoTime();
    }

    private int tag(String name) {
        return tables.constant(prefix + "Type::" + name);
    }

    private static GcHeader.@Nullable Generation generationOf(int type) {
        return switch (type) {
            case Regions.FREE -> null;
            case Regions.EDEN -> GcHeader.Generation.EDEN;
            case Regions.SURVIVOR -> GcHeader.Generation.SURVIVOR;
            case Regions.HUMONGOUS_START, Regions.HUMONGOUS_CONTINUED -> GcHeader.Generation.LARGE;
            default -> GcHeader.Generation.OLD;
        };
    }
}
