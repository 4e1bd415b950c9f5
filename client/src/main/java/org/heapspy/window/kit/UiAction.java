package org.heapspy.window.kit;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.util.SystemInfo;
import java.awt.KeyboardFocusManager;
import java.awt.event.ActionEvent;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import javax.swing.AbstractAction;
import javax.swing.AbstractButton;
import javax.swing.JButton;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JMenuItem;
import javax.swing.JToggleButton;
import javax.swing.KeyStroke;
import javax.swing.text.JTextComponent;
import org.jspecify.annotations.Nullable;

/** Something the user can do, by menu, button or key. */
public final class UiAction extends AbstractAction implements View {
    private static final long serialVersionUID = 1;

    private final transient Runnable action;
    private transient BooleanSupplier enabledWhen = () -> true;
    private transient @Nullable BooleanSupplier checkedWhen;

    public UiAction(String name, Runnable action) {
        super(name);
        this.action = action;
    }

    /** Takes the syntax of {@link KeyStroke#getKeyStroke(String)}, plus "menu" for Ctrl, or Command on macOS. */
    public UiAction key(String stroke) {
        putValue(ACCELERATOR_KEY, KeyStroke.getKeyStroke(stroke.replace("menu", SystemInfo.isMacOS ? "meta" : "ctrl")));
        return this;
    }

    /** Sets extra keywords for the command palette's search. */
    public UiAction about(String words) {
        putValue(LONG_DESCRIPTION, words);
        return this;
    }

    public String about() {
        return Objects.toString(getValue(LONG_DESCRIPTION), "");
    }

    public UiAction icon(String name) {
        putValue(LARGE_ICON_KEY, Widgets.icon(name));
        return this;
    }

    public UiAction when(BooleanSupplier condition) {
        enabledWhen = condition;
        return this;
    }

    public UiAction checked(BooleanSupplier state) {
        checkedWhen = state;
        putValue(SELECTED_KEY, state.getAsBoolean());
        return this;
    }

    public void perform() {
        if (enabledWhen.getAsBoolean()) {
            action.run();
        }
    }

    public String name() {
        return (String) getValue(NAME);
    }

    /** Empty if it has no key. */
    public String keyText() {
        if (!(getValue(ACCELERATOR_KEY) instanceof KeyStroke stroke)) {
            return "";
        }
        return (stroke.getModifiers() == 0 ? "" : InputEvent.getModifiersExText(stroke.getModifiers()) + "+")
                + keyName(stroke);
    }

    private static String keyName(KeyStroke stroke) {
        int code = stroke.getKeyCode();
        if (code == KeyEvent.VK_UNDEFINED) {
            return String.valueOf(stroke.getKeyChar());
        }
        return ".,=-".indexOf(code) >= 0 ? Character.toString(code) : KeyEvent.getKeyText(code);
    }

    public JMenuItem menuItem() {
        refresh();
        JMenuItem item = checkedWhen == null ? new Item(this) : new CheckedItem(this);
        item.setName(name());
        return item;
    }

    /** A toolbar button with its icon or, if it has none, a button with its name. */
    public AbstractButton button() {
        AbstractButton button = checkedWhen == null ? new JButton(this) : new JToggleButton(this);
        if (getValue(LARGE_ICON_KEY) != null) {
            button.setHideActionText(true);
            button.putClientProperty(FlatClientProperties.BUTTON_TYPE, FlatClientProperties.BUTTON_TYPE_TOOLBAR_BUTTON);
            button.setToolTipText(name() + (keyText().isEmpty() ? "" : " (" + keyText() + ")"));
        }
        // A click must not take the focus from the heap. The Tab key still reaches the button.
        button.setRequestFocusEnabled(false);
        return Widgets.named(name(), button);
    }

    @Override
    public void refresh() {
        setEnabled(enabledWhen.getAsBoolean());
        if (checkedWhen != null) {
            putValue(SELECTED_KEY, checkedWhen.getAsBoolean());
        }
    }

    @Override
    public void actionPerformed(ActionEvent event) {
        // A text field consumes only KEY_TYPED events, so each letter's KEY_PRESSED still triggers its accelerator.
        boolean typing =
                KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner() instanceof JTextComponent field
                        && field.isEditable()
                        && event.getSource() instanceof JMenuItem
                        && getValue(ACCELERATOR_KEY) instanceof KeyStroke stroke
                        && isForTyping(stroke);
        if (!typing) {
            perform();
        }
    }

    private static boolean isForTyping(KeyStroke stroke) {
        boolean functionKey = stroke.getKeyCode() >= KeyEvent.VK_F1 && stroke.getKeyCode() <= KeyEvent.VK_F12;
        return !functionKey && (stroke.getModifiers() & (InputEvent.CTRL_DOWN_MASK | InputEvent.META_DOWN_MASK)) == 0;
    }

    /** Skips the 68 ms that Swing sleeps to animate each accelerator. Otherwise the events of a held arrow key would pile up. */
    private static final class Item extends JMenuItem {
        private static final long serialVersionUID = 1;

        Item(UiAction owner) {
            super(owner);
        }

        @Override
        public void doClick() {
            doClick(0);
        }
    }

    private static final class CheckedItem extends JCheckBoxMenuItem {
        private static final long serialVersionUID = 1;

        CheckedItem(UiAction owner) {
            super(owner);
        }

        @Override
        public void doClick() {
            doClick(0);
        }
    }
}
