package org.heapspy.window;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.util.UIScale;
import java.awt.Component;
import java.awt.Dialog;
import java.awt.EventQueue;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JMenu;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import javax.swing.UIManager;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Controls;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;

/** Finds any action, stream, tab or lesson by a few letters of its name, and runs it. */
final class CommandPalette {
    private static final int ROWS = 12;

    /** {@code place} is where else it is found, such as its menu. */
    record Command(String place, UiAction action) {
        @Override
        public String toString() {
            return (action.name() + " · " + place + " " + action.keyText()).strip();
        }
    }

    private final List<Command> commands;
    private final JDialog dialog;
    private final JTextField field = Widgets.named("Command", new JTextField());
    private final JList<Command> list = Widgets.named("Commands", new JList<>());
    private final JLabel nothing = Widgets.quiet(Widgets.label("No command"));

    private CommandPalette(JFrame frame, List<Command> commands) {
        this.commands = commands;
        dialog = new JDialog(frame, "Find a command", Dialog.ModalityType.DOCUMENT_MODAL);
        dialog.setUndecorated(true);
        field.putClientProperty(FlatClientProperties.PLACEHOLDER_TEXT, "An action, a stream, a tab or a lesson");
        Widgets.onEdit(field, this::filter);
        list.setFocusable(false);
        list.setVisibleRowCount(ROWS);
        list.setFixedCellHeight(UIScale.scale(26));
        list.setFixedCellWidth(1);
        list.setCellRenderer((owner, command, index, selected, focused) -> row(command, selected));
        list.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent click) {
                runSelected();
            }
        });
        bind("ENTER", this::runSelected);
        bind("ESCAPE", dialog::dispose);
        bind("DOWN", () -> select(list.getSelectedIndex() + 1));
        bind("UP", () -> select(list.getSelectedIndex() - 1));
        JPanel content = Widgets.onCanvas(Widgets.panel("insets 8, fill, wrap", "[560!, fill]", ""));
        content.setBorder(BorderFactory.createLineBorder(UIManager.getColor("heapspy.quiet")));
        content.add(Widgets.styled("font: +2", field));
        content.add(Widgets.scrolling(list));
        content.add(nothing, "height pref:20:");
        dialog.setContentPane(content);
        filter();
        dialog.pack();
        dialog.setLocation(
                frame.getX() + (frame.getWidth() - dialog.getWidth()) / 2, frame.getY() + frame.getHeight() / 8);
    }

    static void show(JFrame frame, List<Command> commands) {
        new CommandPalette(
                        frame,
                        commands.stream()
                                .filter(command -> command.action().isEnabled())
                                .toList())
                .dialog.setVisible(true);
    }

    /** The actions among some items of a menu, and in their submenus. */
    static Stream<Command> in(String place, List<? extends Component> items) {
        return items.stream().flatMap(item -> {
            if (item instanceof JMenu menu) {
                return in((place.isEmpty() ? "" : place + " › ") + menu.getText(), List.of(menu.getMenuComponents()));
            }
            return item instanceof AbstractButton button && button.getAction() instanceof UiAction action
                    ? Stream.of(new Command(place, action))
                    : Stream.empty();
        });
    }

    /** A name that starts with what is typed comes first, then one that has it, then one found by its subject, and then by its place. */
    private void filter() {
        String typed = Controls.filterText(field);
        List<String> words = List.of(typed.split(" +", -1));
        Function<Command, String> name = command -> command.action().name().toLowerCase(Locale.ROOT);
        Function<Command, String> subject = command -> command.action().about().toLowerCase(Locale.ROOT);
        Command[] found = commands.stream()
                .filter(command -> words.stream()
                        .allMatch((name.apply(command) + " " + subject.apply(command) + " "
                                + command.place().toLowerCase(Locale.ROOT))::contains))
                .sorted(Comparator.comparing(
                                (Command command) -> !name.apply(command).startsWith(typed))
                        .thenComparing(command -> !name.apply(command).contains(typed))
                        .thenComparing(command -> !subject.apply(command).startsWith(typed))
                        .thenComparing(command -> !subject.apply(command).contains(typed)))
                .toArray(Command[]::new);
        list.setListData(found);
        nothing.setText(
                found.length == 0 ? "Nothing has that name. Try fewer letters." : "↑ ↓ choose, Enter runs, Esc closes");
        select(0);
    }

    private void select(int index) {
        if (index >= 0 && index < list.getModel().getSize()) {
            list.setSelectedIndex(index);
            list.ensureIndexIsVisible(index);
        }
    }

    private void runSelected() {
        Command chosen = list.getSelectedValue();
        if (chosen != null) {
            dialog.dispose();
            EventQueue.invokeLater(chosen.action()::perform);
        }
    }

    private void bind(String key, Runnable action) {
        field.getInputMap().put(KeyStroke.getKeyStroke(key), key);
        field.getActionMap().put(key, new UiAction(key, action));
    }

    private static JComponent row(Command command, boolean selected) {
        JPanel row = Widgets.panel("insets 0 8 0 8, filly", "[0:pref:]10[0:0:, grow][]", "");
        row.setBackground(UIManager.getColor(selected ? "Table.selectionBackground" : "List.background"));
        row.add(new JLabel(Printable.line(command.action().name())));
        row.add(Widgets.quiet(new JLabel(Printable.line(command.place()))));
        row.add(Widgets.styled(
                "foreground: $Component.accentColor",
                new JLabel(command.action().keyText())));
        return Widgets.named(command.toString(), row);
    }
}
