package org.heapspy.timeline;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.heapspy.model.Readings;
import org.heapspy.model.Safepoint;

/**
 * Finds the pauses in a run. Where the source does not tell them, as over the protocol, one lasts from a "start" event
 * to the next "end".
 */
public final class PauseFinder {
    public static final long NONE = Readings.UNKNOWN;
    private static final Pattern START = word("start(s|ed|ing)?|begin(s|ning)?|before|pre");
    private static final Pattern END = word("end(s|ed)?|stop(ped)?|after|post|finish(ed)?|over|completed?");

    private final BitSet starts = new BitSet();
    private final BitSet ends = new BitSet();
    private long micros = NONE;
    private long usedBefore;

    public PauseFinder(List<String> events) {
        for (int event = 0; event < events.size(); event++) {
            starts.set(event, START.matcher(events.get(event)).find());
            ends.set(event, !starts.get(event) && END.matcher(events.get(event)).find());
        }
    }

    /** The length of the collection that this safepoint ends, less the time spent gathering data, or {@link #NONE}. */
    public long next(Safepoint safepoint, Readings known, long used) {
        if (known.phase() == Readings.Phase.BEFORE) {
            usedBefore = used;
        }
        return known.equals(Readings.NONE) ? byName(safepoint, used) : known.pauseMicros();
    }

    private long byName(Safepoint safepoint, long used) {
        if (starts.get(safepoint.event())) {
            micros = 0;
            usedBefore = used;
        } else if (micros != NONE) {
            micros += Math.max(0, safepoint.elapsedMicros() - safepoint.compensationMicros());
            if (ends.get(safepoint.event())) {
                long pause = micros;
                micros = NONE;
                return pause;
            }
        }
        return NONE;
    }

    /** The heap's use at the start of the latest collection. */
    long usedBefore() {
        return usedBefore;
    }

    private static Pattern word(String choices) {
        return Pattern.compile("(?i)(?<![a-z])(" + choices + ")(?![a-z])");
    }
}
