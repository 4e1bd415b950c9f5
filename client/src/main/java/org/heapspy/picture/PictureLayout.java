package org.heapspy.picture;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import org.heapspy.paint.Legend;
import org.heapspy.paint.LegendLayout;
import org.heapspy.paint.Paragraph;
import org.heapspy.paint.Theme;
import org.heapspy.text.Printable;

/** A picture that is filled from the top down. Its sizes are in points. */
final class PictureLayout {
    static final int MARGIN = 14;
    static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);

    final Graphics2D g;
    private final Theme theme;
    private final Dimension size;
    private int top;

    PictureLayout(Graphics2D g, Dimension size, Theme theme) {
        this(g, size, theme, MARGIN);
        g.setColor(new Color(theme.canvas));
        g.fillRect(0, 0, size.width, size.height);
        g.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    }

    private PictureLayout(Graphics2D g, Dimension size, Theme theme, int top) {
        this.g = g;
        this.theme = theme;
        this.size = size;
        this.top = top;
    }

    /**
     * One of {@code columns} equal columns of the remaining space, with a dividing line. The caller disposes of its
     * graphics.
     */
    PictureLayout column(int column, int columns) {
        int width = size.width / columns;
        if (column > 0) {
            g.setColor(new Color(theme.line));
            g.fillRect(column * width, top, 1, heightLeft());
        }
        var moved = (Graphics2D) g.create();
        moved.translate(column * width, 0);
        return new PictureLayout(moved, new Dimension(width, size.height), theme, top);
    }

    /** Draws a label in the muted colour, with {@code share} of its width to the left of {@code x}. */
    void label(String text, int x, int baseline, double share) {
        g.setFont(FONT);
        g.setColor(new Color(theme.quiet));
        g.drawString(text, x - (int) (share * g.getFontMetrics().stringWidth(text)), baseline);
    }

    /** Draws a line that starts in bold and continues in the muted colour. */
    void heading(String bold, String rest, int points) {
        g.setFont(FONT.deriveFont(Font.BOLD, points));
        String start =
                Paragraph.fitted(Printable.line(bold), g.getFontMetrics(), rest.isEmpty() ? width() : width() * 2 / 3);
        int baseline = top + g.getFontMetrics().getAscent();
        int x = MARGIN + g.getFontMetrics().stringWidth(start) + points;
        g.setColor(new Color(theme.text));
        g.drawString(start, MARGIN, baseline);
        label(Paragraph.fitted(Printable.line(rest), g.getFontMetrics(FONT), size.width - MARGIN - x), x, baseline, 0);
        top += headingHeight(points);
    }

    /** Two lines high whatever it says, so that the frames of an animation line up. */
    void caption(String text) {
        g.setFont(FONT.deriveFont(16f));
        g.setColor(new Color(theme.text));
        Paragraph.paint(g, text, take(2 * g.getFontMetrics().getHeight()));
        take(MARGIN / 2);
    }

    static int headingHeight(int points) {
        return points * points / 9;
    }

    LegendLayout layOut(Legend legend) {
        return new LegendLayout(legend, g.getFontMetrics(FONT), width());
    }

    void legend(LegendLayout legend) {
        legend.paint(g, MARGIN, top);
        top += legend.size().height;
    }

    Rectangle take(int height) {
        top += height;
        return new Rectangle(MARGIN, top - height, width(), Math.max(1, height));
    }

    int width() {
        return size.width - 2 * MARGIN;
    }

    int heightLeft() {
        return size.height - top - MARGIN;
    }
}
