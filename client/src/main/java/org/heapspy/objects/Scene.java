package org.heapspy.objects;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Map;

/** What is painted of a graph. A box has the same key in every scene, so that one can be turned into the next. */
record Scene(Map<Object, Box> boxes, List<Arrow> arrows, Arrangement arrangement, Map<String, Integer> legend) {
    /** With more objects, only the selection has its arrows. */
    static final int MOST_WITH_ALL_ARROWS = 60;

    static final int MOST_FIELDS = 4;

    enum Ring {
        NONE,
        ON_PATH,
        SELECTED,
        PICKED,
        /** No object, but the place to which a bad pointer leads. */
        NOWHERE
    }

    /** {@code object} is {@link ObjectGraph#NONE} for a root. */
    record Box(int object, Rectangle2D place, int fill, Ring ring, String title, String badge, List<String> fields) {}

    enum Stroke {
        PLAIN,
        /** From garbage, or weak. */
        FAINT,
        LIT,
        FORWARDING,
        BAD
    }

    /** {@code field} is a position among the box's, or -1 for the box itself. */
    record Arrow(Object from, int field, Object to, Stroke stroke) {}
}
