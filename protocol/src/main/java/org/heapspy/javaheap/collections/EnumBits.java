package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaHeap;

/** An {@code EnumSet}: a bit for each ordinal, in a {@code long} or in an array of them. */
final class EnumBits extends Structure {
    private final Field constants;
    private final Field bits;

    EnumBits(Field constants, Field bits) {
        this.constants = constants;
        this.bits = bits;
    }

    @Override
    void forEach(int collection, EntryVisitor visitor) {
        Slots elements = constants.slots(collection);
        long word = 0;
        for (int at = 0; at < elements.length(); at++) {
            word = at % Long.SIZE == 0 ? word(collection, at / Long.SIZE) : word >>> 1;
            if ((word & 1) != 0 && !visitor.entry(NONE, elements.get(at))) {
                return;
            }
        }
    }

    private long word(int collection, int index) {
        if (bits.reference() == NONE) {
            return index == 0 ? bits.number(collection) : 0;
        }
        JavaHeap heap = bits.heap();
        int words = bits.target(collection);
        return index < heap.length(words) && heap.classOf(words).elements() == BasicType.LONG
                ? heap.elementBits(words, index)
                : 0;
    }
}
