package org.heapspy.analysis.findings;

import java.util.OptionalLong;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;

/** Adds up how long the application was stopped at VM safepoints of any kind. */
final class StoppedTime {
    private long micros;
    private boolean any;
    private boolean whole = true;

    void add(Stall stall) {
        if (stall.kind() == Stall.Kind.SAFEPOINT) {
            any = true;
            whole &= stall.stoppedMicros() != Readings.UNKNOWN;
            micros += stall.stoppedMicros();
        }
    }

    /** Empty unless the source gives the time of every VM safepoint, since a partial sum would mislead. */
    OptionalLong micros() {
        return any && whole ? OptionalLong.of(micros) : OptionalLong.empty();
    }
}
