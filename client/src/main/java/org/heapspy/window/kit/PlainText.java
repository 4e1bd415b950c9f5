package org.heapspy.window.kit;

import java.util.List;
import javax.swing.JComponent;
import javax.swing.UIManager;
import javax.swing.plaf.ComponentUI;

/** Turns off Swing's rendering of {@code <html>} in every component, since names from a source cannot be trusted. */
public final class PlainText {
    private static final List<String> DELEGATES = List.of(
            "LabelUI",
            "ToolTipUI",
            "ButtonUI",
            "ToggleButtonUI",
            "CheckBoxUI",
            "RadioButtonUI",
            "MenuUI",
            "MenuItemUI",
            "CheckBoxMenuItemUI",
            "RadioButtonMenuItemUI",
            "TabbedPaneUI");

    private PlainText() {}

    static void install() {
        DELEGATES.forEach(delegate -> UIManager.put(delegate, PlainText.class.getName()));
    }

    /** Swing calls this by reflection. */
    public static ComponentUI createUI(JComponent component) {
        component.putClientProperty("html.disable", true);
        return UIManager.getLookAndFeelDefaults().getUI(component);
    }
}
