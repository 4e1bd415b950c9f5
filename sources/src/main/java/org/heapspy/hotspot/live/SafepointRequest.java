package org.heapspy.hotspot.live;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.heapspy.source.Threads;

/** Brings a JVM to a safepoint with no collection, so that the gates can hold one that is idle. */
final class SafepointRequest {
    /** It is answered in a safepoint, and is the quickest of such commands. */
    private static final String COMMAND = "VM.classloaders";

    private static final Duration RETRY = Duration.ofSeconds(1);

    private volatile boolean underWay;
    private long lastAsked = System.nanoTime() - RETRY.toNanos();

    /** Does nothing while an earlier one is under way. */
    void ask(Jcmd jcmd) {
        if (!underWay && System.nanoTime() - lastAsked >= RETRY.toNanos()) {
            underWay = true;
            lastAsked = System.nanoTime();
            Threads.start("safepoint request", () -> {
                try {
                    jcmd.run(Jcmd.USUAL, List.of(COMMAND));
                } catch (IOException ignored) {
                    // A JVM that is held does not answer, and that is what was wanted.
                } finally {
                    underWay = false;
                }
            });
        }
    }
}
