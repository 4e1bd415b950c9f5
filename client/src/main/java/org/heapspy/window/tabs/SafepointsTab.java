package org.heapspy.window.tabs;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JScrollPane;
import javax.swing.JSpinner;
import javax.swing.SpinnerNumberModel;
import org.heapspy.export.ReportRows;
import org.heapspy.model.Counts;
import org.heapspy.model.Readings;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.Session;
import org.heapspy.text.NumberText;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.TableData;
import org.heapspy.window.kit.TableView;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;

/** A row for each safepoint in the time range. Picking one moves the cursor. */
public final class SafepointsTab implements Tab {
    private final Session session;
    private final TableView table;
    private final JScrollPane pane;
    private final Chooser events;
    private final JSpinner leastPause =
            Widgets.named("Least pause", new JSpinner(new SpinnerNumberModel(0, 0, 1_000_000, 1)));
    private final BackgroundWorker<Rows> worker;
    private final Watch inputs = new Watch();
    private final Watch cursor = new Watch();
    private int[] positions = new int[0];
    private int event = ViewOptions.NONE;

    private record Rows(FrameIndex marks, int[] positions) {}

    public SafepointsTab(Session session) {
        this.session = session;
        table = new TableView("Table of safepoints", row -> session.cursor().moveTo(positions[row])).stretching(2);
        pane = Widgets.scrolling(table);
        events = Widgets.chooser("Event to list", chosen -> event = chosen - 1);
        events.offer(
                Stream.concat(Stream.of("All events"), session.run().events().stream())
                        .toList(),
                0);
        worker = session.worker("list of safepoints", this::show);
    }

    @Override
    public String title() {
        return "Safepoints";
    }

    @Override
    public boolean hasData() {
        return session.hasCourse();
    }

    @Override
    public JComponent content() {
        return pane;
    }

    @Override
    public List<JComponent> controls() {
        return List.of(
                Widgets.quiet(new JLabel("Pause at least (ms)")),
                leastPause,
                events,
                Widgets.menuButton(
                        "Export the safepoints",
                        "save",
                        () -> new Exports(session).tableItems(table, "safepoints", table.grid())));
    }

    @Override
    public void refresh() {
        FrameIndex marks =
                session.timeline().marks().limitedTo(session.selection().time());
        int wanted = event;
        long least = (Integer) leastPause.getValue() * 1000L;
        if (inputs.changed(marks.first(), marks.end(), wanted, least)) {
            worker.submit(() -> new Rows(
                    marks,
                    marks.positions()
                            .filter(at -> (wanted == ViewOptions.NONE || marks.event(at) == wanted)
                                    && (least == 0 || marks.pauseMicros(at) >= least))
                            .toArray()));
        }
        if (cursor.changed(cursorRow())) {
            table.select(cursorRow(), true);
        }
    }

    private int cursorRow() {
        return Math.max(-1, Arrays.binarySearch(positions, session.cursor().position()));
    }

    private void show(Rows rows) {
        int[] at = rows.positions();
        FrameIndex marks = rows.marks();

        String unit = marks.inBytes() ? " (bytes)" : "";
        positions = at;
        table.show(
                new TableData(
                        List.of(
                                TableData.Field.counts("Safepoint", row -> marks.index(at[row])),
                                millis("Time (ms)", row -> marks.timeMicros(at[row])),
                                TableData.Field.words("Event", row -> eventAt(marks, at[row])),
                                millis("Pause (ms)", row -> marks.pauseMicros(at[row])),
                                amounts("Used before" + unit, row -> usedBefore(marks, at[row])),
                                amounts(
                                        "Used after" + unit,
                                        row -> isBefore(marks, at[row]) ? Readings.UNKNOWN : marks.used(at[row]))),
                        at.length),
                cursorRow());
    }

    private static long usedBefore(FrameIndex marks, int position) {
        if (isBefore(marks, position)) {
            return marks.used(position);
        }
        return position == 0 ? Readings.UNKNOWN : marks.usedBefore(position);
    }

    private static boolean isBefore(FrameIndex marks, int position) {
        return marks.phase(position) == Readings.Phase.BEFORE;
    }

    /** Where one event has two pictures, the first says so. */
    private static String eventAt(FrameIndex marks, int position) {
        boolean paired = isBefore(marks, position)
                && marks.has(position + 1)
                && marks.event(position + 1) == marks.event(position);
        return (paired ? "before " : "") + marks.name(position);
    }

    private static TableData.Field amounts(String name, IntToLongFunction amount) {
        return new TableData.Field(
                name,
                true,
                row -> ReportRows.known(amount.applyAsLong(row)),
                row -> amount.applyAsLong(row) == Readings.UNKNOWN ? "" : Counts.text(amount.applyAsLong(row)));
    }

    private static TableData.Field millis(String name, IntToLongFunction micros) {
        return new TableData.Field(
                name,
                true,
                row -> micros.applyAsLong(row) < 0 ? null : NumberText.millis(micros.applyAsLong(row)),
                row -> micros.applyAsLong(row) < 0
                        ? ""
                        : String.format(Locale.ROOT, "%,.3f", NumberText.millis(micros.applyAsLong(row))));
    }
}
