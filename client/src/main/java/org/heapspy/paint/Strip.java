package org.heapspy.paint;

import java.awt.Dimension;
import java.awt.image.BufferedImage;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.model.Readings;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;

/** Paints the timeline strip: heap use, a line where each later process starts, and a band of collections below. */
public final class Strip {
    private Strip() {}

    /** The highest heap use. */
    public static long peak(FrameIndex frames) {
        return frames.positions().mapToLong(frames::used).max().orElse(0);
    }

    /** Each column shows the least and the most use among its safepoints, so that no spike is lost. */
    public static BufferedImage paint(
            RunIndex index, TimeScale columns, long peak, Dimension size, int band, Theme theme) {
        var pixels = new Pixels(size.width, size.height);
        pixels.clear(theme.canvas);
        FrameIndex frames = index.frames();
        int floor = size.height - band - band / 3;
        double top = Math.max(1, peak) * 1.08;
        int colour = theme.of(Meaning.USED);
        int[] marks = EventMarks.along(index, columns, theme);
        for (int x = 0; x < size.width; x++) {
            LongSummaryStatistics use = useIn(index, columns, x).summaryStatistics();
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
        index.processes().stream()
                .skip(1)
                .filter(process -> frames.size() > 0 && index.has(process.firstSafepoint()))
                .mapToInt(process ->
                        (int) Math.min(size.width - 1, columns.placeOf(frames.positionOf(process.firstSafepoint()))))
                .forEach(x -> pixels.fill(x, 0, 1, size.height, theme.quiet));
        return pixels.image();
    }

    /** The heap usage in a column, interpolated if the column lies between two safepoints of one process. */
    private static LongStream useIn(RunIndex index, TimeScale columns, int column) {
        FrameIndex frames = index.frames();
        Span positions = columns.positionsIn(column);
        int next = positions.from();
        if (positions.size() > 0 || !frames.has(next - 1) || !frames.has(next)) {
            return frames.limitedTo(positions)
                    .positions()
                    .mapToLong(frames::used)
                    .filter(used -> used != Readings.UNKNOWN);
        }
        if (frames.used(next - 1) == Readings.UNKNOWN
                || frames.used(next) == Readings.UNKNOWN
                || !index.processAt(frames.index(next - 1)).equals(index.processAt(frames.index(next)))) {
            return LongStream.empty();
        }
        double from = columns.placeOf(next - 1);
        double slope = (frames.used(next) - frames.used(next - 1)) / (columns.placeOf(next) - from);
        return IntStream.of(column, column + 1).mapToLong(x -> frames.used(next - 1) + Math.round(slope * (x - from)));
    }
}
