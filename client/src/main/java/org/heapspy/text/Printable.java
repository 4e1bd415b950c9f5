package org.heapspy.text;

import java.util.regex.Pattern;

/** Makes text from a server or a file safe to print. */
public final class Printable {
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069&&[^\\n\\t]]");
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]");

    private Printable() {}

    /** Without the characters that a terminal would obey, or that would reverse the text after them. */
    public static String text(String raw) {
        return CONTROLS.matcher(raw.replace("\r\n", "\n")).replaceAll("\ufffd");
    }

    public static String line(String raw) {
        return text(raw).strip().replace('\n', ' ').replace('\t', ' ');
    }

    /** One line that is never blank. */
    public static String name(String raw) {
        return raw.isBlank() ? "(unnamed)" : line(raw);
    }

    /** Keeps both the start and the end, since long names tend to differ there. */
    public static String shortened(String name, int most) {
        return name.length() <= most
                ? name
                : name.substring(0, most / 2) + "…" + name.substring(name.length() - (most - 1) / 2);
    }

    /** Marked as text if a spreadsheet would take it for a formula. */
    public static String cell(String raw) {
        return (FORMULA.matcher(raw).lookingAt() ? "'" : "") + text(raw);
    }
}
