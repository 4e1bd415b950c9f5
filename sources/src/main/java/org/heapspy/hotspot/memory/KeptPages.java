package org.heapspy.hotspot.memory;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.heapspy.column.LongMap;
import org.jspecify.annotations.Nullable;

/**
 * A JVM's non-heap memory as it was during a freeze. Every page read during the freeze is kept. Afterwards, other pages
 * come from the running JVM, which suffices for immutable data such as code and names. For one thread.
 */
final class KeptPages extends Memory {
    private static final int SHIFT = 12;
    private static final int PAGE = 1 << SHIFT;
    private static final int PAGES_IN_SLAB = 64;

    private final ProcessMemory process;
    private final List<ByteBuffer> pages = new ArrayList<>();
    private LongMap indexes = new LongMap();
    private @Nullable Afterwards afterwards;

    private record Afterwards(HeapSample sample, HeapCopy heap, PageCache running) {}

    KeptPages(ProcessMemory process) {
        super(SHIFT);
        this.process = process;
    }

    /** Forgets the pages but keeps their buffers, so that refilling them causes no page faults. */
    void forget() {
        indexes = new LongMap();
    }

    void endFreeze(HeapSample sample, HeapCopy heap) {
        afterwards = new Afterwards(sample, heap, new PageCache(process));
    }

    @Override
    boolean isFrozenAt(long address) {
        return afterwards == null || indexes.get(address >>> SHIFT) != LongMap.ABSENT;
    }

    @Override
    ByteBuffer block(long address) {
        try {
            return pageAt(address);
        } catch (TornReadException e) {
            // Readers skip torn data, so report a dead JVM as an error, or its heap would appear empty.
            throw process.hasEnded() ? new UncheckedIOException(new IOException("it has ended", e)) : e;
        }
    }

    private ByteBuffer pageAt(long address) {
        long known = indexes.get(address >>> SHIFT);
        if (known != LongMap.ABSENT) {
            return pages.get((int) known);
        } else if (afterwards == null) {
            return keep(address >>> SHIFT);
        } else if (afterwards.sample.areaAt(address) == null) {
            return afterwards.running.block(address);
        }
        return afterwards
                .heap
                .block(address)
                .slice((int) (address % CopyPages.BLOCK) & -PAGE, PAGE)
                .order(ByteOrder.nativeOrder());
    }

    private ByteBuffer keep(long number) {
        if (indexes.size() == pages.size()) {
            ByteBuffer slab = ByteBuffer.allocateDirect(PAGES_IN_SLAB * PAGE);
            for (int at = 0; at < slab.capacity(); at += PAGE) {
                pages.add(slab.slice(at, PAGE).order(ByteOrder.nativeOrder()));
            }
        }
        ByteBuffer page = pages.get(indexes.size()).clear();
        process.read(number << SHIFT, page);
        indexes.put(number, indexes.size());
        return page;
    }
}
