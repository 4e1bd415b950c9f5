package org.heapspy.objects;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.heapspy.model.Root;
import org.heapspy.text.ObjectText;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/**
 * The positions of objects and roots in a layout, and the background behind them. A root is identified by its index in
 * the graph's list. Everything lies in rows, and arrows run in the channels between them.
 */
final class Arrangement {
    static final double ROOT_HEIGHT = 24;

    /** The space above a row of boxes for arrowheads. */
    static final double HEAD_ROOM = 11;

    /** The vertical extent of a row. */
    record Row(double top, double bottom) {}

    /** The size of one layout unit in picture units. */
    final double zoom;

    final double width;
    final List<Row> rows = new ArrayList<>();
    final Map<Integer, Rectangle2D> objects = new LinkedHashMap<>();

    /** The parts of an object that lie in other rows. */
    final Map<Rectangle2D, Integer> continuations = new LinkedHashMap<>();

    final Map<Integer, Rectangle2D> roots = new LinkedHashMap<>();

    /** The heads of free lists by their names, and their holes by their addresses. */
    final Map<String, Rectangle2D> freeLists = new LinkedHashMap<>();

    final Map<Long, Rectangle2D> holes = new LinkedHashMap<>();
    final Drawing background = new Drawing();

    /** The legend entries for the background's colours. */
    final Map<String, Integer> legend = new LinkedHashMap<>();

    /** Where a bad pointer leads, if no object is drawn there. */
    @Nullable
    Rectangle2D nowhere;

    /** Arrows stay to the right of this. */
    double left;

    /** Whether this is a graph layout, which omits old copies, and not a map of memory. */
    boolean isGraph;

    /** Whether the boxes are too small and too close for arrows to pass between them. */
    boolean isDense;

    /** A note on what is left out, or empty. */
    String note = "";

    Arrangement(double zoom, double width) {
        this.zoom = zoom;
        this.width = width;
    }

    static String titleOf(Root root) {
        return root.kind().isNamed() ? Printable.line(root.name()) : ObjectText.of(root);
    }

    static double rootWidth(String title) {
        return Math.max(30, Label.width(title, false) + 16);
    }
}
