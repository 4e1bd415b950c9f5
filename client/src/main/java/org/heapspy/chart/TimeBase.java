package org.heapspy.chart;

import org.heapspy.timeline.ClockTime;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.RunIndex;

/** The kind of time on a chart's axis. */
public enum TimeBase {
    UPTIME,
    /** Wall-clock time in UTC. A run that does not have it is charted by uptime. */
    CLOCK;

    /** A run shorter than this is easier to follow by uptime. */
    private static final long LEAST_FOR_CLOCK_MICROS = 600_000_000;

    /** Wall-clock time for a long run that has it, unless its processes overlap or it is compared with another. */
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
