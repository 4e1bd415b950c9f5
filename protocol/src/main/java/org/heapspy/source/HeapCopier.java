package org.heapspy.source;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.DoubleConsumer;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;

/** Copies the heap of a running VM, which stands still only while the bytes are copied. */
public interface HeapCopier {
    Duration USUAL_MAX_FREEZE = Duration.ofSeconds(2);

    /**
     * All the objects at one moment.
     *
     * @param freeze how long the VM stood still for it, which is 0 if it was frozen already
     */
    record Snapshot(Frame frame, Instant taken, Duration freeze) {
        public HeapSnapshot heap() {
            return requireNonNull(frame.objects());
        }
    }

    /** Not for the source's own thread. The message of a failure is its cause. {@code progress} may stop it by throwing. */
    Snapshot copy(Duration maxFreeze, DoubleConsumer progress) throws IOException;
}
