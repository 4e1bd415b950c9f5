package org.heapspy.objects;

import static java.util.Objects.requireNonNull;

import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;

/** Turns a box into shapes and text. A long name is shortened, and other text that does not fit is left out. */
final class BoxDrawing {
    private static final double LEAST_WIDTH_TO_CUT = 60;

    private final Drawing drawing = new Drawing();
    private final Scene.Box box;
    private final Rectangle2D place;
    private final Theme theme;
    private final int ink;

    private BoxDrawing(Scene.Box box, Theme theme) {
        this.box = box;
        this.theme = theme;
        place = box.place();
        ink = box.kind() == Scene.Kind.FREE ? theme.of(Meaning.FREE_LIST) : theme.inkOn(box.fill());
    }

    static Drawing of(Scene.Box box, Theme theme) {
        var made = new BoxDrawing(box, theme);
        made.addShape();
        made.addHead();
        for (int field = 0; box.hasFields() && field < box.text().fields().size(); field++) {
            made.addField(field);
        }
        return made.drawing;
    }

    /** Black on a dark canvas and white on a light one need an edge. */
    static int edgeOf(int fill, Theme theme) {
        return Rgb.contrast(fill, theme.canvas) < 1.5 ? Rgb.blend(theme.canvas, theme.text, 0.62) : fill;
    }

    private void addShape() {
        Shape shape = Patch.rounded(
                place, box.kind() == Scene.Kind.ROOT ? place.getHeight() / 2 : Math.min(5, place.getHeight() / 5));
        drawing.add(Patch.filled(shape, box.fill()));
        drawing.add(
                switch (box.ring()) {
                    case ON_PATH, PICKED -> Patch.outlined(shape, theme.caution, 3);
                    case SELECTED -> Patch.outlined(shape, theme.accent, 3.5f);
                    case WRITTEN -> Patch.outlined(shape, theme.of(Meaning.WRITTEN), 2.5f);
                    case NONE ->
                        switch (box.kind()) {
                            case OBJECT, ROOT ->
                                Patch.outlined(shape, edgeOf(box.fill(), theme), place.getHeight() < 20 ? 0.6f : 1.1f);
                            case FREE -> Patch.outlined(shape, ink, 1);
                            case NOWHERE -> new Patch(shape, theme.of(Meaning.TROUBLE), ArrowStyle.FORWARDING.pen);
                        };
                });
        if (box.ring() == Scene.Ring.PICKED) {
            double x = place.getMaxX() - 2;
            double y = place.getY() + 1;
            var tick = new Path2D.Double();
            tick.moveTo(x - 3.5, y);
            tick.lineTo(x - 1, y + 3);
            tick.lineTo(x + 3.5, y - 3);
            drawing.add(Patch.filled(new Ellipse2D.Double(x - 7, y - 7, 14, 14), theme.caution));
            drawing.add(Patch.outlined(tick, theme.canvas, 1.8f));
        }
    }

    private void addHead() {
        BoxText text = box.text();
        double height = place.getHeight() - (box.hasFields() ? BoxText.FIELDS_HEIGHT : 0);
        boolean bold = box.kind() == Scene.Kind.OBJECT || box.kind() == Scene.Kind.NOWHERE;
        boolean twoLines = !text.detail().isEmpty() && height >= 2 * Label.HEIGHT + 2;
        double room = place.getWidth() - 2;
        String title = box.kind() == Scene.Kind.NOWHERE && !twoLines
                ? (text.title() + " " + text.detail()).strip()
                : text.title();
        title = room >= LEAST_WIDTH_TO_CUT && box.kind() != Scene.Kind.FREE ? Label.fitted(title, room, bold) : title;
        double width = Label.width(title, bold);
        if (title.isEmpty() || width > room || height < Label.HEIGHT) {
            return;
        }
        double mark = width + text.markWidth() <= room ? text.markWidth() : 0;
        double y = place.getY() + height / 2 - (twoLines ? Label.HEIGHT / 2 : 0);
        double x = place.getCenterX() - (width + mark) / 2;
        drawing.add(Label.at(title, x, y - Label.HEIGHT / 2, ink, bold));
        if (mark > 0) {
            var badge = new Rectangle2D.Double(x + width + 3, y - Label.HEIGHT / 2 - 0.5, mark - 3, Label.HEIGHT + 1);
            drawing.add(Patch.outlined(Patch.rounded(badge, Label.HEIGHT / 2), Rgb.blend(box.fill(), ink, 0.6), 0.9f));
            drawing.add(Label.centred(text.mark(), badge.getCenterX(), y, ink, false));
        }
        if (twoLines && Label.width(text.detail(), false) <= room) {
            drawing.add(Label.centred(text.detail(), place.getCenterX(), y + Label.HEIGHT + 0.5, ink, false));
        }
    }

    private void addField(int field) {
        Rectangle2D cell = requireNonNull(box.cell(field));
        int line = Rgb.blend(box.fill(), ink, 0.45);
        drawing.add(
                Patch.outlined(new Line2D.Double(cell.getX(), cell.getY(), cell.getMaxX(), cell.getY()), line, 0.8f));
        if (field > 0) {
            drawing.add(Patch.outlined(
                    new Line2D.Double(cell.getX(), cell.getY(), cell.getX(), cell.getMaxY()), line, 0.8f));
        }
        if (box.written().contains(field)) {
            drawing.add(Patch.outlined(Patch.rounded(cell, 3), theme.of(Meaning.WRITTEN), 2.5f));
        }
        if (box.text().namesFieldsIn(place)) {
            drawing.add(
                    Label.centred(box.text().fields().get(field), cell.getCenterX(), cell.getCenterY(), ink, false));
        }
    }
}
