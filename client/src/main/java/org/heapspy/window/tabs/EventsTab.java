package org.heapspy.window.tabs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSpinner;
import javax.swing.SpinnerNumberModel;
import org.heapspy.model.Counts;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Frame;
import org.heapspy.session.Session;
import org.heapspy.text.NumberText;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.TableData;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;

/** Each event's counter and filter, beside the timers. */
public final class EventsTab implements Tab {
    private final Session session;
    private final JPanel content =
            Widgets.onCanvas(Widgets.panel("insets 0, fill, gap 0", "[grow, fill][fill]", "[fill, 0:0:, grow]"));
    private final List<Row> rows = new ArrayList<>();
    private final JLabel elapsed = Widgets.label("Elapsed");
    private final JLabel compensation = Widgets.label("Compensation");
    private final JLabel application = Widgets.label("Application");
    private final UiAction reset;
    private final Watch filters = new Watch();
    private boolean updating;

    public EventsTab(Session session) {
        this.session = session;
        reset = new UiAction("Reset filters", () -> session.setFilters(EventFilter.defaults(rows.size())))
                .when(() -> session.sourceReader().control().isPresent());
        JPanel grid = Widgets.onCanvas(
                Widgets.panel("insets 6 10 6 10, gap 22 2, wrap 6", "[][right][center][][center][]", ""));
        Stream.of("Event", "Count", "Enabled", "Delay (ms)", "Pause", "Period")
                .forEach(name -> grid.add(Widgets.quiet(new JLabel(name))));
        session.run().events().forEach(event -> rows.add(new Row(event, grid)));
        JPanel timers = Widgets.onCanvas(Widgets.panel("insets 6 16 6 16, gap 16 4, wrap 2", "[][right, 70::]", ""));
        timers.add(Widgets.bold(new JLabel("Since the safepoint before")), "span");
        for (JLabel timer : List.of(elapsed, compensation, application)) {
            timers.add(Widgets.quiet(new JLabel(timer.getName())));
            timers.add(timer);
        }
        content.add(Widgets.scrolling(grid), "wmin 0");
        content.add(timers);
    }

    @Override
    public String title() {
        return "Events";
    }

    @Override
    public boolean hasData() {
        return session.hasCourse();
    }

    @Override
    public JComponent content() {
        return content;
    }

    @Override
    public List<JComponent> controls() {
        JLabel hint =
                Widgets.quiet(new JLabel(session.sourceReader().isLive() ? "" : "Filters apply to a live source"));
        return List.of(
                hint,
                reset.button(),
                Widgets.menuButton(
                        "Export the events",
                        "save",
                        () -> new Exports(session).tableItems(content, "events", counters())));
    }

    @Override
    public void refresh() {
        reset.refresh();
        long[] counts = counts();
        boolean filtersChanged = filters.changed(session.filters(), reset.isEnabled());
        for (int event = 0; event < rows.size(); event++) {
            rows.get(event).count.setText(Counts.text(counts[event]));
            if (filtersChanged) {
                rows.get(event).show(session.filters().get(event));
            }
        }
        session.frame().map(Frame::safepoint).ifPresent(at -> {
            elapsed.setText(NumberText.duration(at.elapsedMicros()));
            compensation.setText(NumberText.duration(at.compensationMicros()));
            application.setText(NumberText.duration(at.elapsedMicros() - at.compensationMicros()));
        });
    }

    private long[] counts() {
        return Arrays.copyOf(session.frame().map(Frame::counts).orElse(new long[0]), rows.size());
    }

    private TableData counters() {
        long[] counts = counts();
        return new TableData(
                List.of(
                        TableData.Field.words("Event", session.run().events()::get),
                        TableData.Field.counts("Count", event -> counts[event])),
                counts.length);
    }

    private void edited() {
        if (!updating) {
            session.setFilters(rows.stream().map(Row::filter).toList());
        }
    }

    private final class Row {
        private final JLabel count;
        private final JCheckBox enabled = new JCheckBox();
        private final JCheckBox pause = new JCheckBox();
        private final JSpinner delay = new JSpinner(new SpinnerNumberModel(0, 0, EventFilter.MAX_DELAY_MS, 50));
        private final JSpinner period = new JSpinner(new SpinnerNumberModel(1, 1, EventFilter.MAX_PERIOD, 1));

        Row(String event, JPanel grid) {
            count = Widgets.label("Count of " + event);
            grid.add(new JLabel(Printable.name(event)), "wmax 260");
            Stream.of(
                            count,
                            Widgets.named("Enable " + event, enabled),
                            Widgets.named("Delay of " + event, delay),
                            Widgets.named("Pause at " + event, pause),
                            Widgets.named("Period of " + event, period))
                    .forEach(grid::add);
            for (JCheckBox box : List.of(enabled, pause)) {
                box.setOpaque(false);
                box.setRequestFocusEnabled(false);
                box.addActionListener(click -> edited());
            }
            Stream.of(delay, period).forEach(spinner -> spinner.addChangeListener(change -> edited()));
        }

        EventFilter filter() {
            return new EventFilter(
                    enabled.isSelected(), (Integer) delay.getValue(), pause.isSelected(), (Integer) period.getValue());
        }

        void show(EventFilter filter) {
            updating = true;
            enabled.setSelected(filter.enabled());
            pause.setSelected(filter.pause());
            delay.setValue(filter.delayMs());
            period.setValue(filter.period());
            Stream.of(enabled, pause, delay, period).forEach(control -> control.setEnabled(reset.isEnabled()));
            updating = false;
        }
    }
}
