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
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.Session;
import org.heapspy.text.Printable;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.LogEntries;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.TableData;
import org.heapspy.window.kit.TableView;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;

/** A trace's entries. Picking one moves the cursor to the heap of that moment, and moving the cursor picks the entry of its own. */
public final class LogTab implements Tab {
    private static final int DEEPEST_INDENT = 40;
    private final Session session;
    private final LogEntries log;
    private final TableView table;
    private final JScrollPane pane;
    private final Chooser threads;
    private final Chooser types;
    private final JTextField filter = Widgets.filterField("Filter the log");
    private final JLabel count = Widgets.quiet(Widgets.label("Entries shown"));
    private final BackgroundWorker<Rows> worker;
    private final Watch inputs = new Watch();
    private final Watch cursor = new Watch();
    private Rows rows = new Rows(0, row -> row);
    private int thread;
    private int type;

    private record Rows(int size, IntUnaryOperator position) {}

    public LogTab(Session session) {
        this.session = session;
        log = session.reports().log();
        table = new TableView("Table of the log", this::follow).stretching(4);
        pane = Widgets.scrolling(table);
        threads = Widgets.chooser("Thread to list", chosen -> thread = chosen);
        types = Widgets.chooser("Type to list", chosen -> type = chosen);
        worker = session.worker("log", this::show);
    }

    @Override
    public String title() {
        return "Log";
    }

    @Override
    public boolean hasData() {
        return log.size() > 0;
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
                Widgets.menuButton(
                        "Export the log", "save", () -> new Exports(session).tableItems(table, "log", table.grid())));
    }

    @Override
    public void refresh() {
        int size = log.size();
        String text = filter.getText().strip().toLowerCase(Locale.ROOT);
        if (inputs.changed(size, thread, type, text)) {
            Predicate<String> ofThread = offer(threads, "All threads", log.threads(), thread);
            Predicate<String> ofType = offer(types, "All types", log.types(), type);
            boolean all = thread == 0 && type == 0 && text.isEmpty();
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
        FrameIndex marks = session.timeline().marks();
        int at = session.cursor().position();
        if (marks.has(at) && rows.size() > 0 && cursor.changed(at)) {
            table.centreOn(Math.min(rows.size() - 1, firstRowFrom(marks.timeMicros(at))));
        }
    }

    private static Predicate<String> offer(Chooser chooser, String all, List<String> names, int chosen) {
        chooser.offer(Stream.concat(Stream.of(all), names.stream()).toList(), chosen);
        return name -> chosen == 0 || name.equals(names.get(chosen - 1));
    }

    private int firstRowFrom(long micros) {
        return new Span(0, rows.size())
                .firstWhere(row -> log.get(rows.position().applyAsInt(row)).timeMicros() >= micros);
    }

    private void follow(int row) {
        FrameIndex marks = session.timeline().marks();
        long micros = log.get(rows.position().applyAsInt(row)).timeMicros();
        session.cursor()
                .moveTo(new Span(marks.first(), marks.end()).firstWhere(at -> marks.timeMicros(at) > micros) - 1);
        cursor.changed(session.cursor().position());
    }

    private void show(Rows shown) {
        rows = shown;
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
        cursor.forget();
    }
}
