package org.heapspy.window.time;

import com.formdev.flatlaf.FlatClientProperties;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import net.miginfocom.swing.MigLayout;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.analysis.conditions.Vocabulary;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Widgets;

/** A text field for a condition. Tab completes a name, and errors are shown as the user types. */
final class ConditionField extends JPanel {
    private static final long serialVersionUID = 1;
    private static final int MOST_OFFERED = 9;
    private static final Pattern LAST_WORD = Pattern.compile("(\\p{L}[\\p{L}\\p{N}_.-]*)?$");

    final JTextField text = Widgets.named("Condition", new JTextField(46));
    private final JLabel offered = Widgets.quiet(Widgets.label("Completions"));
    private final JLabel verdict = Widgets.label("Verdict on the condition");
    private final transient Vocabulary vocabulary;

    /** {@code changed} receives the condition after each edit, or empty if the text is not a valid condition. */
    ConditionField(Vocabulary vocabulary, String initial, Consumer<Optional<Condition>> changed) {
        super(new MigLayout("insets 0, wrap, fillx, gap 4", "[fill, grow]", "[][18!][18!]"));
        this.vocabulary = vocabulary;
        text.putClientProperty(FlatClientProperties.PLACEHOLDER_TEXT, "gc.pause > 200ms");
        text.setFocusTraversalKeysEnabled(false);
        text.registerKeyboardAction(event -> complete(), KeyStroke.getKeyStroke("TAB"), WHEN_FOCUSED);
        add(text);
        add(offered, "width 10:10:");
        add(verdict, "width 10:10:");
        text.setText(initial);
        text.selectAll();
        Widgets.onEdit(text, () -> changed.accept(parse()));
        changed.accept(parse());
    }

    private Optional<Condition> parse() {
        List<String> words = completions();
        offered.setText(
                words.isEmpty()
                        ? ""
                        : Printable.line("Tab: "
                                + String.join("   ", words.subList(0, Math.min(MOST_OFFERED, words.size())))
                                + (words.size() > MOST_OFFERED ? "   …" : "")));
        verdict.setText("");
        try {
            return Optional.of(text.getText())
                    .filter(typed -> !typed.isBlank())
                    .map(typed -> new Condition(typed, vocabulary));
        } catch (IllegalArgumentException e) {
            // Show no error while the last word can still be completed.
            verdict.setText(words.isEmpty() ? Printable.line(String.valueOf(e.getMessage())) : "");
            return Optional.empty();
        }
    }

    private List<String> completions() {
        return vocabulary.completions(lastWord()).stream()
                .filter(word -> !word.equals(lastWord())
                        && (!lastWord().isEmpty() || text.getText().isBlank()))
                .toList();
    }

    private String lastWord() {
        return LAST_WORD
                .matcher(text.getText())
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }

    private void complete() {
        String typed = text.getText();
        completions().stream()
                .findFirst()
                .filter(word -> !lastWord().isEmpty())
                .ifPresentOrElse(
                        word -> text.setText(
                                typed.substring(0, typed.length() - lastWord().length()) + word + " "),
                        text::transferFocus);
    }
}
