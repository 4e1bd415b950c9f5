package org.heapspy.objects;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;
import java.awt.geom.Rectangle2D;
import java.util.List;
import org.heapspy.paint.Paragraph;

/** One line of text, with the room that it takes. A {@code turned} one reads upwards. */
record Label(String text, Rectangle2D bounds, int rgb, boolean bold, boolean turned) {
    /** All text has this size, and grows only with the whole picture. */
    static final int POINTS = 14;

    static final double HEIGHT = 16;

    private static final double ASCENT = 12.8;
    private static final Font PLAIN = new Font(Font.SANS_SERIF, Font.PLAIN, POINTS);
    private static final Font BOLD = PLAIN.deriveFont(Font.BOLD);
    private static final FontRenderContext MEASURE = new FontRenderContext(null, true, true);

    static Label at(String text, double x, double y, int rgb, boolean bold) {
        return new Label(text, new Rectangle2D.Double(x, y, width(text, bold), HEIGHT), rgb, bold, false);
    }

    static Label centred(String text, double x, double y, int rgb, boolean bold) {
        return at(text, x - width(text, bold) / 2, y - HEIGHT / 2, rgb, bold);
    }

    static Label turned(String text, double x, double y, int rgb) {
        double length = width(text, false);
        return new Label(
                text, new Rectangle2D.Double(x - HEIGHT / 2, y - length / 2, HEIGHT, length), rgb, false, true);
    }

    static double width(String text, boolean bold) {
        return text.isEmpty()
                ? 0
                : (bold ? BOLD : PLAIN).getStringBounds(text, MEASURE).getWidth();
    }

    /** The text, shortened with an ellipsis if it is too wide. */
    static String fitted(String text, double width, boolean bold) {
        return Paragraph.fitted(text, part -> width(part, bold), width);
    }

    static List<String> wrapped(String text, double width, boolean bold) {
        return text.isEmpty() ? List.of() : Paragraph.wrap(text, part -> width(part, bold), width);
    }

    void paint(Graphics2D g) {
        g.setFont(bold ? BOLD : PLAIN);
        g.setColor(new Color(rgb));
        if (turned) {
            var upright = (Graphics2D) g.create();
            upright.translate(bounds.getX() + ASCENT, bounds.getMaxY());
            upright.rotate(-Math.PI / 2);
            upright.drawString(text, 0, 0);
            upright.dispose();
        } else {
            g.drawString(text, (float) bounds.getX(), (float) (bounds.getY() + ASCENT));
        }
    }
}
