package org.heapspy.hotspot.memory;

import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The open allocation buffers and the roots of a frozen JVM's threads. */
final class VmThreads {
    private static final int MOST = 1 << 20;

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

    LongStream all() {
        return LongStream.of(threads);
    }

    /** The address of the thread's {@code java.lang.Thread}, or 0. */
    long objectOf(long thread) {
        return memory.handle(thread + tables.field("JavaThread::_threadObj"));
    }

    /** The {@code Thread} object of the mounted virtual thread, or else that of the thread itself. */
    long currentObjectOf(long thread) {
        return memory.handle(thread + tables.field("JavaThread::_vthread", "JavaThread::_threadObj"));
    }

    /** The objects that the JVM is passing to the thread's Java code, such as an exception. */
    LongStream inFieldsOf(long thread) {
        return Stream.of("ThreadShadow::_pending_exception", "JavaThread::_exception_oop", "JavaThread::_vm_result")
                .filter(tables::has)
                .mapToLong(field -> memory.word(thread + tables.field(field)));
    }

    long handleBlockOf(long thread) {
        return memory.word(thread + tables.field("JavaThread::_active_handles", "Thread::_active_handles"));
    }

    /** Gives the objects of the JNI local references in a chain of blocks. */
    void forEachHandle(long first, LongConsumer action) {
        int full = tables.constant("JNIHandleBlock::block_size_in_oops");
        try {
            long block = first;
            for (int blocks = 0; block != 0 && blocks < MOST; blocks++) {
                int used = Math.min(full, memory.i4(block + tables.field("JNIHandleBlock::_top")));
                for (long at = 0; at < used; at++) {
                    action.accept(memory.word(block + tables.field("JNIHandleBlock::_handles") + Long.BYTES * at));
                }
                // Blocks after one that is not full hold stale handles.
                block = used < full ? 0 : memory.word(block + tables.field("JNIHandleBlock::_next"));
            }
        } catch (TornReadException ignored) {
            // A thread in native code keeps running, and has freed the block.
        }
    }
}
