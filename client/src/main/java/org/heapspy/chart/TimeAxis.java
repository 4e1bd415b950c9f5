package org.heapspy.chart;

import java.util.concurrent.TimeUnit;
import org.heapspy.timeline.ClockTime;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;

/** Places the moments of a run along a chart: by their time, or by their safepoint if the source's clock does not move. */
public final class TimeAxis {
    enum Unit {
        SAFEPOINTS,
        MILLISECONDS,
        SECONDS,
        MINUTES,
        HOURS,
        CLOCK
    }

    private final RunIndex index;
    private final FrameIndex frames;
    private final Unit unit;

    public TimeAxis(RunIndex index, TimeBase base) {
        this.index = index;
        frames = index.frames();
        unit = unitOf(index, base);
    }

    public RunIndex index() {
        return index;
    }

    public double of(int position) {
        return of(frames.timeMicros(position), frames.index(position));
    }

    /** The position nearest a place on the axis. There must be one. */
    public int nearest(double place) {
        int high = new Span(frames.first(), frames.end() - 1).firstWhere(at -> of(at) >= place);
        int low = Math.max(frames.first(), high - 1);
        return place - of(low) < of(high) - place ? low : high;
    }

    Unit unit() {
        return unit;
    }

    String label() {
        return switch (unit) {
            case SAFEPOINTS -> "Safepoint";
            case MILLISECONDS -> "Time (ms)";
            case SECONDS -> "Time (s)";
            case MINUTES -> "Time (minutes)";
            case HOURS -> "Time (hours)";
            case CLOCK -> "Clock time (UTC)";
        };
    }

    double of(long micros, long safepoint) {
        return switch (unit) {
            case SAFEPOINTS -> (double) safepoint;
            case MILLISECONDS -> micros / 1e3;
            case SECONDS -> micros / 1e6;
            case MINUTES -> micros / 60e6;
            case HOURS -> micros / 3600e6;
            case CLOCK -> new ClockTime(index).epochMillis(micros);
        };
    }

    private static Unit unitOf(RunIndex index, TimeBase base) {
        FrameIndex frames = index.frames();
        long length = frames.size() == 0 ? 0 : frames.timeMicros(frames.end() - 1) - frames.timeMicros(frames.first());
        // A stall has a time but no safepoint.
        if (length <= 0 && index.stallTable().span().size() == 0) {
            return Unit.SAFEPOINTS;
        } else if (base == TimeBase.CLOCK && new ClockTime(index).isKnown()) {
            return Unit.CLOCK;
        }
        if (length >= TimeUnit.MINUTES.toMicros(20)) {
            return length < TimeUnit.HOURS.toMicros(4) ? Unit.MINUTES : Unit.HOURS;
        }
        return length > 0 && length < 1_000_000 ? Unit.MILLISECONDS : Unit.SECONDS;
    }
}
