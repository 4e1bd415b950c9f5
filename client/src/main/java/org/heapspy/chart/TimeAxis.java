package org.heapspy.chart;

import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.Span;

/** Places safepoints by their time, or by their number if the source's clock does not move. */
public record TimeAxis(FrameIndex marks) {
    boolean isTimed() {
        return marks.size() > 0 && marks.timeMicros(marks.end() - 1) > marks.timeMicros(marks.first());
    }

    public String label() {
        return isTimed() ? (isBrief() ? "Time (ms)" : "Time (s)") : "Safepoint";
    }

    public double of(int position) {
        return isTimed() ? marks.timeMicros(position) / (isBrief() ? 1e3 : 1e6) : (double) marks.index(position);
    }

    /** The position nearest a place on the axis. There must be one. */
    public int nearest(double place) {
        int high = Math.min(marks.end() - 1, new Span(marks.first(), marks.end()).firstWhere(at -> of(at) >= place));
        int low = Math.max(marks.first(), high - 1);
        return place - of(low) < of(high) - place ? low : high;
    }

    private boolean isBrief() {
        return marks.timeMicros(marks.end() - 1) - marks.timeMicros(marks.first()) < 1_000_000;
    }
}
