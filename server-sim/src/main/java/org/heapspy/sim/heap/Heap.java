package org.heapspy.sim.heap;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.heapspy.model.FieldKind;
import org.heapspy.model.GcHeader.Colour;

/**
 * Simulated memory, addressed by word index. An object consists of a header, its references, the identity of each
 * reference's intended target, and filler data derived from its own identity. Collectors never read the last two, so
 * they can be used to detect collector bugs.
 */
public final class Heap {
    public static final int NULL = 0;
    public static final int WORD_BYTES = 4;
    public static final int HEADER_WORDS = 4;

    /** Sizes are multiples of this many words, so that no two objects share one of the smallest tiles. */
    private static final int ALIGNMENT = 4;

    public static final int ROOTS = 128;
    public static final int MOST_REFERENCES = 255;
    public static final int MAX_AGE = 15;

    /** The first address that may hold an object. */
    public static final int BASE = ALIGNMENT;

    private static final long FIRST_BYTE_ADDRESS = 0x4000_0000L;
    private static final int SHAPE = 0;
    private static final int IDENTITY = 1;
    private static final int FORWARD = 2;
    private static final int STATE = 3;
    private static final int REFERENCE_BITS = 8;
    private static final int COLOUR_MASK = 3;
    private static final int AGE_SHIFT = 2;
    private static final int OLD_COPY = 1 << 6;
    private static final int HAS_FINALIZER = 1 << 7;
    private static final int COUNT_SHIFT = 8;
    private static final List<Colour> COLOURS = List.of(Colour.values());

    private final int[] words;
    private final int[] roots;
    private final int[] intendedByRoots;
    private final Names names;
    private final BitSet starts;
    private final Reachability reachability;
    private long usedBytes;
    private long peakBytes;
    private int oldCopies;

    public Heap(long bytes, Names names) {
        this.names = names;
        roots = new int[names.roots()];
        intendedByRoots = new int[names.roots()];
        words = new int[BASE + wordsIn(bytes)];
        starts = new BitSet(words.length);
        reachability = new Reachability(this, words.length);
    }

    /** Converts bytes to words, rounding down to the alignment. */
    public static int wordsIn(long bytes) {
        return (int) (bytes / WORD_BYTES / ALIGNMENT * ALIGNMENT);
    }

    public static long bytesIn(int words) {
        return (long) words * WORD_BYTES;
    }

    /** The address as users see it. */
    public static long byteAddress(int address) {
        return FIRST_BYTE_ADDRESS + bytesIn(address - BASE);
    }

    public static int sizeFor(int references, int dataBytes) {
        return wordsIn(bytesIn(HEADER_WORDS + references + ALIGNMENT) + Math.max(dataBytes, bytesIn(references)) - 1);
    }

    public Names names() {
        return names;
    }

    public int size() {
        return words.length - BASE;
    }

    public HeapGeometry geometry() {
        return new HeapGeometry(bytesIn(size()));
    }

    /** The total size of all objects, dead or alive. */
    public long usedBytes() {
        return usedBytes;
    }

    public long peakBytes() {
        return peakBytes;
    }

    /** Makes an object, with null references, in memory that an allocator has handed out. */
    public void place(int address, int size, int references, int identity) {
        occupy(address, size);
        int data = address + HEADER_WORDS + 2 * references;
        Arrays.fill(words, address, data, NULL);
        Arrays.fill(words, data, address + size, ~identity);
        words[address + SHAPE] = (size << REFERENCE_BITS) | references;
        words[address + IDENTITY] = identity;
    }

    /** Copies an object, and leaves a forwarding address in the old copy. */
    public void copy(int object, int target) {
        occupy(target, sizeOf(object));
        System.arraycopy(words, object, words, target, sizeOf(object));
        setForwarding(object, target);
        setColour(object, Colour.WHITE);
        setForwarding(target, NULL);
        words[object + STATE] |= OLD_COPY;
        oldCopies++;
        reachability.moved(object, target);
    }

    /** Moves an object down to a place that may overlap its old one. */
    public void slide(int object, int target) {
        int size = sizeOf(object);
        vacate(object);
        occupy(target, size);
        System.arraycopy(words, object, words, target, size);
        setForwarding(target, NULL);
        reachability.moved(object, target);
    }

    /** Reclaims an object. Its memory is zeroed, so that a stale reference to it is detected. */
    public void release(int object) {
        vacate(object);
        Arrays.fill(words, object, object + sizeOf(object), 0);
    }

    public boolean isObject(int address) {
        return address >= 0 && starts.get(address);
    }

    /** The last object that starts at or before an address, or {@link #NULL}. */
    public int objectBefore(int address) {
        return Math.max(NULL, starts.previousSetBit(address));
    }

    public boolean hasOldCopies() {
        return oldCopies > 0;
    }

    public boolean isOldCopy(int object) {
        return (words[object + STATE] & OLD_COPY) != 0;
    }

    /** Whether the current copy of the object with this identity is at the address. Identity 0 matches null. */
    public boolean holds(int address, int identity) {
        return identity == 0
                ? address == NULL
                : isObject(address) && identity(address) == identity && !isOldCopy(address);
    }

    /** Searches the whole heap for an object's address. Returns {@link #NULL} if it has been freed. */
    public int find(int identity) {
        return starts.stream()
                .filter(object -> holds(object, identity))
                .findFirst()
                .orElse(NULL);
    }

    /** The first object at or after an address, or {@code end} if there is none before that. */
    public int nextObject(int from, int end) {
        int next = starts.nextSetBit(from);
        return next < 0 ? end : Math.min(next, end);
    }

    /** In address order. The action may release the object, or slide it down. */
    public void forEachObject(int from, int end, IntConsumer action) {
        for (int object = nextObject(from, end); object < end; ) {
            int after = object + sizeOf(object);
            action.accept(object);
            object = nextObject(after, end);
        }
    }

    /** In address order, without old copies. */
    public IntStream objects() {
        return IntStream.of(starts.stream().filter(object -> !isOldCopy(object)).toArray());
    }

    public void forEachObject(Area area, IntConsumer action) {
        forEachObject(area.start(), area.end(), action);
    }

    /** In words, with the header. */
    public int sizeOf(int object) {
        return words[object + SHAPE] >>> REFERENCE_BITS;
    }

    public int bytesOf(int object) {
        return sizeOf(object) * WORD_BYTES;
    }

    public int slots(int object) {
        return words[object + SHAPE] & ((1 << REFERENCE_BITS) - 1);
    }

    /** Objects are numbered from 1, in the order in which they are allocated. */
    public int identity(int object) {
        return words[object + IDENTITY];
    }

    /** The address to which the object has moved or will move, or {@link #NULL}. */
    public int forwarding(int object) {
        return words[object + FORWARD];
    }

    public void setForwarding(int object, int target) {
        words[object + FORWARD] = target;
    }

    public Colour colour(int object) {
        return COLOURS.get(words[object + STATE] & COLOUR_MASK);
    }

    public boolean isMarked(int object) {
        return colour(object) != Colour.WHITE;
    }

    @SuppressWarnings("EnumOrdinal")
    public void setColour(int object, Colour colour) {
        words[object + STATE] = (words[object + STATE] & ~COLOUR_MASK) | colour.ordinal();
    }

    /** The number of collections that the object has survived, if the collector tracks ages. */
    public int age(int object) {
        return (words[object + STATE] >> AGE_SHIFT) & MAX_AGE;
    }

    public void incrementAge(int object) {
        words[object + STATE] += age(object) < MAX_AGE ? 1 << AGE_SHIFT : 0;
    }

    /** The object's reference count, if the collector keeps one. */
    public int count(int object) {
        return words[object + STATE] >> COUNT_SHIFT;
    }

    public int addToCount(int object, int change) {
        words[object + STATE] += change << COUNT_SHIFT;
        return count(object);
    }

    /** Whether it has a finalizer that has not been queued yet. */
    public boolean hasFinalizer(int object) {
        return (words[object + STATE] & HAS_FINALIZER) != 0;
    }

    public void setHasFinalizer(int object, boolean has) {
        words[object + STATE] = (words[object + STATE] & ~HAS_FINALIZER) | (has ? HAS_FINALIZER : 0);
    }

    /**
     * Whether a conservative root points to the object. That root may really be a number, so the object must not move.
     */
    public boolean isPinned(int object) {
        for (int root : names.ambiguousRoots()) {
            if (roots[root] == object) {
                return true;
            }
        }
        return false;
    }

    public FieldKind fieldKind(int object, int slot) {
        return names.hasWeakFields() ? names.field(identity(object), slot).kind() : FieldKind.STRONG;
    }

    /** Follows the forwarding address of an old copy. Any other address is returned unchanged. */
    public int current(int address) {
        return isObject(address) && isOldCopy(address) ? forwarding(address) : address;
    }

    public int reference(int object, int slot) {
        return words[object + HEADER_WORDS + slot];
    }

    /** The identity of the object that the program last stored in a slot, or 0. */
    public int intended(int object, int slot) {
        return words[object + HEADER_WORDS + slots(object) + slot];
    }

    /** A store by the program, which also records the intended target. */
    public void store(int object, int slot, int target) {
        setReference(object, slot, target);
        words[object + HEADER_WORDS + slots(object) + slot] = target == NULL ? 0 : identity(target);
    }

    /** An update by the collector, which leaves the intended target unchanged. */
    public void setReference(int object, int slot, int target) {
        words[object + HEADER_WORDS + slot] = target;
    }

    /** Replaces each of an object's strong references that is not null. */
    public void updateReferences(int object, IntUnaryOperator update) {
        for (int slot = 0, slots = slots(object); slot < slots; slot++) {
            if (fieldKind(object, slot) == FieldKind.STRONG) {
                update(words, object + HEADER_WORDS + slot, 1, update);
            }
        }
    }

    /** As {@link #updateReferences}, with the weak ones too. */
    public void updateAllReferences(int object, IntUnaryOperator update) {
        update(words, object + HEADER_WORDS, slots(object), update);
    }

    public void forEachReference(int object, IntConsumer action) {
        updateReferences(object, target -> {
            action.accept(target);
            return target;
        });
    }

    public int root(int index) {
        return roots[index];
    }

    public int intendedByRoot(int index) {
        return intendedByRoots[index];
    }

    /** A store by the program, which also records the intended target. */
    public void storeRoot(int index, int target) {
        setRoot(index, target);
        intendedByRoots[index] = target == NULL ? 0 : identity(target);
    }

    /** An update by the collector, which leaves the intended target unchanged. */
    public void setRoot(int index, int target) {
        roots[index] = target;
    }

    /** Replaces each root that is not null. */
    public void updateRoots(IntUnaryOperator update) {
        update(roots, 0, roots.length, update);
    }

    public Reachability reachability() {
        return reachability;
    }

    private void occupy(int address, int size) {
        starts.set(address);
        usedBytes += bytesIn(size);
        peakBytes = Math.max(peakBytes, usedBytes);
    }

    private void vacate(int object) {
        starts.clear(object);
        oldCopies -= isOldCopy(object) ? 1 : 0;
        usedBytes -= bytesOf(object);
    }

    private static void update(int[] slots, int first, int count, IntUnaryOperator update) {
        for (int slot = first; slot < first + count; slot++) {
            if (slots[slot] != NULL) {
                slots[slot] = update.applyAsInt(slots[slot]);
            }
        }
    }
}
