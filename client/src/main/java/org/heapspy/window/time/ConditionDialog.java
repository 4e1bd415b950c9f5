package org.heapspy.window.time;

import java.awt.Component;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JDialog;
import javax.swing.JOptionPane;
import javax.swing.SwingUtilities;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.analysis.conditions.Vocabulary;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.observe.NotAnInput;
import org.heapspy.session.Breakpoints;
import org.heapspy.session.MainPicture;
import org.heapspy.session.Notices;
import org.heapspy.session.RunData;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Breakpoint;
import org.heapspy.window.kit.Widgets;

/** Asks for a condition, and then highlights the matching tiles, sets a breakpoint, or searches the timeline. */
public final class ConditionDialog {
    private final Component parent;
    private final RunData runData;
    private final TimelineCursor cursor;
    private final ViewState viewState;
    private final Breakpoints breakpoints;
    private final Notices notices;

    @NotAnInput
    private String last = "";

    @NotAnInput
    private Optional<Condition> typed = Optional.empty();

    public ConditionDialog(
            Component parent,
            RunData runData,
            TimelineCursor cursor,
            ViewState viewState,
            Breakpoints breakpoints,
            Notices notices) {
        this.parent = parent;
        this.runData = runData;
        this.cursor = cursor;
        this.viewState = viewState;
        this.breakpoints = breakpoints;
        this.notices = notices;
    }

    void show() {
        var pane = new JOptionPane();
        JButton highlight = button(pane, "Highlight", this::highlight);
        List<JButton> overTime = List.of(
                button(pane, "Break", condition -> breakpoints.add(breakpointOn(condition))),
                button(pane, "Find earlier", condition -> breakpoints.search(List.of(breakpointOn(condition)), false)),
                button(pane, "Find later", condition -> breakpoints.search(List.of(breakpointOn(condition)), true)));
        var field = new ConditionField(
                new Vocabulary(
                        runData.run(),
                        cursor.frame().map(Frame::layouts).orElse(List.of()),
                        runData.analysed()::analysisOf),
                last,
                condition -> {
                    typed = condition;
                    highlight.setEnabled(condition
                            .filter(each -> each.readsTiles() && !each.readsSafepoint())
                            .isPresent());
                    overTime.forEach(button -> button.setEnabled(condition.isPresent() && runData.spansTime()));
                });
        field.text.addActionListener(
                enter -> (highlight.isEnabled() ? highlight : overTime.get(overTime.size() - 1)).doClick(0));
        pane.setMessage(new Object[] {"A condition on a safepoint, or on its tiles by their streams:", field});
        pane.setOptions(Stream.of(List.of(highlight), overTime, List.of("Cancel"))
                .flatMap(List::stream)
                .toArray());
        JDialog dialog = pane.createDialog(parent, "Condition");
        SwingUtilities.invokeLater(field.text::requestFocusInWindow);
        dialog.setVisible(true);
        dialog.dispose();
        last = field.text.getText();
    }

    private JButton button(JOptionPane pane, String name, Consumer<Condition> use) {
        JButton button = Widgets.named(name, new JButton(name));
        button.addActionListener(click -> {
            pane.setValue(button);
            typed.ifPresent(use);
        });
        return button;
    }

    private Breakpoint breakpointOn(Condition condition) {
        return new Breakpoint(condition.text(), condition, runData.timeline());
    }

    private void highlight(Condition condition) {
        viewState.change(options -> options.withHighlight(condition::tilesIn));
        viewState.show(MainPicture.TILES);
        int count = cursor.frame().stream()
                .flatMap(frame -> frame.spaces().stream())
                .mapToInt(space -> condition.tilesIn(space).cardinality())
                .sum();
        notices.show("Highlighted " + Counts.text(count, "tile")
                + cursor.frame()
                        .map(frame -> " at #" + frame.safepoint().index())
                        .orElse("") + ": " + Printable.line(condition.text()) + ". Esc clears it.");
    }
}
