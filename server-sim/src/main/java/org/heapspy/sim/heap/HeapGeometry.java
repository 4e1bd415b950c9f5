package org.heapspy.sim.heap;

/** Sizes in bytes, scaled to the size of the heap, for use by workloads and collectors. */
public record HeapGeometry(long heapBytes) {
    /** Whether it is small enough to be drawn object by object. */
    public boolean isDrawable() {
        return heapBytes <= 64 << 10;
    }

    /** The mean amount of data in an ordinary object. */
    public int typicalData() {
        return within(heapBytes >> 15, 16, 1024);
    }

    /** From this size on, an object counts as large. */
    public int large() {
        return within(heapBytes >> 10, 128, 64 << 10);
    }

    /** The size of a card and of an Immix line: a few objects. */
    public int line() {
        return 4 * Integer.highestOneBit(typicalData());
    }

    public int block() {
        return within(Long.highestOneBit(heapBytes / 64), 8 * line(), 256 * line());
    }

    /** The size of a region, chosen so that large buffers take more than half of one and are humongous. */
    public int region() {
        return (int) Math.max(256, Long.highestOneBit(heapBytes / 512));
    }

    private static int within(long value, int least, int most) {
        return (int) Math.max(least, Math.min(most, value));
    }
}
