package org.heapspy.paint;

import java.awt.Dimension;
import java.awt.image.BufferedImage;
import java.util.LongSummaryStatistics;
import org.heapspy.model.Readings;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;

/** The picture of a whole run: the heap's use over its safepoints, and under that its collections. */
public final class Strip {
    private Strip() {}

    /** The most that was ever in use. */
    public static long peak(FrameIndex frames) {
        return frames.positions().mapToLong(frames::used).max().orElse(0);
    }

    /** Each column shows the least and the most use among its safepoints, so that no spike is lost. */
    public static BufferedImage paint(RunIndex index, Span span, long peak, Dimension size, int band, Theme theme) {
        var pixels = new Pixels(size.width, size.height);
        pixels.clear(theme.canvas);
        FrameIndex frames = index.frames();
        int floor = size.height - band - band / 3;
        double top = Math.max(1, peak) * 1.08;
        int colour = theme.of(Meaning.USED);
        int[] marks = EventMarks.along(index, span, size.width, theme);
        for (int x = 0; x < size.width; x++) {
            LongSummaryStatistics use = frames.limitedTo(EventMarks.part(span, x, size.width))
                    .positions()
                    .mapToLong(frames::used)
                    .filter(used -> used != Readings.UNKNOWN)
                    .summaryStatistics();
            if (use.getCount() > 0) {
                int most = floor - (int) (Math.max(0, use.getMax()) / top * floor);
                int least = floor - (int) (Math.max(0, use.getMin()) / top * floor);
                pixels.fill(x, least, 1, floor - least, Rgb.blend(theme.canvas, colour, 0.3));
                pixels.fill(x, most - 1, 1, least - most + 1, colour);
            }
            if (marks[x] != ViewOptions.NONE) {
                pixels.fill(x, size.height - band, 1, band, marks[x]);
            }
        }
        return pixels.image();
    }
}
