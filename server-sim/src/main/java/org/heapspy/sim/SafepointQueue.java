package org.heapspy.sim;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.heapspy.sim.collector.SimEvent;

/** Hands the state of each safepoint from the simulation's thread to the one that receives its frame. */
final class SafepointQueue {
    /** While filters leave out every frame, nothing takes from the queue. */
    static final int CAPACITY = 50_000;

    private static final int MOST_OBJECTS = 500_000;
    private static final int POLL_MS = 50;

    private final Deque<SafepointState> states = new ArrayDeque<>();
    private boolean overflowed;
    private int tables;
    private long objects;

    synchronized void add(SafepointState state) {
        // The states that have a frame are bounded by the socket's buffers.
        if (states.size() < CAPACITY || state.narration() != null) {
            states.add(state);
            count(state, 1);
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

    /** Keeps a large heap's lists of objects from piling up ahead of a slow sink. */
    synchronized void awaitRoom(BooleanSupplier stillWanted) {
        try {
            while (tables > 1 && objects > MOST_OBJECTS && stillWanted.getAsBoolean()) {
                wait(POLL_MS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized boolean hasOverflowed() {
        return overflowed;
    }

    private List<SafepointState> take(int count) {
        List<SafepointState> taken =
                Stream.generate(states::removeFirst).limit(count).toList();
        taken.forEach(state -> count(state, -1));
        notifyAll();
        return taken;
    }

    private void count(SafepointState state, int sign) {
        if (state.objects() != null) {
            tables += sign;
            objects += (long) sign * state.objects().size();
        }
    }
}
