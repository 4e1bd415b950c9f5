package org.heapspy.window.classroom;

import java.awt.Color;
import java.awt.EventQueue;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.Timer;
import javax.swing.UIManager;
import javax.swing.text.BadLocationException;
import javax.swing.text.DefaultHighlighter;
import javax.swing.text.Element;
import net.miginfocom.swing.MigLayout;
import org.heapspy.open.SourceSpec;
import org.heapspy.paint.Rgb;
import org.heapspy.sim.Scenario;
import org.heapspy.sim.SimOption;
import org.heapspy.sim.SimSettings;
import org.heapspy.sim.collector.CollectorKind;
import org.heapspy.sim.script.Script;
import org.heapspy.sim.script.ScriptException;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** Edits a scenario, and reruns it after each change. One editor serves all the runs, so that typing is never interrupted. */
public final class ScenarioEditor extends JPanel {
    private static final long serialVersionUID = 1;
    private static final int RERUN_DELAY_MS = 350;
    private static final String EXAMPLE = """
        # It runs again as you type.
        new A B C
        root r = A
        A.next = B
        B.next = A
        root s = C
        root r = null
        gc
        expect freed A B
        """;

    private final transient Consumer<SourceSpec> run;
    private final JComboBox<String> collectors = Widgets.named("Collectors", new JComboBox<>(choices()));
    private final JTextField collector = Widgets.named(
            "Collector of the scenario", (JTextField) collectors.getEditor().getEditorComponent());
    private final JTextArea text = Widgets.named("Scenario", new JTextArea());
    private final JTextArea fault = Widgets.named(
            "Fault in the scenario", Widgets.styled("foreground: $heapspy.trouble", Widgets.paragraph("")));
    private final Timer timer = new Timer(RERUN_DELAY_MS, event -> runNow());
    private String name = "scenario.gc";
    private transient @Nullable SourceSpec running;
    private int faultyLine;
    private int highlightedLine = -1;

    /** {@code save} receives a file name and the scenario's text. */
    public ScenarioEditor(Consumer<SourceSpec> run, BiConsumer<String, String> save) {
        super(new MigLayout("insets 6, fill, wrap, gap 4", "[250!, fill]", "[][grow, fill, 0:0:][]"));
        this.run = run;
        timer.setRepeats(false);
        collector.setToolTipText("A collector and its options, as in generational,barrier=off");
        collectors.setEditable(true);
        collectors.setMaximumRowCount(collectors.getItemCount());
        add(collectors, "split 3, growx, wmin 0");
        add(
                new UiAction("Save the scenario…", () -> save.accept(name, text.getText()))
                        .icon("save")
                        .button(),
                "growx 0");
        add(
                new UiAction("Close the editor", () -> setVisible(false))
                        .icon("close")
                        .button(),
                "growx 0");
        add(new JScrollPane(Widgets.styled("font: $monospaced.font; background: $heapspy.canvas", text)));
        add(fault, "width 10:10:");
        text.setLineWrap(true);
        text.setWrapStyleWord(true);
        TextUndo.install(text);
        Widgets.onEdit(collector, timer::restart);
        Widgets.onEdit(text, timer::restart);
        setVisible(false);
    }

    /** Shows the editor with the text that it last had, or with an example if it is empty. */
    public void open() {
        if (text.getText().isBlank()) {
            edit("scenario.gc", SimSettings.PREFIX + SimSettings.nameOf(CollectorKind.MARK_SWEEP), EXAMPLE);
            running = null;
        }
        setVisible(true);
        if (running == null) {
            runNow();
        }
        text.requestFocusInWindow();
    }

    /** Loads the scenario file of a newly opened source, or hides the editor if the source has no editable scenario. */
    public void follow(@Nullable SourceSpec spec) {
        Scenario scenario = spec instanceof SourceSpec.Simulated simulated
                ? simulated.settings().scenario()
                : null;
        if (spec == null || scenario == null || scenario.inLesson()) {
            running = null;
            setVisible(false);
        } else if (scenario.file() != null && !spec.equals(running)) {
            running = spec;
            Threads.start("scenario", () -> load(spec, scenario));
        }
    }

    /** Whether this source runs a scenario that was typed in the editor. */
    public boolean hasTyped(SourceSpec spec) {
        return spec instanceof SourceSpec.Simulated simulated
                && Optional.ofNullable(simulated.settings().scenario())
                        .filter(scenario -> scenario.file() == null && !scenario.inLesson())
                        .isPresent();
    }

    /** Highlights the line that is being run. A line with a syntax error is highlighted instead, if there is one. */
    public void showLine(int line, boolean failed) {
        int wanted = faultyLine > 0 ? faultyLine : line;
        if (wanted != highlightedLine) {
            highlightedLine = wanted;
            text.getHighlighter().removeAllHighlights();
            Element lines = text.getDocument().getDefaultRootElement();
            if (wanted > 0 && wanted <= lines.getElementCount()) {
                highlight(
                        lines.getElement(wanted - 1),
                        UIManager.getColor(faultyLine > 0 || failed ? "heapspy.trouble" : "heapspy.caution"));
            }
        }
    }

    /** The collectors to choose from, with an entry for each barrier. */
    private static String[] choices() {
        return CollectorKind.builtIn().stream()
                .flatMap(kind -> Stream.concat(
                        Stream.of(SimSettings.nameOf(kind)),
                        SimOption.BARRIER.choices(kind).stream()
                                .skip(1)
                                .map(barrier -> SimSettings.nameOf(kind) + ",barrier=" + barrier)))
                .toArray(String[]::new);
    }

    private void highlight(Element line, Color colour) {
        try {
            text.getHighlighter()
                    .addHighlight(
                            line.getStartOffset(),
                            line.getEndOffset() - 1,
                            new DefaultHighlighter.DefaultHighlightPainter(
                                    new Color(0x58000000 | (colour.getRGB() & Rgb.MASK), true)));
        } catch (BadLocationException e) {
            throw new IllegalStateException(e);
        }
    }

    private void load(SourceSpec spec, Scenario scenario) {
        try {
            String script = scenario.read();
            EventQueue.invokeLater(() -> edit(
                    String.valueOf(Path.of(scenario.name()).getFileName()),
                    spec.text().replaceAll(",\\s*script\\s*=[^,]*", ""),
                    script));
        } catch (SourceException e) {
            EventQueue.invokeLater(() -> setVisible(false));
        }
    }

    private void edit(String fileName, String source, String script) {
        name = fileName;
        collectors.setSelectedItem(source.substring(SimSettings.PREFIX.length()));
        collector.setText(source.substring(SimSettings.PREFIX.length()));
        text.setText(script);
        text.setCaretPosition(0);
        timer.stop();
        check();
        setVisible(true);
    }

    private void runNow() {
        check().ifPresent(spec -> {
            running = spec;
            run.accept(spec);
        });
    }

    private Optional<SourceSpec> check() {
        faultyLine = 0;
        highlightedLine = -1;
        fault.setText("");
        try {
            Script.parse(text.getText());
            String source = SimSettings.PREFIX + collector.getText().strip();
            return Optional.of(new SourceSpec.Simulated(
                    source, SimSettings.parse(source, new Scenario(name, null, text.getText(), false))));
        } catch (ScriptException e) {
            faultyLine = e.line();
            fault.setText("Line " + e.line() + ": " + Printable.line(String.valueOf(e.getMessage())));
        } catch (IllegalArgumentException e) {
            fault.setText(Printable.line(String.valueOf(e.getMessage())));
        }
        return Optional.empty();
    }
}
