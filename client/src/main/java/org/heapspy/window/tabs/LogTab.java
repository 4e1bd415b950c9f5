package org.heapspy.window.tabs;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JComponent;
import org.heapspy.analysis.tables.LogColumns;
import org.heapspy.model.Counts;
import org.heapspy.model.Report;
import org.heapspy.observe.Property;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.LogEntries;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.Widgets;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;

/** A trace's entries. Selecting an entry moves the cursor to its time, and moving the cursor selects the matching entry. */
public final class LogTab extends TableTab {
    private final RunData runData;
    private final TimelineCursor cursor;
    private final Property<Integer> thread = new Property<>(0);
    private final Property<Integer> type = new Property<>(0);

    public LogTab(RunData runData, TimelineCursor cursor, Tasks tasks, Exports exports) {
        super(TabKind.LOG, tasks, exports);
        this.runData = runData;
        this.cursor = cursor;
        table.syncSelection(this::entryAtCursor, this::goTo);
    }

    @Override
    public boolean hasData() {
        return runData.log().size() > 0;
    }

    @Override
    List<JComponent> extraMenuItems() {
        return List.of(
                menu("Thread", "All threads", runData.log().threads(), thread),
                menu("Type", "All types", runData.log().types(), type));
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        LogEntries log = runData.log();
        int size = log.size();
        Optional<String> ofThread = chosen(log.threads(), thread);
        Optional<String> ofType = chosen(log.types(), type);
        return () -> {
            int[] kept = ofThread.isEmpty() && ofType.isEmpty()
                    ? IntStream.range(0, size).toArray()
                    : log.matching(
                            entry -> ofThread.map(entry.threadTitle()::equals).orElse(true)
                                    && ofType.map(entry.typeTitle()::equals).orElse(true));
            return Rows.of(
                            List.of(
                                    ShownColumn.of(LogColumns.TIME, log::get),
                                    ShownColumn.of(LogColumns.THREAD.reading(Report.Entry::threadTitle), log::get),
                                    ShownColumn.of(LogColumns.TYPE.reading(Report.Entry::typeTitle), log::get),
                                    ShownColumn.of(LogColumns.ID, log::get),
                                    ShownColumn.words(LogColumns.TEXT, log::get, text -> text)
                                            .indented(at -> log.get(at).depth())),
                            () -> IntStream.of(kept),
                            "That thread has no entry of that type. Choose others in this tab's menu.")
                    .withNote(Counts.text(kept.length, "entry", "entries")
                            + ofThread.map(name -> " · " + name).orElse("")
                            + ofType.map(name -> " · " + name).orElse(""));
        };
    }

    private static JComponent menu(String name, String all, List<String> names, Property<Integer> chosen) {
        return Widgets.choices(
                name, Stream.concat(Stream.of(all), names.stream()).toList(), chosen.get(), chosen::set);
    }

    private static Optional<String> chosen(List<String> names, Property<Integer> choice) {
        return choice.get() == 0 ? Optional.empty() : Optional.of(names.get(choice.get() - 1));
    }

    private int entryAtCursor() {
        FrameIndex frames = runData.frameIndex();
        LogEntries log = runData.log();
        return frames.has(cursor.position())
                ? new Span(0, log.size() - 1)
                        .firstWhere(at -> log.get(at).timeMicros() >= frames.timeMicros(cursor.position()))
                : Rows.NONE;
    }

    private void goTo(int entry) {
        FrameIndex frames = runData.frameIndex();
        long micros = runData.log().get(entry).timeMicros();
        cursor.moveTo(new Span(frames.first(), frames.end()).firstWhere(at -> frames.timeMicros(at) > micros) - 1);
    }
}
