package org.heapspy.chart;

import org.heapspy.timeline.ClockTime;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.RunIndex;

/** What a chart's time is told by. */
public enum TimeBase {
    UPTIME,
    /** In UTC. A run that does not give it is charted by uptime. */
    CLOCK;

    /** A shorter run is easier to follow by its own time. */
    private static final long LEAST_FOR_CLOCK_MICROS = 600_000_000;

    /** The clock for a long run that gives it, unless its processes ran side by side. Two runs are compared by uptime. */
    public static TimeBase bestFor(RunIndex index, boolean isCompared) {
        FrameIndex frames = index.frames();
        var clock = new ClockTime(index);
        return !isCompared
                        && frames.size() > 0
                        && frames.timeMicros(frames.end() - 1) >= LEAST_FOR_CLOCK_MICROS
                        && clock.isKnown()
                        && index.processes().stream()
                                .mapToInt(process -> frames.positionOf(process.firstSafepoint()))
                                .filter(first -> frames.has(first - 1))
                                .allMatch(first -> clock.epochMillis(frames.timeMicros(first - 1))
                                        <= clock.epochMillis(frames.timeMicros(first)))
                ? CLOCK
                : UPTIME;
    }
}
