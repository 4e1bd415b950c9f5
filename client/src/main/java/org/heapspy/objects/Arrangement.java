package org.heapspy.objects;

import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a layout has put objects and roots, and what it draws behind them. A root is its position in the graph's list. */
final class Arrangement {
    /** Text at a baseline. {@code share} of its width lies to the left of x. */
    record Label(String text, double x, double y, double share, int rgb, boolean bold) {}

    record Patch(Shape shape, int rgb, boolean filled) {}

    final Map<Integer, Rectangle2D> objects = new LinkedHashMap<>();

    /** The rest of an object that goes on in the next rows. */
    final Map<Rectangle2D, Integer> continuations = new LinkedHashMap<>();

    final Map<Integer, Rectangle2D> roots = new LinkedHashMap<>();
    final List<Patch> patches = new ArrayList<>();
    final List<Label> labels = new ArrayList<>();

    /** The names of the patches' colours. */
    final Map<String, Integer> legend = new LinkedHashMap<>();

    /** Where a bad pointer leads, if no object is drawn there. */
    @Nullable
    Rectangle2D nowhere;

    /** Whether arrows run from left to right, and not under and between rows. */
    boolean sideways;

    /** What is left out, if anything is. */
    String note = "";
}
