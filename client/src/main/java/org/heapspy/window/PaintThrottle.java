package org.heapspy.window;

import java.awt.EventQueue;
import java.util.stream.Stream;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.SessionGroup;
import org.heapspy.source.RunState;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the window from slowing a VM. When safepoints come faster than they are painted, it rests many times as long as
 * it has painted, until the user does something.
 */
final class PaintThrottle {
    private static final int REST_PER_PAINT = 12;
    private static final long LONGEST_REST_NANOS = 600_000_000;

    private long restUntil = System.nanoTime();

    void wake() {
        restUntil = System.nanoTime();
    }

    void unlessResting(@Nullable SessionGroup stage, Runnable refresh) {
        long start = System.nanoTime();
        if (start - restUntil >= 0) {
            long before = safepointsFollowed(stage);
            refresh.run();
            // This runs after the painting that the refresh has asked for.
            EventQueue.invokeLater(() -> {
                long end = System.nanoTime();
                if (safepointsFollowed(stage) > before) {
                    restUntil = end + Math.min(LONGEST_REST_NANOS, (end - start) * REST_PER_PAINT);
                }
            });
        }
    }

    /** A simulation of ours keeps to the user's speed, so it does not count. */
    private static long safepointsFollowed(@Nullable SessionGroup stage) {
        return Stream.ofNullable(stage)
                .flatMap(shown -> shown.sides().stream())
                .filter(side -> side.sourceReader().state() == RunState.RUNNING
                        && side.cursor().isFollowing()
                        && !(side.spec() instanceof SourceSpec.Simulated))
                .mapToLong(side -> side.timeline().span().to())
                .sum();
    }
}
