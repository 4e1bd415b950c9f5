package org.heapspy.window.kit;

import java.awt.event.ActionEvent;
import java.awt.event.KeyEvent;
import javax.swing.Action;
import javax.swing.InputMap;
import javax.swing.JComponent;
import javax.swing.JRootPane;
import javax.swing.KeyStroke;
import javax.swing.MenuSelectionManager;

/** Gives keys to an open menu first. Otherwise the arrows, Space and Esc would act as accelerators, and could step the VM. */
public final class MenuKeys {
    private MenuKeys() {}

    /** Returns whether an open menu handled the key. Swing keeps an open menu's bindings, and the focus, on the root pane. */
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
