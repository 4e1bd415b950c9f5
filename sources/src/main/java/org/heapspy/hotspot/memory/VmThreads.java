package org.heapspy.hotspot.memory;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What the threads of a held JVM have: their open allocation buffers, and their roots. */
final class VmThreads {
    private static final int MOST = 1 << 20;
    private static final long DEEPEST_STACK = 1L << 31;

    /** A buffer keeps room at its end for a filler, which is an empty {@code int[]}. */
    private static final int LEAST_RESERVE_WORDS = 2;

    private final VmTables tables;
    private final Memory memory;
    private final long[] threads;

    VmThreads(VmTables tables, Memory memory) {
        this.tables = tables;
        this.memory = memory;
        long list = memory.word(tables.field("ThreadsSMRSupport::_java_thread_list"));
        long count = memory.u4(list + tables.field("ThreadsList::_length"));
        HeapReader.check(count < MOST, list);
        long pointers = memory.word(list + tables.field("ThreadsList::_threads"));
        threads = LongStream.range(0, count)
                .map(at -> memory.word(pointers + Long.BYTES * at))
                .toArray();
    }

    /** The start and the end of the unused part of each buffer. */
    NavigableMap<Long, Long> gaps(ObjectHeaders headers) {
        long filler = tables.has("CollectedHeap::_lab_alignment_reserve")
                ? memory.word(tables.field("CollectedHeap::_lab_alignment_reserve"))
                : LEAST_RESERVE_WORDS;
        long reserve = headers.aligned(Long.BYTES
                * Math.max(
                        filler, memory.i4(tables.field("ThreadLocalAllocBuffer::_reserve_for_allocation_prefetch"))));
        NavigableMap<Long, Long> gaps = new TreeMap<>();
        for (long thread : threads) {
            long buffer = thread + tables.field("Thread::_tlab");
            long top = memory.word(buffer + tables.field("ThreadLocalAllocBuffer::_top"));
            // An allocation sampler lowers _end. The true end, which is not exported, is the next word.
            long end = memory.word(buffer + tables.field("ThreadLocalAllocBuffer::_end") + Long.BYTES);
            if (top != 0 && end + reserve > top) {
                gaps.put(top, end + reserve);
            }
        }
        return gaps;
    }

    Stream<VmRoots.Stack> stacks(ObjectHeaders headers) {
        return LongStream.of(threads).mapToObj(thread -> {
            long top = memory.word(
                    thread + tables.field("JavaThread::_anchor") + tables.field("JavaFrameAnchor::_last_Java_sp"));
            long base = memory.word(thread + tables.field("JavaThread::_stack_base"));
            return new VmRoots.Stack(
                    memory.handle(thread + tables.field("JavaThread::_threadObj")),
                    List.of(),
                    handlesOf(thread).toArray(),
                    top != 0 && base - top < DEEPEST_STACK
                            ? possibleReferences(memory, headers, top, base)
                                    .distinct()
                                    .toArray()
                            : new long[0]);
        });
    }

    /** Only the compiler knows which words of a frame are references, so each is taken for one, in both forms. */
    static LongStream possibleReferences(Memory frames, ObjectHeaders headers, long from, long to) {
        return LongStream.iterate(from & -Long.BYTES, at -> at < to, at -> at + Long.BYTES)
                .map(frames::word)
                .mapMulti((word, found) -> {
                    found.accept(word);
                    if (headers.referenceBytes == Integer.BYTES) {
                        found.accept(headers.widened(word >>> Integer.SIZE));
                        found.accept(headers.widened(word & 0xffffffffL));
                    }
                });
    }

    private LongStream handlesOf(long thread) {
        int full = tables.constant("JNIHandleBlock::block_size_in_oops");
        long topAt = tables.field("JNIHandleBlock::_top");
        // Blocks after one that is not full hold stale handles.
        return LongStream.iterate(
                        memory.word(thread + tables.field("JavaThread::_active_handles", "Thread::_active_handles")),
                        block -> block != 0,
                        block -> memory.i4(block + topAt) < full
                                ? 0
                                : memory.word(block + tables.field("JNIHandleBlock::_next")))
                .limit(MOST)
                .flatMap(block -> LongStream.range(0, Math.min(full, memory.i4(block + topAt)))
                        .map(at -> memory.word(block + tables.field("JNIHandleBlock::_handles") + Long.BYTES * at)));
    }
}
