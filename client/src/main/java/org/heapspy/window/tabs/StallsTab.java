package org.heapspy.window.tabs;

import java.util.List;
import org.heapspy.model.Readings;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.text.CollectionText;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.StallTable;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.table.Column;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.Unit;

/** A row for each stall in the time range. Picking one moves the cursor to the next safepoint. */
public final class StallsTab extends TableTab {
    private final RunData runData;
    private final Selection selection;

    public StallsTab(RunData runData, TimelineCursor cursor, Selection selection, Tasks tasks, Exports exports) {
        super(TabKind.STALLS, tasks, exports);
        this.runData = runData;
        this.selection = selection;
        table.leadingTo(() -> Rows.NONE, row -> {
            RunIndex index = runData.index();
            if (index.frames().size() > 0 && index.stallTable().span().has(row)) {
                cursor.moveTo(index.frames().positionAt(index.stallTable().startMicros(row)));
            }
        });
    }

    @Override
    public boolean hasData() {
        return runData.hasStalls();
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        RunIndex index = selection.index();
        StallTable stalls = index.stallTable();
        return () -> Rows.of(
                        List.of(
                                Column.numbers(
                                        "Process",
                                        Unit.ID,
                                        row -> index.processes().size() > 1
                                                ? stalls.process(row) + 1L
                                                : Readings.UNKNOWN),
                                Column.numbers("Start", Unit.UPTIME, stalls::startMicros),
                                Column.words("Kind", row -> CollectionText.of(stalls.kind(row))),
                                Column.numbers("Length", Unit.DURATION, stalls::micros),
                                Column.numbers("Whole stop", Unit.DURATION, stalls::stoppedMicros),
                                Column.words("Thread", stalls::thread)),
                        index::stallRows,
                        "No stall lies in the selected range. Esc clears it.")
                .withoutBlankColumns()
                .noting(CollectionText.ofStalls(index.stallLengths()));
    }
}
