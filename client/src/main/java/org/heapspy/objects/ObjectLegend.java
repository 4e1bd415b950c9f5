package org.heapspy.objects;

import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import org.heapspy.paint.Theme;

/** Lays out the legend of an object picture in lines: colours, arrow styles, and what a number in a box means. */
final class ObjectLegend {
    static final double LINE = 20;

    private static final double SAMPLE = 14;
    private static final double LINE_SAMPLE = 24;

    sealed interface Entry {
        String title();
    }

    record Swatch(@Override String title, int rgb) implements Entry {}

    record Mark(@Override String title) implements Entry {}

    record Note(@Override String title) implements Entry {}

    record Line(ArrowStyle style) implements Entry {
        @Override
        public String title() {
            return style.title;
        }
    }

    private ObjectLegend() {}

    /** Draws the entries, and returns the number of lines used. */
    static int into(Drawing drawing, List<Entry> entries, double left, double top, double width, Theme theme) {
        int line = 0;
        double x = 0;
        for (Entry entry : entries) {
            double sample = sampleWidth(entry);
            String title = Label.fitted(entry.title(), width - sample, false);
            if (x > 0 && x + sample + Label.width(title, false) > width) {
                x = 0;
                line++;
            }
            double y = top + line * LINE;
            addSample(drawing, entry, new Rectangle2D.Double(left + x, y + 1, sample - 5, SAMPLE), theme);
            drawing.add(Label.at(title, left + x + sample, y, entry instanceof Note ? theme.quiet : theme.text, false));
            x += sample + Label.width(title, false) + SAMPLE;
        }
        return line + 1;
    }

    private static double sampleWidth(Entry entry) {
        if (entry instanceof Note) {
            return 0;
        }
        return 5 + (entry instanceof Line ? LINE_SAMPLE : SAMPLE);
    }

    private static void addSample(Drawing drawing, Entry entry, Rectangle2D box, Theme theme) {
        if (entry instanceof Swatch swatch) {
            drawing.add(Patch.filled(Patch.rounded(box, 2), swatch.rgb()));
            drawing.add(Patch.outlined(Patch.rounded(box, 2), BoxDrawing.edgeOf(swatch.rgb(), theme), 1));
        } else if (entry instanceof Mark) {
            drawing.add(Patch.outlined(Patch.rounded(box, SAMPLE / 2), theme.text, 1));
        } else if (entry instanceof Line line) {
            drawing.add(new Patch(
                    new Line2D.Double(box.getX(), box.getCenterY(), box.getMaxX(), box.getCenterY()),
                    line.style().rgb(theme),
                    line.style().pen));
        }
    }
}
