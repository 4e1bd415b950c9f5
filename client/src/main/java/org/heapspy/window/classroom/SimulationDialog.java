package org.heapspy.window.classroom;

import static java.util.Objects.requireNonNull;

import com.formdev.flatlaf.FlatClientProperties;
import java.awt.Component;
import java.awt.EventQueue;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.heapspy.open.SourceSpec;
import org.heapspy.sim.SimOption;
import org.heapspy.sim.SimSettings;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Widgets;

/** Asks for a simulation's collector and options, and shows the equivalent command line. */
public final class SimulationDialog {
    private final JPanel form =
            Widgets.panel("insets 0, wrap 3, gap 10 5, hidemode 3", "[][150!, fill][570!, fill]", "");
    private final JComboBox<String> collector;
    private final JLabel aboutCollector = Widgets.quiet(new JLabel());
    private final Map<SimOption, Row> rows = new EnumMap<>(SimOption.class);
    private final JTextArea commandLine = Widgets.named("Outcome", Widgets.paragraph(""));
    private final JButton run = Widgets.named("Run the simulation", new JButton("Run"));

    private record Row(JLabel name, JComponent field, JLabel meaning, Supplier<String> value) {}

    private SimulationDialog(String initial) {
        Map<String, String> given = Arrays.stream(initial.split(","))
                .map(part -> part.split("[=:]", 2))
                .filter(pair -> pair.length == 2)
                .collect(Collectors.toMap(pair -> pair[0].strip(), pair -> pair[1].strip(), (first, last) -> last));
        String named =
                initial.substring(SimSettings.PREFIX.length()).split(",", 2)[0].strip();
        collector = choice(
                "Collector",
                Stream.concat(
                                CollectorKind.builtIn().stream().map(SimSettings::nameOf),
                                Stream.of(named).filter(name -> name.endsWith(".java")))
                        .toList());
        collector.setSelectedItem(named);
        form.add(new JLabel("Collector"));
        form.add(collector);
        form.add(Widgets.quiet(aboutCollector), "wmin 0");
        for (SimOption option : SimOption.values()) {
            addRow(option, given.getOrDefault(SimSettings.nameOf(option), ""));
        }
        form.add(commandLine, "span, growx, width 10:10:, height 40!, gaptop 8");
        collector.addActionListener(event -> update());
        update();
    }

    /** {@code initial} is a source such as {@code sim:semispace,heap=1m}. */
    public static Optional<SourceSpec> ask(Component parent, String initial) {
        var dialog = new SimulationDialog(initial);
        var pane = new JOptionPane(
                dialog.form,
                JOptionPane.PLAIN_MESSAGE,
                JOptionPane.DEFAULT_OPTION,
                null,
                new Object[] {dialog.run, "Cancel"},
                dialog.run);
        dialog.run.addActionListener(click -> pane.setValue(dialog.run));
        JDialog window = pane.createDialog(parent, "Set up a simulation");
        // Pack later, because this listener runs before those that show and hide the rows.
        dialog.collector.addActionListener(event -> EventQueue.invokeLater(window::pack));
        window.getRootPane().setDefaultButton(dialog.run);
        window.setVisible(true);
        window.dispose();
        return dialog.run.equals(pane.getValue()) ? Optional.of(SourceSpec.parse(dialog.text())) : Optional.empty();
    }

    private void addRow(SimOption option, String value) {
        String name = SimSettings.nameOf(option);
        var label = new JLabel(name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1));
        Row row;
        List<String> choices = option.choices(
                option == SimOption.BARRIER && !option.appliesTo(kind()) ? CollectorKind.INCREMENTAL : kind());
        if (choices.isEmpty()) {
            var field = Widgets.named(label.getText(), new JTextField(value));
            field.putClientProperty(FlatClientProperties.PLACEHOLDER_TEXT, "default");
            Widgets.onEdit(field, this::update);
            row = new Row(
                    label,
                    field,
                    new JLabel(option.meaning()),
                    () -> field.getText().strip());
        } else {
            JComboBox<String> field = choice(label.getText(), choices);
            field.setSelectedIndex(Math.max(0, choices.indexOf(value)));
            field.addActionListener(event -> update());
            collector.addActionListener(event -> {
                if (option == SimOption.BARRIER && option.appliesTo(kind())) {
                    field.setModel(
                            new DefaultComboBoxModel<>(option.choices(kind()).toArray(String[]::new)));
                    update();
                }
            });
            row = new Row(
                    label,
                    field,
                    new JLabel(option.meaning()),
                    () -> field.getSelectedIndex() == 0 ? "" : String.valueOf(field.getSelectedItem()));
        }
        rows.put(option, row);
        form.add(label);
        form.add(row.field());
        form.add(Widgets.quiet(row.meaning()), "wmin 0");
    }

    private void update() {
        explain(aboutCollector, kind().description());
        rows.forEach((option, row) -> Stream.of(row.name(), row.field(), row.meaning())
                .forEach(part -> part.setVisible(option.appliesTo(kind()))));
        try {
            explain(
                    requireNonNull(rows.get(SimOption.WORKLOAD)).meaning(),
                    SimSettings.parse(text()).workload().description());
            Widgets.quiet(commandLine).setText("heapspy " + text());
            run.setEnabled(true);
        } catch (IllegalArgumentException e) {
            Widgets.styled("foreground: $heapspy.caution", commandLine)
                    .setText(Printable.line(String.valueOf(e.getMessage())));
            run.setEnabled(false);
        }
    }

    private static void explain(JLabel label, String text) {
        label.setText(text);
        label.setToolTipText(text);
    }

    private CollectorKind kind() {
        List<CollectorKind> builtIn = CollectorKind.builtIn();
        return collector.getSelectedIndex() < builtIn.size()
                ? builtIn.get(collector.getSelectedIndex())
                : CollectorKind.STUDENT;
    }

    private String text() {
        return SimSettings.PREFIX
                + collector.getSelectedItem()
                + rows.entrySet().stream()
                        .filter(row -> row.getKey().appliesTo(kind())
                                && !row.getValue().value().get().isEmpty())
                        .map(row -> "," + SimSettings.nameOf(row.getKey()) + "="
                                + row.getValue().value().get())
                        .collect(Collectors.joining());
    }

    private static JComboBox<String> choice(String name, List<String> items) {
        return Widgets.named(name, new JComboBox<>(items.toArray(String[]::new)));
    }
}
