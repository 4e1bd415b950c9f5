package org.heapspy.model;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A runtime's objects, stored as columns. The pointers of all objects share one array of slots. An optional column is
 * null until some object has a value for it.
 */
final class ObjectRows {
    /** The lowest two bits of the flags are 0, or else the colour plus 1. */
    static final int COLOUR = 3;

    static final int HAS_ID = 4;
    static final int REMEMBERED = 8;
    static final int YOUNG = 16;

    int size;
    long[] addresses;
    long[] sizes;
    int[] classes;
    byte[] flags;
    /** Has one element more than there are objects. */
    int[] firstSlots;

    long @Nullable [] ids;
    long @Nullable [] forwards;
    long @Nullable [] identities;

    @Nullable
    String @Nullable [] labels;

    long[] pointers;
    int[] fields;

    ObjectRows(int objects, int slots) {
        addresses = new long[objects];
        sizes = new long[objects];
        classes = new int[objects];
        flags = new byte[objects];
        firstSlots = new int[objects + 1];
        pointers = new long[slots];
        fields = new int[slots];
    }

    int slots() {
        return firstSlots[size];
    }

    void add(long address, long bytes, int type) {
        makeRoom(1, 0);
        addresses[size] = address;
        sizes[size] = bytes;
        classes[size] = type;
        firstSlots[size + 1] = firstSlots[size];
        size++;
    }

    void addPointer(int field, long target) {
        makeRoom(0, 1);
        pointers[slots()] = target;
        fields[firstSlots[size]++] = field;
    }

    /** Appends {@code count} objects of another list. */
    void copy(ObjectRows from, int first, int count) {
        int firstSlot = from.firstSlots[first];
        int slots = from.firstSlots[first + count] - firstSlot;
        makeRoom(count, slots);
        System.arraycopy(from.addresses, first, addresses, size, count);
        System.arraycopy(from.sizes, first, sizes, size, count);
        System.arraycopy(from.classes, first, classes, size, count);
        System.arraycopy(from.flags, first, flags, size, count);
        System.arraycopy(from.pointers, firstSlot, pointers, slots(), slots);
        System.arraycopy(from.fields, firstSlot, fields, slots(), slots);
        ids = copied(from.ids, first, count, ids);
        forwards = copied(from.forwards, first, count, forwards);
        identities = copied(from.identities, first, count, identities);
        if (from.labels != null) {
            System.arraycopy(from.labels, first, labelColumn(), size, count);
        }
        int shift = slots() - firstSlot;
        for (int each = 1; each <= count; each++) {
            firstSlots[size + each] = from.firstSlots[first + each] + shift;
        }
        size += count;
    }

    long[] orNewColumn(long @Nullable [] column) {
        return column == null ? new long[addresses.length] : column;
    }

    @Nullable
    String[] labelColumn() {
        labels = labels == null ? new String[addresses.length] : labels;
        return labels;
    }

    /** Sorts by address. Objects with equal addresses keep the order in which they were listed. */
    ObjectRows sorted() {
        int ordered = 1;
        while (ordered < size && addresses[ordered - 1] <= addresses[ordered]) {
            ordered++;
        }
        if (ordered >= size) {
            return this;
        }
        long[] rising = Arrays.copyOf(addresses, size);
        Arrays.sort(rising);
        int[] order = new int[size];
        int[] taken = new int[size];
        for (int object = 0, place = 0; object < size; object++) {
            // Runtimes list many consecutive objects in address order, and those need no search.
            boolean follows = object > 0
                    && place + 1 < size
                    && rising[place + 1] == addresses[object]
                    && rising[place] != addresses[object];
            place = follows ? place + 1 : firstFrom(rising, size, addresses[object]);
            order[place + taken[place]++] = object;
        }
        var result = new ObjectRows(size, slots());
        for (int from = 0, to = 1; from < size; from = to++) {
            while (to < size && order[to] == order[to - 1] + 1) {
                to++;
            }
            result.copy(this, order[from], to - from);
        }
        return result;
    }

    /** The object that contains an address, or {@link ObjectList#NONE}. Only the nearest start is considered. */
    int covering(long address) {
        int object = firstFrom(addresses, size, address);
        if (object < size && addresses[object] == address) {
            return object;
        }
        return object > 0 && Long.compareUnsigned(address - addresses[object - 1], sizes[object - 1]) < 0
                ? object - 1
                : ObjectList.NONE;
    }

    static int firstFrom(long[] rising, int count, long wanted) {
        int low = 0;
        for (int high = count; low < high; ) {
            int middle = (low + high) >>> 1;
            if (rising[middle] < wanted) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private long @Nullable [] copied(long @Nullable [] from, int first, int count, long @Nullable [] own) {
        if (from == null) {
            return own;
        }
        long[] column = orNewColumn(own);
        System.arraycopy(from, first, column, size, count);
        return column;
    }

    private void makeRoom(int objects, int slots) {
        if (size + objects > addresses.length) {
            int room = Math.max(size + objects, size + size / 2 + 16);
            addresses = Arrays.copyOf(addresses, room);
            sizes = Arrays.copyOf(sizes, room);
            classes = Arrays.copyOf(classes, room);
            flags = Arrays.copyOf(flags, room);
            firstSlots = Arrays.copyOf(firstSlots, room + 1);
            ids = ids == null ? null : Arrays.copyOf(ids, room);
            forwards = forwards == null ? null : Arrays.copyOf(forwards, room);
            identities = identities == null ? null : Arrays.copyOf(identities, room);
            labels = labels == null ? null : Arrays.copyOf(labels, room);
        }
        if (slots() + slots > pointers.length) {
            int room = Math.max(slots() + slots, slots() + slots() / 2 + 16);
            pointers = Arrays.copyOf(pointers, room);
            fields = Arrays.copyOf(fields, room);
        }
    }
}
