package org.heapspy.window.tabs;

import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import org.heapspy.model.Counts;
import org.heapspy.model.Report;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.text.Printable;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.LogEntries;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.Controls;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.TableData;
import org.heapspy.window.kit.TableView;
import org.heapspy.window.kit.Widgets;

/** A trace's entries. Picking one moves the cursor to the heap of that moment, and moving the cursor picks the entry of its own. */
public final class LogTab implements Tab {
    private static final int DEEPEST_INDENT = 40;
    private final RunData runData;
    private final TimelineCursor cursor;
    private final Exports exports;

    private final TableView table;
    private final JScrollPane pane;
    private final Chooser threads;
    private final Chooser types;
    private final JTextField filter = Widgets.filterField("Filter the log");
    private final JLabel count = Widgets.quiet(Widgets.label("Entries shown"));
    private final BackgroundWorker<Rows> worker;
    private final Update rowsUpdate = new Update(this::requestRows);
    private final Update cursorUpdate = new Update(this::showCursor);
    private final Property<Rows> rows = new Property<>(new Rows(0, row -> row));
    private final Property<Integer> thread = new Property<>(0);
    private final Property<Integer> type = new Property<>(0);
    /** Where picking a row has moved the cursor to, so that the pick is not undone by following the cursor. */
    @NotAnInput
    private int pickedPosition = -1;

    private record Rows(int size, IntUnaryOperator position) {}

    public LogTab(RunData runData, TimelineCursor cursor, Tasks tasks, Exports exports) {
        this.runData = runData;
        this.cursor = cursor;
        this.exports = exports;

        table = new TableView("Table of the log", this::follow).stretching(4);
        pane = Widgets.scrolling(table);
        threads = Widgets.chooser("Thread to list", thread::set);
        types = Widgets.chooser("Type to list", type::set);
        worker = tasks.worker("log", this::show);
    }

    @Override
    public String title() {
        return "Log";
    }

    @Override
    public boolean hasData() {
        return runData.log().size() > 0;
    }

    @Override
    public JComponent content() {
        return pane;
    }

    @Override
    public List<JComponent> controls() {
        return List.of(
                count,
                threads,
                types,
                filter,
                Widgets.menuButton("Export the log", "save", () -> exports.tableItems(table, "log", table.data())));
    }

    @Override
    public void refresh() {
        rowsUpdate.refresh();
        cursorUpdate.refresh();
    }

    private void requestRows() {
        LogEntries log = runData.log();
        int size = log.size();
        String text = Controls.filterText(filter);
        Predicate<String> ofThread = setItems(threads, "All threads", log.threads(), thread.get());
        Predicate<String> ofType = setItems(types, "All types", log.types(), type.get());
        boolean all = thread.get() == 0 && type.get() == 0 && text.isEmpty();
        worker.submit(() -> {
            int[] kept = all
                    ? null
                    : log.matching(entry -> ofThread.test(entry.threadTitle())
                            && ofType.test(entry.typeTitle())
                            && (entry.text().toLowerCase(Locale.ROOT).contains(text)
                                    || entry.id().toLowerCase(Locale.ROOT).contains(text)));
            return kept == null ? new Rows(size, row -> row) : new Rows(kept.length, row -> kept[row]);
        });
    }

    private void showCursor() {
        int at = cursor.position();
        int size = rows.get().size();
        if (at != pickedPosition) {
            pickedPosition = -1;
        }
        if (at != pickedPosition
                && size > 0
                && Inputs.read(() -> runData.frameIndex().has(at))) {
            table.centreOn(Math.min(
                    size - 1,
                    Inputs.peek(() -> firstRowFrom(runData.frameIndex().timeMicros(at)))));
        }
    }

    private static Predicate<String> setItems(Chooser chooser, String all, List<String> names, int chosen) {
        chooser.setItems(Stream.concat(Stream.of(all), names.stream()).toList(), chosen);
        return name -> chosen == 0 || name.equals(names.get(chosen - 1));
    }

    private int firstRowFrom(long micros) {
        return new Span(0, rows.get().size())
                .firstWhere(row ->
                        runData.log().get(rows.get().position().applyAsInt(row)).timeMicros() >= micros);
    }

    private void follow(int row) {
        FrameIndex frameIndex = runData.frameIndex();
        long micros = runData.log().get(rows.get().position().applyAsInt(row)).timeMicros();
        cursor.moveTo(
                new Span(frameIndex.first(), frameIndex.end()).firstWhere(at -> frameIndex.timeMicros(at) > micros)
                        - 1);
        pickedPosition = cursor.position();
    }

    private void show(Rows shown) {
        rows.set(shown);
        LogEntries log = runData.log();
        IntFunction<Report.Entry> entry = row -> log.get(shown.position().applyAsInt(row));
        count.setText(Counts.text(shown.size(), "entry", "entries"));
        table.show(
                new TableData(
                        List.of(
                                TableData.Field.words(
                                        "Time", row -> entry.apply(row).time()),
                                TableData.Field.words(
                                        "Thread", row -> entry.apply(row).threadTitle()),
                                TableData.Field.words(
                                        "Type", row -> entry.apply(row).typeTitle()),
                                TableData.Field.words(
                                        "Id", row -> entry.apply(row).id()),
                                new TableData.Field(
                                        "Text",
                                        false,
                                        row -> entry.apply(row).text(),
                                        row -> "   "
                                                        .repeat(Math.min(
                                                                DEEPEST_INDENT,
                                                                entry.apply(row).depth()))
                                                + Printable.line(
                                                        entry.apply(row).text()))),
                        shown.size()),
                -1);
        pickedPosition = -1;
    }
}
