package org.heapspy.openj9;

import org.heapspy.compose.HeapPart;

/** How full a heap is. The old space includes the large object area, and a part that the heap lacks is {@link Amount#NONE}. */
public record Occupancy(Amount young, Amount old, Amount large) {
    /** Free and total bytes, since OpenJ9 reports free memory and not used memory. */
    public record Amount(long free, long total) {
        public static final Amount NONE = new Amount(0, 0);

        public Amount {
            total = Math.max(0, total);
            free = Math.max(0, Math.min(total, free));
        }

        public Amount less(Amount part) {
            return new Amount(free - part.free, total - part.total);
        }

        public long used() {
            return total - free;
        }

        HeapPart as(String name) {
            return new HeapPart(name, used(), total);
        }
    }

    public static Occupancy ofWhole(Amount heap) {
        return new Occupancy(Amount.NONE, heap, Amount.NONE);
    }

    public Amount whole() {
        return new Amount(young.free + old.free, young.total + old.total);
    }
}
