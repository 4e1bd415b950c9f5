package org.heapspy.sim.heap;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/**
 * Words of memory that hold objects. An address is a word's index. An object is a header, its references and then
 * its data, which is a function of its identity so that damage can be told.
 */
public final class Heap {
    public static final int NULL = 0;
    public static final int WORD_BYTES = 4;
    public static final int HEADER_WORDS = 3;
    public static final int ROOTS = 128;
    /** The first address that may hold an object. */
    public static final int BASE = 1;

    private static final int SHAPE = 0;
    private static final int IDENTITY = 1;
    private static final int FORWARD = 2;
    private static final int REFERENCE_BITS = 8;

    private final int[] words;
    private final int[] roots = new int[ROOTS];
    private final BitSet starts;
    private final Reachability reachability;

    public Heap(int sizeInWords) {
        words = new int[BASE + sizeInWords];
        starts = new BitSet(words.length);
        reachability = new Reachability(words.length);
    }

    public int size() {
        return words.length - BASE;
    }

    /** Makes an object, with null references, in memory that an allocator has handed out. */
    public void place(int address, int size, int references, int identity) {
        int data = address + HEADER_WORDS + references;
        Arrays.fill(words, address, data, NULL);
        Arrays.fill(words, data, address + size, ~identity);
        words[address + SHAPE] = (size << REFERENCE_BITS) | references;
        words[address + IDENTITY] = identity;
        starts.set(address);
    }

    /** Copies an object, and leaves the old one behind as a shell that forwards to the copy. */
    public void copy(int object, int target) {
        System.arraycopy(words, object, words, target, sizeOf(object));
        starts.set(target);
        words[object + FORWARD] = target;
        reachability.moved(object, target);
    }

    /** Reclaims every object in a range. The memory is wiped, so that a stale reference cannot pass for a good one. */
    public void release(int from, int to) {
        starts.clear(from, to);
        Arrays.fill(words, from, to, 0);
    }

    public boolean isObject(int address) {
        return starts.get(address);
    }

    /** The first object at or after an address, or {@code end} if there is none before that. */
    public int nextObject(int from, int end) {
        int next = starts.nextSetBit(from);
        return next < 0 ? end : Math.min(next, end);
    }

    /** In words, with the header. */
    public int sizeOf(int object) {
        return words[object + SHAPE] >>> REFERENCE_BITS;
    }

    public int bytesOf(int object) {
        return sizeOf(object) * WORD_BYTES;
    }

    public int referenceCount(int object) {
        return words[object + SHAPE] & ((1 << REFERENCE_BITS) - 1);
    }

    public int identity(int object) {
        return words[object + IDENTITY];
    }

    public boolean isIntact(int object) {
        int data = object + HEADER_WORDS + referenceCount(object);
        return isObject(object)
                && Arrays.stream(words, data, object + sizeOf(object)).allMatch(word -> word == ~identity(object));
    }

    /** Where the object has gone, or {@link #NULL}. */
    public int forwarding(int object) {
        return words[object + FORWARD];
    }

    public int reference(int object, int slot) {
        return words[object + HEADER_WORDS + slot];
    }

    public void setReference(int object, int slot, int target) {
        words[object + HEADER_WORDS + slot] = target;
    }

    /** Replaces each of an object's references that is not null. */
    public void updateReferences(int object, IntUnaryOperator update) {
        update(words, object + HEADER_WORDS, referenceCount(object), update);
    }

    public int root(int index) {
        return roots[index];
    }

    public void setRoot(int index, int target) {
        roots[index] = target;
    }

    /** Replaces each root that is not null. */
    public void updateRoots(IntUnaryOperator update) {
        update(roots, 0, ROOTS, update);
    }

    public Reachability reachability() {
        return reachability;
    }

    private static void update(int[] slots, int first, int count, IntUnaryOperator update) {
        for (int slot = first; slot < first + count; slot++) {
            if (slots[slot] != NULL) {
                slots[slot] = update.applyAsInt(slots[slot]);
            }
        }
    }
}
