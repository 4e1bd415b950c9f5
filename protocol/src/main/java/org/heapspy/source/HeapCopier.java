package org.heapspy.source;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.DoubleConsumer;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;

/** Copies the heap of a running VM, which is frozen only during the copy. */
public interface HeapCopier {
    Duration USUAL_MAX_FREEZE = Duration.ofSeconds(2);

    /**
     * All the objects at one moment.
     *
     * @param freeze how long the VM was frozen for the copy, or 0 if it was frozen already
     */
    record Snapshot(Frame frame, Instant taken, Duration freeze) {
        public HeapSnapshot heap() {
            return requireNonNull(frame.objects());
        }
    }

    /**
     * Copies the heap. Do not call it on the source's own thread. An exception's message gives the cause, and
     * {@code progress} may cancel the copy by throwing.
     */
    Snapshot copy(Duration maxFreeze, DoubleConsumer progress) throws IOException;
}
