package org.heapspy.window.tabs;

import java.util.List;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.table.StallColumns;
import org.heapspy.text.CollectionText;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.StallTable;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;

/** A row for each stall in the time range. Selecting a row moves the cursor to the next safepoint. */
public final class StallsTab extends TableTab {
    private final RunData runData;
    private final Selection selection;

    public StallsTab(RunData runData, TimelineCursor cursor, Selection selection, Tasks tasks, Exports exports) {
        super(TabKind.STALLS, tasks, exports);
        this.runData = runData;
        this.selection = selection;
        table.syncSelection(() -> Rows.NONE, row -> {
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
                                ShownColumn.of(
                                        CollectionRows.numberedFromOne(StallColumns.PROCESS, index), stalls::fields),
                                ShownColumn.of(StallColumns.START, stalls::fields),
                                ShownColumn.words(StallColumns.KIND, stalls::fields, CollectionText::of),
                                ShownColumn.of(StallColumns.DURATION, stalls::fields),
                                ShownColumn.of(StallColumns.STOPPED, stalls::fields),
                                ShownColumn.of(StallColumns.THREAD, stalls::fields)),
                        index::stallRows,
                        "No stall lies in the selected range. Esc clears it.")
                .withoutBlankColumns()
                .withNote(CollectionText.ofStalls(index.stallLengths()));
    }
}
