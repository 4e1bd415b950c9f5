package org.heapspy.hotspot.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.heapspy.model.Readings;
import org.heapspy.source.FrozenHeap;

/** Reads ZGC's table of pages, which has an entry for each granule of a range of addresses far larger than the heap. */
final class ZReader implements HeapReader {
    /** ZGC reserves this multiple of the heap limit as address space, and allocates pages from both ends. */
    private static final int ADDRESSES_PER_BYTE = 16;

    private static final long MOST_GRANULES = 1 << 24;

    private final VmTables tables;
    private final String prefix;
    private final long allocator;
    private final long map;
    private final int shift;
    private final long from;
    private final long to;
    private final List<Integer> types;
    private final boolean hasAges;
    private final ZTiles tiles;

    /** The addresses are offsets in ZGC's range. {@code type} counts from small to large, and {@code age} may be unknown. */
    record Page(long start, long top, long end, int type, long age) {}

    ZReader(VmTables tables, Memory memory, long collectedHeap, long limitBytes) {
        this.tables = tables;
        // JDK 21 has two versions of ZGC, and uses the prefix X for the older one.
        prefix = tables.has("XHeap::_page_table") && !tables.isOn(memory, "ZGenerational") ? "X" : "Z";
        long heap = collectedHeap + field("CollectedHeap::_heap");
        allocator = heap + field("Heap::_page_allocator");
        long pointer =
                heap + field("Heap::_page_table") + field("PageTable::_map") + field("GranuleMapForPageTable::_map");
        map = memory.word(pointer);
        long length = memory.word(pointer - Long.BYTES);
        HeapReader.check(length > 0 && length <= MOST_GRANULES, pointer);
        shift = tables.constant(prefix + "GranuleSizeShift");
        long first = LongStream.range(0, length)
                .filter(granule -> memory.word(map + Long.BYTES * granule) != 0)
                .findFirst()
                .orElse(0);
        long reserved = ADDRESSES_PER_BYTE * (limitBytes >> shift);
        from = Math.max(0, first - reserved);
        to = Math.min(length, first + reserved);
        types = Stream.of("Small", "Medium", "Large")
                .map(size -> tables.constant(prefix + "PageType" + size, "ZPageType::" + size.toLowerCase(Locale.ROOT)))
                .toList();
        hasAges = prefix.equals("Z")
                && tables.hasConstant("ZPageType::small")
                && field("Page::_seqnum") - field("Page::_type") == 4;
        tiles = new ZTiles(shift, first, limitBytes >> shift, hasAges);
    }

    @Override
    public HeapSample read(Memory memory) {
        List<Page> pages = new ArrayList<>();
        for (long granule = from; granule < to; granule++) {
            long address = memory.word(map + Long.BYTES * granule);
            if (address != 0) {
                Page page = page(memory, address);
                HeapReader.check(page.start() == granule << shift && page.end() <= to << shift, address);
                pages.add(page);
                granule = (page.end() - 1) >> shift;
            }
        }
        // ZGC counts a whole page as used.
        long used = pages.stream().mapToLong(page -> page.end() - page.start()).sum();
        long committed = committedBytes(memory);
        return new HeapSample(
                List.of(tiles.of(pages, committed)),
                List.of(),
                List.of(),
                used,
                committed,
                FrozenHeap.Obstacle.ENCODED_REFERENCES);
    }

    private Page page(Memory memory, long page) {
        long range = page + field("Page::_virtual");
        long start = memory.word(range + field("VirtualMemory::_start"));
        long end = tables.has(prefix + "VirtualMemory::_size")
                ? start + memory.word(range + field("VirtualMemory::_size"))
                : memory.word(range + field("VirtualMemory::_end"));
        long top = memory.word(page + field("Page::_top"));
        long typeAt = page + field("Page::_type");
        int type = types.indexOf(memory.u1(typeAt));
        HeapReader.check(type >= 0 && start <= top && top <= end && start < end, page);
        if (!hasAges) {
            return new Page(start, top, end, type, Readings.UNKNOWN);
        }
        // The generation and the age follow the type but are not exported, so trust them only if they agree.
        int age = memory.u1(typeAt + 2);
        boolean agree = age <= ZTiles.OLD_AGE && memory.u1(typeAt + 1) == (age == ZTiles.OLD_AGE ? 1 : 0);
        return new Page(start, top, end, type, agree ? age : Readings.UNKNOWN);
    }

    private long committedBytes(Memory memory) {
        if (tables.has(prefix + "PageAllocator::_capacity")) {
            return memory.word(allocator + field("PageAllocator::_capacity"));
        } else if (memory.i4(field("NUMA::_count")) > 1) {
            return Readings.UNKNOWN;
        }
        long partition =
                memory.word(allocator + field("PageAllocator::_partitions") + field("PerNUMAZPartition::_addr"));
        return memory.word(partition + field("Partition::_capacity"));
    }

    private long field(String name) {
        return tables.field(prefix + name);
    }
}
