package org.heapspy.sim;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.sim.collector.SimEvent;

/** Hands the state of each safepoint from the simulation's thread to the one that receives its frame. */
final class SafepointQueue {
    /** While filters leave out every frame, nothing takes from the queue. */
    static final int CAPACITY = 50_000;

    private final Deque<SafepointState> states = new ArrayDeque<>();
    private boolean overflowed;

    synchronized void add(SafepointState state) {
        // The states that have a frame are bounded by the socket's buffers.
        if (states.size() < CAPACITY || state.narration() != null) {
            states.add(state);
        } else {
            overflowed = true;
        }
    }

    /** The states up to and including that of a frame. None if the frame has no state. */
    synchronized List<SafepointState> takeThrough(SimEvent event, long occurrence) {
        int count = 0;
        for (SafepointState state : states) {
            count++;
            // The protocol's counts have 32 bits.
            if (state.event() == event && (int) state.occurrence() == (int) occurrence && state.narration() != null) {
                return take(count);
            }
        }
        return List.of();
    }

    synchronized List<SafepointState> takeAll() {
        return take(states.size());
    }

    synchronized boolean hasOverflowed() {
        return overflowed;
    }

    private List<SafepointState> take(int count) {
        return Stream.generate(states::removeFirst).limit(count).toList();
    }
}
