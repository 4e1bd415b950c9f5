package org.heapspy.window.classroom;

import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.util.function.BooleanSupplier;
import javax.swing.JComponent;
import javax.swing.KeyStroke;
import javax.swing.text.JTextComponent;
import javax.swing.undo.UndoManager;

/** Adds undo and redo keys to a text component. Swing has none by default. */
final class TextUndo {
    private static final int MOST_EDITS = 10_000;

    private TextUndo() {}

    static void install(JTextComponent text) {
        var edits = new UndoManager();
        edits.setLimit(MOST_EDITS);
        text.getDocument().addUndoableEditListener(edits);
        for (int command : new int[] {InputEvent.CTRL_DOWN_MASK, InputEvent.META_DOWN_MASK}) {
            bind(text, command, edits::canUndo, edits::undo);
            bind(text, command | InputEvent.SHIFT_DOWN_MASK, edits::canRedo, edits::redo);
        }
    }

    private static void bind(JTextComponent text, int modifiers, BooleanSupplier possible, Runnable action) {
        text.registerKeyboardAction(
                event -> {
                    if (possible.getAsBoolean()) {
                        action.run();
                    }
                },
                KeyStroke.getKeyStroke(KeyEvent.VK_Z, modifiers),
                JComponent.WHEN_FOCUSED);
    }
}
