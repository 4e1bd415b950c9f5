package org.heapspy.paint;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.model.ControlBits;
import org.heapspy.model.Counts;
import org.heapspy.text.Printable;

/** A legend set in lines of a given width. All its sizes follow the font. */
public final class LegendLayout {
    private static final int MAX_LABEL_CHARS = 36;

    private final Legend legend;
    private final FontMetrics metrics;
    private final int swatch;
    private final int gap;
    private final List<Rectangle> boxes = new ArrayList<>();

    public LegendLayout(Legend legend, FontMetrics metrics, int width) {
        this.legend = legend;
        this.metrics = metrics;
        swatch = metrics.getFont().getSize();
        gap = swatch / 3;
        int x = 0;
        int y = 0;
        for (Legend.Entry entry : legend.entries()) {
            int w = leadWidth(entry) + swatchWidth(entry) + gap + metrics.stringWidth(label(entry) + count(entry));
            if (x > 0 && x + w > width) {
                x = 0;
                y += lineHeight();
            }
            boxes.add(new Rectangle(x, y, w, lineHeight()));
            x += w + swatch;
        }
    }

    public Dimension size() {
        return boxes.stream()
                .reduce(new Rectangle(0, 0, 0, lineHeight()), Rectangle::union)
                .getSize();
    }

    public Optional<Legend.Entry> entryAt(Point point) {
        return IntStream.range(0, boxes.size())
                .filter(i -> boxes.get(i).contains(point))
                .mapToObj(legend.entries()::get)
                .findFirst();
    }

    public void paint(Graphics2D g, int left, int top) {
        Theme theme = legend.options().theme();
        g.setFont(metrics.getFont());
        for (int i = 0; i < boxes.size(); i++) {
            Legend.Entry entry = legend.entries().get(i);
            int x = left + boxes.get(i).x;
            int y = top + boxes.get(i).y;
            int baseline = y + (lineHeight() - metrics.getHeight()) / 2 + metrics.getAscent();
            g.setColor(new Color(theme.text));
            g.drawString(entry.lead(), x, baseline);
            x += leadWidth(entry);
            g.drawImage(
                    swatchOf(entry, g.getTransform().getScaleX()),
                    x,
                    y + (lineHeight() - swatch) / 2,
                    swatchWidth(entry),
                    swatch,
                    null);
            x += swatchWidth(entry) + gap;
            g.drawString(label(entry), x, baseline);
            g.setColor(new Color(theme.quiet));
            g.drawString(count(entry), x + metrics.stringWidth(label(entry)), baseline);
            if (entry.kind() != ViewOptions.NONE && entry.kind() == legend.highlight()) {
                g.setColor(new Color(theme.accent));
                g.fillRect(left + boxes.get(i).x, y + lineHeight() - 2, boxes.get(i).width, 2);
            }
        }
    }

    private BufferedImage swatchOf(Legend.Entry entry, double scale) {
        var pixels = new Pixels((int) Math.round(swatchWidth(entry) * scale), (int) Math.round(swatch * scale));
        pixels.clear(legend.options().canvas());
        ColourScale ramp = entry.ramp();
        if (ramp != null) {
            for (int x = 0; x < pixels.width(); x++) {
                pixels.fill(x, 0, 1, pixels.height(), ramp.at(x / (pixels.width() - 1.0)));
            }
        } else {
            int pitch = pixels.height() + 1 + pixels.height() / 18;
            var shapes = new TileShapes(pixels, legend.options(), pitch);
            shapes.tile(0, 0, entry.look(), entry.level());
            if (entry.control() == ControlBits.LINK) {
                shapes.controlMarks(0, 0, entry.control(), entry.look(), 1);
                shapes.tile(pitch, 0, entry.look(), 1);
            } else {
                shapes.controlMarks(shapes.size() / 2, 0, entry.control(), entry.look(), 1);
            }
        }
        return pixels.image();
    }

    private int lineHeight() {
        return metrics.getHeight() + gap;
    }

    private int leadWidth(Legend.Entry entry) {
        return entry.lead().isEmpty() ? 0 : metrics.stringWidth(entry.lead()) + gap;
    }

    private int swatchWidth(Legend.Entry entry) {
        if (entry.ramp() != null) {
            return 5 * swatch;
        }
        return entry.control() == ControlBits.LINK ? 2 * swatch + 1 : swatch;
    }

    private static String label(Legend.Entry entry) {
        return Printable.shortened(Printable.name(entry.label()), MAX_LABEL_CHARS);
    }

    /** The first count is labelled "tiles", so that it is not mistaken for a count of objects. */
    private String count(Legend.Entry entry) {
        if (entry.count() < 0) {
            return "";
        }
        return " ×"
                + (entry.ramp() == null && entry.equals(legend.entries().get(0))
                        ? Counts.text(entry.count(), "tile")
                        : Counts.text(entry.count()));
    }
}
