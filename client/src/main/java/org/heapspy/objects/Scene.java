package org.heapspy.objects;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Roots;
import org.jspecify.annotations.Nullable;

/** The boxes and arrows to paint. A box has the same key in every scene, so that scenes can be animated. */
record Scene(Map<Object, Box> boxes, List<Arrow> arrows, Arrangement arrangement, List<ObjectLegend.Entry> legend) {
    /** With more objects than this, only the selected object's arrows are drawn. */
    static final int MOST_WITH_ALL_ARROWS = 60;

    /** The key of the box that a bad pointer leads to when there is no object there. */
    static final String NOWHERE_KEY = "nowhere";

    /** A named root is identified by its name alone, since its position may change between safepoints. */
    record RootKey(String name, int position) {
        static RootKey of(Roots roots, int position) {
            return new RootKey(roots.get(position).name(), roots.kind(position).isNamed() ? 0 : position);
        }
    }

    enum Kind {
        OBJECT,
        ROOT,
        /** A hole, or the head of a list of them. */
        FREE,
        /** No object, but the place to which a bad pointer leads. */
        NOWHERE
    }

    enum Ring {
        NONE,
        ON_PATH,
        SELECTED,
        PICKED,
        WRITTEN
    }

    /**
     * @param object the object's index, or {@link ObjectGraph#NONE} for other kinds of box
     * @param written the fields that have just been written
     */
    record Box(Kind kind, int object, Rectangle2D place, int fill, Ring ring, BoxText text, Set<Integer> written) {
        Box(Kind kind, Rectangle2D place, int fill, Ring ring, BoxText text) {
            this(kind, ObjectGraph.NONE, place, fill, ring, text, Set.of());
        }

        boolean hasFields() {
            return !text.fields().isEmpty() && place.getHeight() >= BoxText.TITLE_HEIGHT + BoxText.FIELDS_HEIGHT;
        }

        /** Null if the field has no cell of its own. */
        @Nullable
        Rectangle2D cell(int field) {
            return hasFields() && field >= 0 && field < text.fields().size() ? text.cell(place, field) : null;
        }
    }

    /** {@code field} is the index of a field in the source box, or -1 for the box itself. */
    record Link(Object from, int field, Object to, ArrowStyle style) {}

    record Arrow(Link link, List<Point2D> corners) {}
}
