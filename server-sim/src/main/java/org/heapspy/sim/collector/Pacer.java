package org.heapspy.sim.collector;

import java.util.function.LongConsumer;
import org.heapspy.sim.heap.Area;
import org.heapspy.sim.heap.Heap;

/** Paces a collector's increments by the program's allocation. A scenario paces them itself, with {@code gc step}. */
final class Pacer {
    private static final int INCREMENTS_PER_HEAP = 128;

    private final long bytesPerIncrement;
    private final boolean scripted;
    private long owedBytes;

    Pacer(Area area, Tuning tuning) {
        bytesPerIncrement = area.capacityBytes() / INCREMENTS_PER_HEAP;
        scripted = tuning.scripted();
    }

    /** Counts an allocation. If an increment is due, runs it with the bytes allocated since the last one. */
    void charge(int size, LongConsumer increment) {
        owedBytes += Heap.bytesIn(size);
        if (!scripted && owedBytes >= bytesPerIncrement) {
            increment.accept(owedBytes);
            owedBytes = 0;
        }
    }
}
