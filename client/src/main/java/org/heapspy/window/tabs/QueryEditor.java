package org.heapspy.window.tabs;

import java.awt.KeyboardFocusManager;
import java.util.List;
import java.util.function.Supplier;
import javax.swing.Action;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JTextArea;
import javax.swing.KeyStroke;
import javax.swing.UIManager;
import org.heapspy.observe.Property;
import org.heapspy.query.Completions;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;

/** A text area for SQL. Tab completes a name, and Ctrl+Enter runs the query. */
final class QueryEditor {
    private static final int MOST_OFFERED = 9;

    final JTextArea text = Widgets.named("SQL", new JTextArea(3, 0));
    final JLabel offered = Widgets.quiet(Widgets.label("Completions"));
    private final Supplier<Completions> completions;

    QueryEditor(Property<String> kept, Supplier<Completions> completions, UiAction run) {
        this.completions = completions;
        text.setFont(UIManager.getFont("monospaced.font"));
        text.setText(kept.get());
        text.setLineWrap(true);
        text.setWrapStyleWord(true);
        text.setFocusTraversalKeys(KeyboardFocusManager.BACKWARD_TRAVERSAL_KEYS, null);
        text.registerKeyboardAction(event -> complete(), KeyStroke.getKeyStroke("TAB"), JComponent.WHEN_FOCUSED);
        text.registerKeyboardAction(
                event -> run.perform(), (KeyStroke) run.getValue(Action.ACCELERATOR_KEY), JComponent.WHEN_FOCUSED);
        Widgets.onEdit(text, () -> kept.set(text.getText()));
        text.addCaretListener(event -> offer());
        offered.setText("Tab completes a name, and " + run.keyText() + " runs the query.");
    }

    private void offer() {
        List<String> names = fitting();
        offered.setText(names.isEmpty() ? " " : Printable.line("Tab: " + String.join("   ", names)));
    }

    private String word() {
        return Completions.lastWord(text.getText()
                .substring(
                        0, Math.min(text.getCaretPosition(), text.getDocument().getLength())));
    }

    private List<String> fitting() {
        return word().chars().allMatch(Character::isDigit)
                ? List.of()
                : completions.get().of(word(), text.getText(), MOST_OFFERED);
    }

    private void complete() {
        int end = text.getCaretPosition();
        fitting().stream()
                .findFirst()
                .ifPresentOrElse(name -> text.replaceRange(name, end - word().length(), end), text::transferFocus);
    }
}
