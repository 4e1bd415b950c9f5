package org.heapspy.sim;

import org.heapspy.model.Score;
import org.heapspy.sim.collector.Observer;
import org.heapspy.sim.heap.Heap;

/** Counts the program's allocation and the collector's work, and derives the simulated time from them. */
final class CostMeter {
    private static final int NANOS_PER_BYTE_ALLOCATED = 1000;
    private static final int NANOS_PER_UNIT = 1000;

    private final Heap heap;
    private long allocatedBytes;
    private long collections;
    private long tracedBytes;
    private long movedBytes;
    private long work;
    private long pause;
    private long reported;
    private long longestPause;
    private long latestPause;

    CostMeter(Heap heap) {
        this.heap = heap;
    }

    void allocated(int object) {
        allocatedBytes += heap.bytesOf(object);
    }

    void programRuns() {
        pause = 0;
        reported = 0;
    }

    /** Marks the work so far as reported, so that a collection that follows at once does not count it again. */
    void pauseReported() {
        reported = pause;
    }

    void collectionStarts() {
        collections++;
        latestPause = 0;
    }

    void count(Observer.Work kind, int object) {
        tracedBytes +=
                kind == Observer.Work.TRACE || kind == Observer.Work.TRACE_IN_PARALLEL ? heap.bytesOf(object) : 0;
        movedBytes += kind == Observer.Work.MOVE ? heap.bytesOf(object) : 0;
        int units = switch (kind) {
            case TRACE, MOVE -> heap.sizeOf(object);
            case VISIT -> Heap.HEADER_WORDS;
            case TRACE_IN_PARALLEL -> 0;
        };
        work += units;
        pause += units;
        latestPause = pause - reported;
        longestPause = Math.max(longestPause, pause);
    }

    long allocatedBytes() {
        return allocatedBytes;
    }

    long nanos() {
        return allocatedBytes * NANOS_PER_BYTE_ALLOCATED + work * NANOS_PER_UNIT;
    }

    /** Updates the latest pause, which is 0 if the collector has done no work since the previous one. */
    void pauseEnds() {
        latestPause = pause - reported;
    }

    Score score() {
        return new Score(
                allocatedBytes, collections, tracedBytes, movedBytes, longestPause, latestPause, heap.peakBytes());
    }
}
