package org.heapspy.window;

import java.awt.EventQueue;
import java.util.stream.Stream;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.SessionGroup;
import org.heapspy.source.RunState;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the window from slowing a VM, or the reading of a file. When safepoints come faster than they are painted, it waits many times as long as
 * it has painted, until the user does something.
 */
final class PaintThrottle {
    private static final int WAIT_PER_PAINT = 12;
    private static final long LONGEST_WAIT_NANOS = 600_000_000;

    private long waitUntil = System.nanoTime();

    void wake() {
        waitUntil = System.nanoTime();
    }

    void runUnlessWaiting(@Nullable SessionGroup group, Runnable refresh) {
        long start = System.nanoTime();
        if (start - waitUntil >= 0) {
            long before = safepointsArriving(group);
            refresh.run();
            // This runs after the painting that the refresh has asked for.
            EventQueue.invokeLater(() -> {
                long end = System.nanoTime();
                if (safepointsArriving(group) > before) {
                    waitUntil = end + Math.min(LONGEST_WAIT_NANOS, (end - start) * WAIT_PER_PAINT);
                }
            });
        }
    }

    /** A simulation of ours keeps to the user's speed, so it does not count. */
    private static long safepointsArriving(@Nullable SessionGroup group) {
        return Stream.ofNullable(group)
                .flatMap(shown -> shown.sides().stream())
                .filter(side -> side.source().state() == RunState.RUNNING
                        && (side.cursor().isFollowing() || side.source().isReadingFile())
                        && !(side.spec() instanceof SourceSpec.Simulated))
                .mapToLong(side -> side.runData().span().to())
                .sum();
    }
}
