package org.heapspy.paint;

import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.List;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Span;

/** Wraps text into a box, in a smaller font if it would not fit. */
public final class Paragraph {
    private static final int SMALLEST_POINTS = 8;

    private Paragraph() {}

    public static void paint(Graphics2D g, String text, Rectangle box) {
        String plain = Printable.line(text);
        List<String> lines = wrap(plain, g.getFontMetrics(), box.width);
        while (lines.size() * g.getFontMetrics().getHeight() > box.height
                && g.getFont().getSize() > SMALLEST_POINTS) {
            g.setFont(g.getFont().deriveFont(g.getFont().getSize() - 1f));
            lines = wrap(plain, g.getFontMetrics(), box.width);
        }
        FontMetrics metrics = g.getFontMetrics();
        int baseline = box.y + (box.height - lines.size() * metrics.getHeight()) / 2 + metrics.getAscent();
        for (String line : lines) {
            g.drawString(line, box.x, baseline);
            baseline += metrics.getHeight();
        }
    }

    private static List<String> wrap(String text, FontMetrics metrics, int width) {
        List<String> lines = new ArrayList<>();
        String line = "";
        // An amount stays with its unit.
        for (String word : text.split(" (?![KMG]?B\\b)", -1)) {
            if (!line.isEmpty() && metrics.stringWidth(line + " " + word) > width) {
                lines.add(line);
                line = "";
            }
            line = line.isEmpty() ? word : line + " " + word;
        }
        lines.add(line);
        return lines;
    }

    /** One line, which ends in an ellipsis if it had to be cut. */
    public static String fitted(String text, FontMetrics metrics, int width) {
        if (metrics.stringWidth(text) <= width) {
            return text;
        }
        int tooMany = new Span(0, text.length())
                .firstWhere(length -> metrics.stringWidth(text.substring(0, length) + "…") > width);
        return tooMany == 0 ? "" : text.substring(0, tooMany - 1) + "…";
    }
}
