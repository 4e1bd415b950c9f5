package org.heapspy.sim;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.heapspy.sim.collector.SimEvent;

/** Hands the state of each safepoint from the simulation's thread to the one that receives its frame. */
final class SafepointQueue {
    /** Bounds the queue, since nothing drains it while the filters skip every frame. */
    static final int CAPACITY = 50_000;

    private static final int MOST_OBJECTS = 500_000;
    private static final int POLL_MS = 50;

    private final Deque<SafepointState> states = new ArrayDeque<>();
    private boolean overflowed;
    private int tables;
    private long objects;

    synchronized void add(SafepointState state) {
        // Always keep a state that has a frame: the socket's buffers already limit how many there can be.
        if (states.size() < CAPACITY || state.narration() != null) {
            states.add(state);
            count(state, 1);
        } else {
            overflowed = true;
        }
    }

    /** Removes and returns the states up to and including the given frame's, or none if that frame has no state. */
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

    /** Blocks while too many objects are queued, so that a slow sink does not let object tables pile up. */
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
