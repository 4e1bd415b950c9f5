package org.heapspy.server;

import java.util.function.LongSupplier;
import org.heapspy.model.Safepoint;

/** Measures the time between transmitted events, and the part of it that went into gathering data. */
final class EventTimer {
    private LongSupplier clock = System::nanoTime;
    private long since;
    private long compensation;
    private long compensatingSince;
    private boolean compensating;

    void setClock(LongSupplier nanos) {
        clock = nanos;
    }

    void restart() {
        since = clock.getAsLong();
        compensatingSince = since;
        compensation = 0;
    }

    void startCompensation() {
        if (!compensating) {
            compensating = true;
            compensatingSince = clock.getAsLong();
        }
    }

    void stopCompensation() {
        if (compensating) {
            compensating = false;
            compensation += clock.getAsLong() - compensatingSince;
        }
    }

    /** The protocol carries neither an index nor a timestamp, so both are left 0. */
    Safepoint safepoint(int event) {
        long now = clock.getAsLong();
        return new Safepoint(
                0,
                event,
                0,
                (now - since) / 1000,
                (compensation + (compensating ? now - compensatingSince : 0)) / 1000);
    }
}
