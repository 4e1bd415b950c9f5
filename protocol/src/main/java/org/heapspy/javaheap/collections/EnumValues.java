package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

/** An {@code EnumMap}: each value lies at the ordinal of its key. */
final class EnumValues extends SparseArray {
    private final Field constants;
    private final int nullValue;

    EnumValues(Field constants, Field values, Field count, int nullValue) {
        super(values, count::number);
        this.constants = constants;
        this.nullValue = nullValue;
    }

    @Override
    void forEach(int collection, EntryVisitor visitor) {
        Slots keys = constants.slots(collection);
        Slots values = slots(collection);
        for (int at = 0; at < values.length(); at++) {
            if (values.get(at) != NONE && !visitor.entry(keys.get(at), unmasked(values.get(at), nullValue))) {
                return;
            }
        }
    }
}
