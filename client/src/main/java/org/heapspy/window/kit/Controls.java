package org.heapspy.window.kit;

import java.util.Locale;
import javax.swing.JScrollBar;
import javax.swing.JTextField;
import org.heapspy.observe.Inputs;

/** Reads Swing controls through {@link Inputs}, so that an update runs again when they change. */
public final class Controls {
    private Controls() {}

    /** The field's text, stripped and in lower case. */
    public static String filterText(JTextField field) {
        return Inputs.read(() -> field.getText().strip().toLowerCase(Locale.ROOT));
    }

    public static int value(JScrollBar bar) {
        return Inputs.read(bar::getValue);
    }
}
