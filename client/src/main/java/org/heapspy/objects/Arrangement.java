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
 * Where a layout has put objects and roots, and what it draws behind them. A root is its position in the graph's list.
 * Everything lies in rows, and arrows run in the channels between the rows.
 */
final class Arrangement {
    static final double ROOT_HEIGHT = 24;

    /** Above a row of boxes, for the heads of arrows. */
    static final double HEAD_ROOM = 11;

    /** A stretch of the height. */
    record Row(double top, double bottom) {}

    /** Its units are this many of the picture's. */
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
    final Drawing ground = new Drawing();

    /** The names of the ground's colours. */
    final Map<String, Integer> legend = new LinkedHashMap<>();

    /** Where a bad pointer leads, if no object is drawn there. */
    @Nullable
    Rectangle2D nowhere;

    /** Arrows stay to the right of this. */
    double left;

    /** Whether it is a graph, which leaves old copies out, and not a map of the memory. */
    boolean isGraph;

    /** Whether the boxes are too small and too close for arrows to pass between them. */
    boolean isDense;

    /** What is left out, if anything is. */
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
