package org.heapspy.hotspot.live;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.heapspy.source.Threads;

/** Brings a JVM to a VM safepoint with no collection, so that the gates can freeze one that is idle. */
final class VmSafepointRequest {
    /** It is answered in a VM safepoint, and is the quickest of such commands. */
    private static final String COMMAND = "VM.classloaders";

    private static final Duration RETRY = Duration.ofSeconds(1);

    private volatile boolean underWay;
    private long lastAsked = System.nanoTime() - RETRY.toNanos();

    /** Does nothing while an earlier one is under way. */
    void ask(Jcmd jcmd) {
        if (!underWay && System.nanoTime() - lastAsked >= RETRY.toNanos()) {
            underWay = true;
            lastAsked = System.nanoTime();
            Threads.start("VM safepoint request", () -> {
                try {
                    jcmd.run(Jcmd.USUAL, List.of(COMMAND));
                } catch (IOException ignored) {
                    // A JVM that is frozen does not answer, and that is what was wanted.
                } finally {
                    underWay = false;
                }
            });
        }
    }
}
