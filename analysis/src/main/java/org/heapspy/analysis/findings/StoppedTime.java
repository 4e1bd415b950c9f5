package org.heapspy.analysis.findings;

import java.util.OptionalLong;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;

/** Adds up how long the application stood at safepoints of any kind. */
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

    /** Empty unless the source gives it for each safepoint, since a part would pass for the whole. */
    OptionalLong micros() {
        return any && whole ? OptionalLong.of(micros) : OptionalLong.empty();
    }
}
