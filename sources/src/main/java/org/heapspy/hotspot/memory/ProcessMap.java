package org.heapspy.hotspot.memory;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.jspecify.annotations.Nullable;

/** Divides the resident memory of one moment's mappings into runs of pages of one kind. Every resident byte is in exactly one. */
final class ProcessMap {
    private static final long LARGEST_GUARD = 16 << 10;
    private static final long LARGEST_STACK = 9 << 20;

    /** Limits the search for malloc's blocks, since each page costs a read. */
    private static final int MOST_PAGES_SEARCHED = 8192;

    final List<ProcessSample.PageRun> runs = new ArrayList<>();
    long aliasedBytes;

    private final @Nullable VmRanges vm;
    private final @Nullable GlibcMalloc malloc;
    private final @Nullable FileChannel pagemap;
    private final ArenaWalks walks;
    private long tablesLeft;
    private int pagesSearched;

    /** The resident bytes of the current mapping that are not yet assigned to a run. */
    private long residentLeft;

    /** Without {@code vm} and {@code pagemap} it goes by the shapes and the names of the mappings alone. */
    ProcessMap(
            List<Smaps.Area> areas,
            @Nullable VmRanges vm,
            @Nullable FileChannel pagemap,
            boolean isGlibc,
            ArenaWalks walks)
            throws IOException {
        this.vm = vm;
        this.pagemap = pagemap;
        this.walks = walks;
        malloc = vm != null && isGlibc ? new GlibcMalloc(vm.memory) : null;
        tablesLeft = VmRanges.mostOfTables(areas.stream()
                .filter(area -> isHeapOfZ(area)
                        || rangeAt(area.start())
                                .filter(range -> range.kind() == MemoryKind.JAVA_HEAP)
                                .isPresent())
                .mapToLong(Smaps.Area::sharedOutBytes)
                .sum());
        Smaps.Area before = null;
        for (Smaps.Area area : areas) {
            residentLeft = area.residentBytes();
            if (residentLeft > 0) {
                add(area, isGuardOf(before, area), isGlibc);
            }
            before = area;
        }
    }

    private static boolean isHeapOfZ(Smaps.Area area) {
        return area.name().startsWith("/memfd:java_heap");
    }

    private static boolean isGuardOf(Smaps.@Nullable Area guard, Smaps.Area area) {
        return guard != null
                && !guard.isReadable()
                && guard.end() == area.start()
                && guard.bytes() <= LARGEST_GUARD
                && area.bytes() <= LARGEST_STACK;
    }

    private void add(Smaps.Area area, boolean isGuarded, boolean isGlibc) throws IOException {
        VmRanges.Range whole =
                rangeAt(area.start()).filter(range -> range.end() >= area.end()).orElse(null);
        if (isHeapOfZ(area)) {
            add(area.start(), area.end(), area.sharedOutBytes(), MemoryKind.JAVA_HEAP, "");
            aliasedBytes += residentLeft;
        } else if (area.name().startsWith("/") && (whole == null || whole.kind() != MemoryKind.JAVA_HEAP)) {
            addRest(area, MemoryKind.FILES, area.name());
        } else if (whole != null) {
            addRest(area, whole.kind(), whole.name());
        } else if (area.name().equals("[stack]")
                || (isGuarded && rangeAt(area.start()).isEmpty())) {
            addRest(area, MemoryKind.STACKS, "");
        } else if (pagemap != null && area.isReadable() && (area.name().isEmpty() || isMainArena(area))) {
            try {
                divide(area, new ResidentPages(pagemap, area));
            } catch (TornReadException unmapped) {
                addRest(area, MemoryKind.OTHER, "");
            }
        } else if (isMainArena(area)
                || (isGlibc && area.isUnreserved() && area.start() % GlibcMalloc.HEAP_ALIGNMENT == 0)) {
            addRest(area, MemoryKind.MALLOC, "");
        } else {
            addRest(area, MemoryKind.OTHER, area.name());
        }
    }

    private static boolean isMainArena(Smaps.Area area) {
        return area.name().equals("[heap]");
    }

    private void divide(Smaps.Area area, ResidentPages pages) {
        if (isMainArena(area)) {
            addArena(area, area.start(), area.end(), area.end(), "main arena", pages);
            return;
        }
        for (long at = area.start(), end; at < area.end(); at = end) {
            VmRanges.Range range = rangeAt(at).orElse(null);
            long heap = malloc == null || range != null || !pages.has(at) ? 0 : malloc.heapAt(at, area.end());
            long block = range != null || heap > 0 ? 0 : mappedBlockAt(at, area, pages);
            if (range != null) {
                end = Math.min(area.end(), range.end());
                add(at, end, residentIn(at, end, area, pages), range.kind(), range.name());
            } else if (malloc != null && heap > 0) {
                end = at + heap;
                String name = "arena 0x" + Long.toHexString(malloc.arenaOf(at));
                addArena(area, at, Math.min(end, at + malloc.usedOfHeap(at)), end, name, pages);
            } else if (block > 0) {
                end = at + block;
                addAllocated(at, end, residentIn(at, end, area, pages), MemoryKind.MALLOC, "", pages);
            } else {
                end = endOfUnknown(at, area, pages);
                long resident = residentIn(at, end, area, pages);
                boolean isTable = vm != null && vm.isAmongCollectorsTables(at) && resident <= tablesLeft;
                tablesLeft -= isTable ? resident : 0;
                addAllocated(at, end, resident, isTable ? MemoryKind.GC : MemoryKind.OTHER, "", pages);
            }
        }
    }

    private long mappedBlockAt(long page, Smaps.Area area, ResidentPages pages) {
        return malloc == null || !pages.has(page) ? 0 : malloc.mappedBlockAt(page, area.end());
    }

    private long endOfUnknown(long start, Smaps.Area area, ResidentPages pages) {
        Long range = vm == null ? null : vm.ranges.higherKey(start);
        long end = range == null ? area.end() : Math.min(area.end(), range);
        if (vm != null && !vm.isAmongCollectorsTables(start)) {
            for (long page = start + ResidentPages.PAGE;
                    page < end && pagesSearched < MOST_PAGES_SEARCHED;
                    page += ResidentPages.PAGE) {
                pagesSearched += pages.has(page) ? 1 : 0;
                if (mappedBlockAt(page, area, pages) > 0) {
                    return page;
                }
            }
        }
        return end;
    }

    /** A mapping's last part gets the remainder, since the kernel counted its resident bytes at a different time. */
    private long residentIn(long from, long to, Smaps.Area area, ResidentPages pages) {
        return to == area.end() ? residentLeft : Math.min(residentLeft, pages.bytesIn(from, to));
    }

    private void addArena(Smaps.Area area, long start, long used, long end, String name, ResidentPages pages) {
        long resident = residentIn(start, end, area, pages);
        // A walk would bring swapped pages back in, so a swapped arena keeps the figure of its last walk.
        Supplier<OptionalLong> walk = () ->
                malloc == null || area.swapBytes() > 0 ? OptionalLong.empty() : malloc.freeBytes(start, used, pages);
        long free = Math.min(resident, walks.freeBytes(start, walk));
        addAllocated(start, end, resident - free, MemoryKind.MALLOC, name, pages);
        add(start, end, free, MemoryKind.MALLOC_FREE, name);
    }

    private void addAllocated(long start, long end, long resident, MemoryKind kind, String name, ResidentPages pages) {
        long direct = 0;
        if (vm != null && vm.directBlocks != null) {
            for (Map.Entry<Long, Long> block :
                    vm.directBlocks.subMap(start, end).entrySet()) {
                direct += pages.bytesIn(block.getKey(), Math.min(end, block.getValue()));
            }
        }
        // A block with its own mmap has a header and is rounded up to a page, so count that slack as the buffer's.
        direct = direct > 0 && resident - direct < 2 * ResidentPages.PAGE ? resident : direct;
        add(start, end, direct, MemoryKind.DIRECT_BUFFERS, name);
        add(start, end, resident - direct, kind, name);
    }

    private void addRest(Smaps.Area area, MemoryKind kind, String name) {
        add(area.start(), area.end(), residentLeft, kind, name);
    }

    private void add(long start, long end, long resident, MemoryKind kind, String name) {
        if (resident <= 0) {
            return;
        }
        residentLeft -= resident;
        ProcessSample.PageRun last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        if (last != null && last.kind() == kind && last.name().equals(name) && last.address() + last.bytes() == start) {
            runs.set(
                    runs.size() - 1,
                    new ProcessSample.PageRun(
                            last.address(), end - last.address(), last.residentBytes() + resident, kind, name));
        } else {
            runs.add(new ProcessSample.PageRun(start, end - start, resident, kind, name));
        }
    }

    private Optional<VmRanges.Range> rangeAt(long address) {
        return Optional.ofNullable(vm == null ? null : vm.ranges.floorEntry(address))
                .map(Map.Entry::getValue)
                .filter(range -> address < range.end());
    }
}
