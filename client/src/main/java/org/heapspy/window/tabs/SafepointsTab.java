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
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.text.NumberText;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.Controls;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.TableData;
import org.heapspy.window.kit.TableView;
import org.heapspy.window.kit.Widgets;

/** A row for each safepoint in the time range. Picking one moves the cursor. */
public final class SafepointsTab implements Tab {
    private final RunData runData;
    private final TimelineCursor cursor;
    private final Selection selection;
    private final Exports exports;
    private final TableView table;
    private final JScrollPane pane;
    private final Chooser events;
    private final JSpinner leastPause =
            Widgets.named("Least pause", new JSpinner(new SpinnerNumberModel(0, 0, 1_000_000, 1)));
    private final BackgroundWorker<Rows> worker;
    private final Update rowsUpdate = new Update(this::requestRows);
    private final Update cursorUpdate = Update.of(this::cursorRow, this::selectRow);
    private final Property<int[]> positions = new Property<>(new int[0]);
    private final Property<Integer> event = new Property<>(ViewOptions.NONE);

    private record Rows(FrameIndex frameIndex, int[] positions) {}

    public SafepointsTab(RunData runData, TimelineCursor cursor, Selection selection, Tasks tasks, Exports exports) {
        this.runData = runData;
        this.cursor = cursor;
        this.selection = selection;
        this.exports = exports;
        table = new TableView(
                        "Table of safepoints", row -> cursor.moveTo(positions.get()[row]))
                .stretching(2);
        pane = Widgets.scrolling(table);
        events = Widgets.chooser("Event to list", chosen -> event.set(chosen - 1));
        events.setItems(
                Stream.concat(Stream.of("All events"), runData.run().events().stream())
                        .toList(),
                0);
        worker = tasks.worker("list of safepoints", this::show);
    }

    @Override
    public String title() {
        return "Safepoints";
    }

    @Override
    public boolean hasData() {
        return runData.spansTime();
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
                        "Export the safepoints", "save", () -> exports.tableItems(table, "safepoints", table.data())));
    }

    @Override
    public void refresh() {
        rowsUpdate.refresh();
        cursorUpdate.refresh();
    }

    private void requestRows() {
        FrameIndex frameIndex = selection.frameIndex();
        int wanted = event.get();
        long least = Controls.value(leastPause) * 1000L;

        worker.submit(() -> new Rows(
                frameIndex,
                frameIndex
                        .positions()
                        .filter(at -> (wanted == ViewOptions.NONE || frameIndex.event(at) == wanted)
                                && (least == 0 || frameIndex.pauseMicros(at) >= least))
                        .toArray()));
    }

    private void selectRow(int row) {
        table.select(row, true);
    }

    private int cursorRow() {
        return Math.max(-1, Arrays.binarySearch(positions.get(), cursor.position()));
    }

    private void show(Rows rows) {
        int[] at = rows.positions();
        FrameIndex frameIndex = rows.frameIndex();

        String unit = frameIndex.inBytes() ? " (bytes)" : "";
        positions.set(at);
        table.show(
                new TableData(
                        List.of(
                                TableData.Field.counts("Safepoint", row -> frameIndex.index(at[row])),
                                millis("Time (ms)", row -> frameIndex.timeMicros(at[row])),
                                TableData.Field.words("Event", row -> eventAt(frameIndex, at[row])),
                                millis("Pause (ms)", row -> frameIndex.pauseMicros(at[row])),
                                amounts("Used before" + unit, row -> usedBefore(frameIndex, at[row])),
                                amounts(
                                        "Used after" + unit,
                                        row -> isBefore(frameIndex, at[row])
                                                ? Readings.UNKNOWN
                                                : frameIndex.used(at[row]))),
                        at.length),
                cursorRow());
    }

    private static long usedBefore(FrameIndex frameIndex, int position) {
        if (isBefore(frameIndex, position)) {
            return frameIndex.used(position);
        }
        return position == 0 ? Readings.UNKNOWN : frameIndex.usedBefore(position);
    }

    private static boolean isBefore(FrameIndex frameIndex, int position) {
        return frameIndex.phase(position) == Readings.Phase.BEFORE;
    }

    /** Where one event has two pictures, the first says so. */
    private static String eventAt(FrameIndex frameIndex, int position) {
        boolean paired = isBefore(frameIndex, position)
                && frameIndex.has(position + 1)
                && frameIndex.event(position + 1) == frameIndex.event(position);
        return (paired ? "before " : "") + frameIndex.name(position);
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
