package org.heapspy.objects;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The words in an object's box, from the top down.
 *
 * @param mark a badge beside the title, such as a reference count or an age
 */
record BoxText(String title, String mark, String detail, List<String> fields) {
    static final BoxText NONE = new BoxText("", "", "", List.of());
    static final double FIELDS_HEIGHT = 19;
    static final double TITLE_HEIGHT = 23;
    static final double MARK_PADDING = 7;
    static final double PADDING = 5;

    private static final double LEAST_WIDTH = 32;

    /** The width of a field without its name: just enough for an arrow to start from. */
    private static final double BARE_FIELD = 13;

    static BoxText titled(String title) {
        return new BoxText(title, "", "", List.of());
    }

    double width() {
        return Math.max(
                bareWidth(), fields.stream().mapToDouble(BoxText::widthOf).sum());
    }

    /** The width without field names. */
    double bareWidth() {
        return Math.max(
                Math.max(LEAST_WIDTH, BARE_FIELD * fields.size()),
                Math.max(Label.width(title, true) + markWidth(), Label.width(detail, false)) + PADDING);
    }

    double markWidth() {
        return mark.isEmpty() ? 0 : Label.width(mark, false) + MARK_PADDING + 3;
    }

    boolean namesFieldsIn(Rectangle2D box) {
        return fields.stream().mapToDouble(BoxText::widthOf).sum() <= box.getWidth() + 0.01;
    }

    /** The cells share the box's width by the lengths of their names. */
    Rectangle2D cell(Rectangle2D box, int field) {
        boolean named = namesFieldsIn(box);
        double[] widths =
                fields.stream().mapToDouble(name -> named ? widthOf(name) : 1).toArray();
        double stretch = box.getWidth() / DoubleStream.of(widths).sum();
        return new Rectangle2D.Double(
                box.getX() + stretch * DoubleStream.of(widths).limit(field).sum(),
                box.getMaxY() - FIELDS_HEIGHT,
                stretch * widths[field],
                FIELDS_HEIGHT);
    }

    private static double widthOf(String field) {
        return Label.width(field, false) + PADDING;
    }
}
