package org.heapspy.window.inspector;

import javax.swing.JComponent;
import org.jspecify.annotations.Nullable;

/**
 * One row of the inspector. A fact with no value and no {@code extra} is not shown.
 *
 * @param extra a component under the value
 * @param wraps whether the value is wrapped text under the label, instead of one line beside it
 */
record Fact(String label, String value, @Nullable JComponent extra, boolean wraps) {
    private static final int LINE_CHARS = 38;

    static Fact of(String label, String value) {
        return new Fact(label, value, null, false);
    }

    static Fact wrapped(String label, String value) {
        return new Fact(label, value, null, true);
    }

    /** Wraps only a long value. Not for a value that changes often, since the rows below would jump. */
    static Fact wrappedIfLong(String label, String value) {
        return new Fact(label, value, null, label.length() + value.length() > LINE_CHARS);
    }

    static Fact paragraph(String text) {
        return wrapped("", text);
    }

    Fact with(@Nullable JComponent below) {
        return new Fact(label, value, below, wraps);
    }
}
