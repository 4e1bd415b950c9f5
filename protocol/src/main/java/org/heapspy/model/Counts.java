package org.heapspy.model;

import java.util.Locale;

/** Formats counts in the same way in every locale. */
public final class Counts {
    private Counts() {}

    public static String text(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** For a noun whose plural adds an s. */
    public static String text(long count, String noun) {
        return text(count, noun, noun + "s");
    }

    public static String text(long count, String noun, String plural) {
        return text(count) + " " + (count == 1 ? noun : plural);
    }
}
