package org.heapspy.picture;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import org.heapspy.paint.Legend;
import org.heapspy.paint.LegendLayout;
import org.heapspy.paint.Paragraph;
import org.heapspy.paint.Pixels;
import org.heapspy.paint.Theme;
import org.heapspy.text.Printable;

/** A picture that is filled from the top down. Its sizes are in points, each of {@code scale} pixels. */
final class PictureLayout {
    static final int MARGIN = 14;
    static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);

    final BufferedImage image;
    final Graphics2D g;
    private final Theme theme;
    private final Dimension size;
    private int top = MARGIN;

    PictureLayout(Dimension size, int scale, Theme theme) {
        this.theme = theme;
        this.size = size;
        var pixels = new Pixels(size.width * scale, size.height * scale);
        pixels.clear(theme.canvas);
        image = pixels.image();
        g = image.createGraphics();
        g.scale(scale, scale);
        g.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    }

    /** A line that starts in bold and goes on quietly. */
    void heading(String bold, String rest, int points) {
        g.setFont(FONT.deriveFont(Font.BOLD, points));
        int baseline = top + g.getFontMetrics().getAscent();
        int x = MARGIN + g.getFontMetrics().stringWidth(Printable.line(bold)) + points;
        g.setColor(new Color(theme.text));
        g.drawString(Printable.line(bold), MARGIN, baseline);
        g.setFont(FONT);
        g.setColor(new Color(theme.quiet));
        g.drawString(Printable.line(rest), x, baseline);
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
