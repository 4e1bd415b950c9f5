package org.heapspy.window.inspector;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import net.miginfocom.swing.MigLayout;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Widgets;

/** One section of the inspector: a heading and its facts. The components are reused while the labels stay the same. */
final class FactList extends JPanel {
    private static final long serialVersionUID = 1;

    private final JLabel heading;
    private final transient Property<List<Fact>> rows = new Property<>(List.of());
    private final transient Update rowsUpdate = Update.of(rows::get, this::makeRows);
    private final transient List<JComponent> values = new ArrayList<>();

    FactList(String name) {
        super(new MigLayout("insets 10 12 10 12, fillx, gap 10 3, wrap", "[grow]"));
        heading = Widgets.bold(Widgets.label(name + " heading"));
        Widgets.rule(Widgets.named(name, this), 0, 1);
    }

    /** Shows only a message under the heading. */
    void show(String title, String message) {
        show(title, List.of(Fact.paragraph(message)));
    }

    void show(String title, List<Fact> all) {
        List<Fact> facts = all.stream()
                .filter(fact -> !fact.value().isBlank() || fact.extra() != null)
                .toList();
        heading.setText(Printable.line(title));
        rows.set(facts.stream()
                .map(fact -> new Fact(fact.label(), fact.value().isBlank() ? "" : "text", fact.extra(), fact.wraps()))
                .toList());
        rowsUpdate.refresh();
        for (int row = 0; row < facts.size(); row++) {
            String text = Printable.text(facts.get(row).value()).strip();
            if (values.get(row) instanceof JLabel label) {
                label.setText(Printable.line(text));

            } else if (values.get(row) instanceof JTextArea area) {
                Widgets.setText(area, text);
            }
        }
    }

    private void makeRows(List<Fact> facts) {
        removeAll();
        values.clear();
        add(heading, "wmin 0, gapbottom 2");
        facts.forEach(this::addRow);
        revalidate();
        repaint();
    }

    private void addRow(Fact fact) {
        JComponent value = fact.wraps() ? Widgets.paragraph("") : Widgets.label("");
        value.setName(getName() + ": " + fact.label());
        values.add(value);
        if (fact.label().isEmpty()) {
            Widgets.quiet(value);
        } else {
            add(
                    Widgets.quiet(new JLabel(Printable.line(fact.label()))),
                    fact.wraps() ? "wmin 0" : "split 2, wmin 40, growx, shrinkpriox 200");
        }
        if (!fact.wraps()) {
            add(value, "wmin 0");
        } else if (!fact.value().isBlank()) {
            add(value, "growx, width 10:10:");
        }
        Optional.ofNullable(fact.extra()).ifPresent(extra -> add(extra, "growx, wmin 0, gapbottom 3"));
    }
}
