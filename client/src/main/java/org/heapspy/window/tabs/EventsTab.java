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
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Update;
import org.heapspy.session.EventFilters;
import org.heapspy.session.RunData;
import org.heapspy.session.SourceState;
import org.heapspy.session.TimelineCursor;
import org.heapspy.table.Unit;
import org.heapspy.text.NumberText;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;
import org.heapspy.window.table.TableView;

/** Each event's counter and filter, beside the timers. */
public final class EventsTab extends Tab {
    private final SourceState source;
    private final RunData runData;
    private final TimelineCursor cursor;
    private final EventFilters eventFilters;
    private final Exports exports;
    private final JPanel content =
            Widgets.onCanvas(Widgets.panel("insets 0, fill, gap 0", "[grow, fill][fill]", "[fill, 0:0:, grow]"));
    private final JPanel grid =
            Widgets.onCanvas(Widgets.panel("insets 6 10 6 10, gap 22 2, wrap 6", "[][right][center][][center][]", ""));
    private final List<Row> rows = new ArrayList<>();
    private final JLabel elapsed = Widgets.label("Elapsed");
    private final JLabel compensation = Widgets.label("Compensation");
    private final JLabel application = Widgets.label("Application");
    private final UiAction reset;
    private final Update filtersUpdate = new Update(this::showFilters);

    @NotAnInput
    private boolean updating;

    public EventsTab(
            SourceState source, RunData runData, TimelineCursor cursor, EventFilters eventFilters, Exports exports) {
        super(TabKind.EVENTS);
        this.source = source;
        this.runData = runData;
        this.cursor = cursor;
        this.eventFilters = eventFilters;
        this.exports = exports;
        reset = new UiAction("Reset filters", eventFilters::reset).when(() -> source.isConnected());
    }

    private void fill() {

        Stream.of("Event", "Count", "Enabled", "Delay (ms)", "Pause", "Period")
                .forEach(name -> grid.add(Widgets.quiet(new JLabel(name))));

        JPanel timers = Widgets.onCanvas(Widgets.panel("insets 6 16 6 16, gap 16 4, wrap 2", "[][right, 70::]", ""));
        timers.add(Widgets.bold(new JLabel("Since the previous safepoint")), "span");
        for (JLabel timer : List.of(elapsed, compensation, application)) {
            timers.add(Widgets.quiet(new JLabel(timer.getName())));
            timers.add(timer);
        }
        content.add(Widgets.scrolling(grid), "wmin 0");
        content.add(timers);
    }

    @Override
    public boolean hasData() {
        return runData.spansTime();
    }

    @Override
    JComponent content() {
        fill();
        return content;
    }

    @Override
    List<JComponent> controls() {
        return List.of(source.isLive() ? reset.button() : Widgets.quiet(new JLabel("Filters apply to a live source")));
    }

    @Override
    List<JComponent> menuItems() {
        long[] counts = counts();
        List<String> events = runData.run().events();
        return TableView.exportItems(
                "events",
                exports,
                content,
                Rows.of(
                        List.of(
                                ShownColumn.words("Event", events::get),
                                ShownColumn.numbers("Count", Unit.COUNT, event -> counts[event])),
                        counts.length,
                        ""));
    }

    @Override
    public void refresh() {
        reset.refresh();
        List<String> events = runData.run().events();
        while (rows.size() < events.size()) {
            rows.add(new Row(events.get(rows.size()), grid));
            grid.revalidate();
            filtersUpdate.invalidate();
        }
        long[] counts = counts();
        filtersUpdate.refresh();
        for (int event = 0; event < rows.size(); event++) {
            rows.get(event).count.setText(Counts.text(counts[event]));
        }
        cursor.frame().map(Frame::safepoint).ifPresent(at -> {
            elapsed.setText(NumberText.duration(at.elapsedMicros()));
            compensation.setText(NumberText.duration(at.compensationMicros()));
            application.setText(NumberText.duration(at.elapsedMicros() - at.compensationMicros()));
        });
    }

    private void showFilters() {
        List<EventFilter> filters = eventFilters.all();
        for (int event = 0; event < rows.size(); event++) {
            rows.get(event)
                    .show(
                            event < filters.size()
                                    ? filters.get(event)
                                    : EventFilter.defaults(1).get(0));
        }
    }

    private long[] counts() {
        return Arrays.copyOf(
                cursor.frame().map(Frame::counts).orElse(new long[0]),
                runData.run().events().size());
    }

    private void edited() {
        if (!updating) {
            eventFilters.set(rows.stream().map(Row::filter).toList());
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
            Stream.of(enabled, pause, delay, period).forEach(control -> control.setEnabled(source.isConnected()));
            updating = false;
        }
    }
}
