package org.heapspy.window.kit;

import java.awt.event.ActionEvent;
import java.awt.event.KeyEvent;
import javax.swing.Action;
import javax.swing.InputMap;
import javax.swing.JComponent;
import javax.swing.JRootPane;
import javax.swing.KeyStroke;
import javax.swing.MenuSelectionManager;

/** The arrows, Space and Esc are accelerators, and in an open menu they must move in it and not step a VM. */
public final class MenuKeys {
    private MenuKeys() {}

    /** Tells whether an open menu has taken the key. It keeps its bindings on the root pane, which then has the focus. */
    public static boolean take(KeyEvent event) {
        if (MenuSelectionManager.defaultManager().getSelectedPath().length == 0
                || !(event.getComponent() instanceof JRootPane root)) {
            return false;
        }
        return perform(root, root.getInputMap(JComponent.WHEN_IN_FOCUSED_WINDOW), event);
    }

    static boolean perform(JComponent owner, InputMap bindings, KeyEvent event) {
        Object name = bindings.get(KeyStroke.getKeyStrokeForEvent(event));
        Action action = name == null ? null : owner.getActionMap().get(name);
        if (action != null) {
            action.actionPerformed(new ActionEvent(owner, ActionEvent.ACTION_PERFORMED, null));
        }
        return action != null;
    }
}
