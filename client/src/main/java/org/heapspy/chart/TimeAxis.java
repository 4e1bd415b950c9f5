package org.heapspy.chart;

import org.heapspy.timeline.Marks;

/** Places safepoints by their time, or by their number if the source's clock does not move. */
public record TimeAxis(Marks marks) {
    public boolean isTimed() {
        return marks.size() > 0 && marks.timeMicros(marks.end() - 1) > marks.timeMicros(marks.first());
    }

    public String label() {
        return isTimed() ? "Time (s)" : "Safepoint";
    }

    public double of(int position) {
        return isTimed() ? marks.timeMicros(position) / 1e6 : (double) marks.index(position);
    }

    /** The position nearest a place on the axis. There must be one. */
    public int nearest(double place) {
        int low = marks.first();
        int high = marks.end() - 1;
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (of(middle) < place) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return place - of(low) < of(high) - place ? low : high;
    }
}
