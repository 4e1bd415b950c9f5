package org.heapspy.hotspot.memory;

import java.util.ArrayList;
import java.util.List;
import org.heapspy.column.LongMap;

/** Tells what code a return address lies in. Each address is looked up once. */
final class CodeCache {
    private static final int MOST_HEAPS = 16;
    private static final int FREE_SEGMENT = 0xff;

    final int firstStackPlace;

    private final VmTables tables;
    private final Memory memory;
    private final VmMethods methods;
    private final long interpreterStart;
    private final long interpreterEnd;
    private final long callStubReturn;
    private final List<CodeSite> sites = new ArrayList<>();
    private final LongMap indexes = new LongMap();

    CodeCache(VmTables tables, Memory memory, VmMethods methods) {
        this.tables = tables;
        this.memory = memory;
        this.methods = methods;
        long interpreter = memory.word(tables.field("AbstractInterpreter::_code"));
        interpreterStart = memory.word(interpreter + tables.field("StubQueue::_stub_buffer"));
        interpreterEnd = interpreterStart + memory.i4(interpreter + tables.field("StubQueue::_buffer_limit"));
        callStubReturn = memory.word(tables.field("StubRoutines::_call_stub_return_address"));
        firstStackPlace = firstStackPlace(tables, memory);
    }

    /** HotSpot's number for the first stack slot. Lower numbers are registers. */
    static int firstStackPlace(VmTables tables, Memory memory) {
        return (int) memory.word(tables.field("VMRegImpl::stack0"));
    }

    boolean isInterpreter(long pc) {
        return pc >= interpreterStart && pc < interpreterEnd;
    }

    /** Whether the address is in the stub through which the JVM's own code calls Java. */
    boolean isCallStub(long pc) {
        return pc == callStubReturn;
    }

    CodeSite siteAt(long pc) {
        long index = indexes.get(pc);
        if (index == LongMap.ABSENT) {
            index = sites.size();
            sites.add(new CodeBlob(tables, memory, methods, blobAt(pc)).siteAt(pc));
            indexes.put(pc, index);
        }
        return sites.get((int) index);
    }

    private long blobAt(long pc) {
        long heaps = memory.word(tables.field("CodeCache::_heaps"));
        long pointers = memory.word(heaps + tables.field("GrowableArray<int>::_data"));
        int count = Math.min(MOST_HEAPS, memory.i4(heaps + tables.field("GrowableArrayBase::_len")));
        for (long at = 0; at < count; at++) {
            long heap = memory.word(pointers + Long.BYTES * at);
            long low = bound(heap, "_memory", "_low");
            if (pc >= low && pc < bound(heap, "_memory", "_high")) {
                int shift = memory.i4(heap + tables.field("CodeHeap::_log2_segment_size"));
                long map = bound(heap, "_segmap", "_low");
                long segment = (pc - low) >> shift;
                // Each byte of the map says how far back to look for the start of the block.
                for (int back = memory.u1(map + segment); back != 0; back = memory.u1(map + segment)) {
                    HeapReader.check(back != FREE_SEGMENT && back <= segment, pc);
                    segment -= back;
                }
                return low + (segment << shift) + tables.size("HeapBlock");
            }
        }
        throw new TornReadException(pc);
    }

    private long bound(long heap, String space, String end) {
        return memory.word(heap + tables.field("CodeHeap::" + space) + tables.field("VirtualSpace::" + end));
    }
}
