package org.heapspy.window.time;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Polygon;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.model.Readings;
import org.heapspy.paint.Theme;
import org.heapspy.session.Bookmarks;
import org.heapspy.session.Findings;
import org.heapspy.session.RunData;
import org.heapspy.text.FindingText;
import org.heapspy.text.Printable;
import org.heapspy.timeline.FrameIndex;

/** Draws the findings and the bookmarks as diamonds on the timeline strip. */
public record StripMarks(RunData runData, Findings findings, Bookmarks bookmarks) {
    private static final int REACH = 6;

    private record Mark(int position, ToIntFunction<Theme> colour, Supplier<String> text) {}

    /** {@code xOf} maps a timeline position to an x coordinate. */
    void paint(Graphics2D g, Theme theme, int width, IntUnaryOperator xOf) {
        int size = UIScale.scale(REACH);
        for (Mark mark : marks().toList()) {
            int x = Math.max(size, Math.min(width - size - 1, xOf.applyAsInt(mark.position)));
            var diamond = new Polygon(new int[] {x - size, x, x + size, x}, new int[] {size, 0, size, 2 * size}, 4);
            g.setColor(new Color(mark.colour.applyAsInt(theme)));
            g.fill(diamond);
            g.setColor(new Color(theme.canvas));
            g.draw(diamond);
        }
    }

    /** The tooltip at {@code x}: a line for each nearby mark. */
    String textAt(int x, IntUnaryOperator xOf) {
        return marks().filter(mark -> Math.abs(xOf.applyAsInt(mark.position) - x) <= UIScale.scale(REACH))
                .map(mark -> Printable.line(mark.text.get()) + "\n")
                .collect(Collectors.joining());
    }

    private Stream<Mark> marks() {
        FrameIndex frames = runData.frameIndex();
        if (frames.size() == 0) {
            return Stream.of();
        }
        return Stream.concat(
                findings.ofRun().stream()
                        .flatMap(diagnosis -> diagnosis.findings().stream()
                                .filter(finding -> finding.severity() != Finding.Severity.NOTE
                                        && finding.safepoint() != Readings.UNKNOWN)
                                .map(finding -> new Mark(
                                        frames.positionOf(finding.safepoint()),
                                        theme -> theme.of(finding.severity()),
                                        () -> new FindingText(finding, diagnosis).subject()))),
                bookmarks.all().stream()
                        .map(mark -> new Mark(
                                frames.positionOf(mark.safepoint()),
                                theme -> theme.accent,
                                () -> "Bookmark: " + mark.note())));
    }
}
