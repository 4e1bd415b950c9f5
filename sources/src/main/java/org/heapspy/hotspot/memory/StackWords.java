package org.heapspy.hotspot.memory;

import org.heapspy.javaheap.RawHeap;
import org.heapspy.model.Root;

/**
 * Where frames lie: a thread's stack, or a stack chunk in the heap.
 *
 * @param bitmap the address of a chunk's bitmap of reference slots, or 0. A collector creates the bitmap, and
 *     compresses the references, when it first moves the chunk
 */
record StackWords(Memory memory, ObjectHeaders headers, long start, long end, long bitmap) {
    private static final long LARGEST = 1L << 31;

    StackWords {
        HeapReader.check(start > 0 && start <= end && end - start < LARGEST, start);
    }

    long word(long address) {
        HeapReader.check(address >= start && address < end, address);
        return memory.word(address);
    }

    long reference(long address, boolean narrow) {
        HeapReader.check(address >= start && address < end, address);
        if (bitmap != 0) {
            return headers.reference(memory, address);
        }
        return narrow ? headers.widened(memory.u4(address)) : memory.word(address);
    }

    /** Adds a word of an interpreted frame that may or may not be a reference. */
    void addUntyped(long address, int depth, ThreadStacks stacks) {
        if (bitmap == 0) {
            stacks.addRoot(Root.Kind.POSSIBLE, word(address), depth);
        } else if (isMarked(address)) {
            stacks.addRoot(Root.Kind.LOCAL_VARIABLE, reference(address, false), depth);
        }
    }

    /** Adds words of which nothing is known. Each is taken for a reference, and so is each half of it. */
    void addUnknown(long from, long to, int depth, ThreadStacks stacks) {
        try {
            for (long at = Math.max(start, from & -Long.BYTES); at < Math.min(end, to); at += Long.BYTES) {
                long word = word(at);
                stacks.addRoot(Root.Kind.POSSIBLE, word, depth);
                if (headers.referenceBytes == Integer.BYTES) {
                    addUnlessSame(headers.widened(word >>> Integer.SIZE), word, depth, stacks);
                    addUnlessSame(headers.widened(word & 0xffffffffL), word, depth, stacks);
                }
            }
        } catch (TornReadException ignored) {
            // The stack is not mapped from there on, so it holds nothing more.
        }
    }

    void addUnknownFrom(long from, ThreadStacks stacks) {
        addUnknown(from, end, RawHeap.ABSENT, stacks);
    }

    private static void addUnlessSame(long address, long added, int depth, ThreadStacks stacks) {
        if (address != added) {
            stacks.addRoot(Root.Kind.POSSIBLE, address, depth);
        }
    }

    private boolean isMarked(long address) {
        long bit = (address - start) / headers.referenceBytes;
        return (memory.word(bitmap + bit / Long.SIZE * Long.BYTES) >>> bit & 1) != 0;
    }
}
