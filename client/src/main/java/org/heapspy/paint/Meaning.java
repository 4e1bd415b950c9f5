package org.heapspy.paint;

import java.util.Locale;
import org.heapspy.model.GcCollection;

/** What a colour stands for. Each has one colour in every view, under a key of the theme. */
public enum Meaning {
    YOUNG,
    SURVIVOR,
    OLD,
    HUMONGOUS,
    FREE,
    GARBAGE,
    TROUBLE,
    /** Memory in use, of no known age. */
    USED,
    MIXED,
    FULL;

    public static Meaning of(GcCollection.Scope scope) {
        return switch (scope) {
            case YOUNG -> YOUNG;
            case MIXED -> MIXED;
            case MAJOR -> OLD;
            case FULL -> FULL;
        };
    }

    public String key() {
        return "heapspy." + name().toLowerCase(Locale.ROOT);
    }
}
