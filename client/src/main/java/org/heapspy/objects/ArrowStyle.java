package org.heapspy.objects;

import java.awt.BasicStroke;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;

/** What an arrow stands for. Later ones are painted over earlier ones. */
enum ArrowStyle {
    FROM_GARBAGE("", 1.3f),
    FREE_LIST("", 1.3f),
    PLAIN("", 1.5f),
    WEAK("weak", 1.7f, 1.7f, 3),
    VALUE("held while the key lives", 1.5f, 9, 3, 1.7f, 3),
    AMBIGUOUS("may be a pointer", 1.5f, 9, 4),
    FORWARDING("forwarding", 1.3f, 4, 3),
    WENT("where its object went", 1.3f, 4, 3),
    ON_PATH("", 2.6f),
    WRITTEN("just written", 3),
    BAD("bad pointer", 2.6f);

    /** The text in the legend, or empty if the style needs none. */
    final String title;

    @SuppressWarnings("ImmutableEnumChecker") // A stroke has no setters.
    final BasicStroke pen;

    ArrowStyle(String title, float width, float... dashes) {
        this.title = title;
        pen = new BasicStroke(
                width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes.length == 0 ? null : dashes, 0);
    }

    int rgb(Theme theme) {
        return switch (this) {
            case PLAIN, WEAK, VALUE, AMBIGUOUS -> Rgb.blend(theme.canvas, theme.text, 0.85);
            case FROM_GARBAGE -> Rgb.blend(theme.canvas, theme.text, 0.4);
            case FREE_LIST -> theme.of(Meaning.FREE_LIST);
            case FORWARDING, WENT -> theme.accent;
            case ON_PATH -> theme.caution;
            case WRITTEN -> theme.of(Meaning.WRITTEN);
            case BAD -> theme.of(Meaning.TROUBLE);
        };
    }
}
