package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

/** A hash table with open addressing. A set has an element in each slot, and a map alternates keys and values. */
final class ProbedTable extends SparseArray {
    private final boolean isMap;
    private final int nullKey;

    ProbedTable(Kind kind, Field table, Field count, int nullKey) {
        super(table, count::number);
        isMap = kind == Kind.MAP;
        this.nullKey = nullKey;
    }

    @Override
    void forEach(int collection, EntryVisitor visitor) {
        Slots slots = slots(collection);
        int step = isMap ? 2 : 1;
        boolean more = true;
        for (int at = 0; more && at <= slots.length() - step; at += step) {
            int key = slots.get(at);
            if (key != NONE) {
                more = isMap ? visitor.entry(unmasked(key, nullKey), slots.get(at + 1)) : visitor.entry(NONE, key);
            }
        }
    }
}
