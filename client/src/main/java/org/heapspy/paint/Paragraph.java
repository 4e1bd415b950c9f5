package org.heapspy.paint;

import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Span;

/** Wraps text into a box, in a smaller font if it would not fit. */
public final class Paragraph {
    private static final int SMALLEST_POINTS = 8;

    private Paragraph() {}

    public static void paint(Graphics2D g, String text, Rectangle box) {
        String plain = Printable.line(text);
        List<String> lines = wrap(plain, g.getFontMetrics()::stringWidth, box.width);
        while (lines.size() * g.getFontMetrics().getHeight() > box.height
                && g.getFont().getSize() > SMALLEST_POINTS) {
            g.setFont(g.getFont().deriveFont(g.getFont().getSize() - 1f));
            lines = wrap(plain, g.getFontMetrics()::stringWidth, box.width);
        }
        FontMetrics metrics = g.getFontMetrics();
        int baseline = box.y + (box.height - lines.size() * metrics.getHeight()) / 2 + metrics.getAscent();
        for (String line : lines) {
            g.drawString(line, box.x, baseline);
            baseline += metrics.getHeight();
        }
    }

    /** A word that is too long for a line is broken. */
    public static List<String> wrap(String text, ToDoubleFunction<String> measure, double width) {
        List<String> lines = new ArrayList<>();
        String line = "";
        // An amount stays with its unit.
        for (String word : text.split(" (?![KMG]?B\\b)", -1)) {
            if (!line.isEmpty() && measure.applyAsDouble(line + " " + word) > width) {
                lines.add(line);
                line = "";
            }
            line = line.isEmpty() ? word : line + " " + word;
            while (line.length() > 1 && measure.applyAsDouble(line) > width) {
                int fitting = Math.max(1, fittingLength(line, measure, width));
                lines.add(line.substring(0, fitting));
                line = line.substring(fitting);
            }
        }
        lines.add(line);
        return lines;
    }

    /** One line, which ends in an ellipsis if it had to be cut. */
    public static String fitted(String text, FontMetrics metrics, int width) {
        return fitted(text, metrics::stringWidth, width);
    }

    public static String fitted(String text, ToDoubleFunction<String> measure, double width) {
        if (measure.applyAsDouble(text) <= width) {
            return text;
        }
        int fitting = fittingLength(text, start -> measure.applyAsDouble(start + "…"), width);
        return fitting < 0 ? "" : text.substring(0, fitting) + "…";
    }

    private static int fittingLength(String text, ToDoubleFunction<String> measure, double width) {
        return new Span(0, text.length()).firstWhere(length -> measure.applyAsDouble(text.substring(0, length)) > width)
                - 1;
    }
}
