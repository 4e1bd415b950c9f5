package org.heapspy.window.kit;

import java.util.Locale;
import javax.swing.JScrollBar;
import javax.swing.JTextField;
import org.heapspy.observe.Inputs;

/** Reads the state of Swing's controls as inputs of an update. */
public final class Controls {
    private Controls() {}

    /** Stripped, and in lower case. */
    public static String filterText(JTextField field) {
        return Inputs.read(() -> field.getText().strip().toLowerCase(Locale.ROOT));
    }

    public static int value(JScrollBar bar) {
        return Inputs.read(bar::getValue);
    }
}
