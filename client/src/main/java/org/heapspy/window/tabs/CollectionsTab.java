package org.heapspy.window.tabs;

import java.util.List;
import javax.swing.JComponent;
import org.heapspy.model.Counts;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.text.PauseText;
import org.heapspy.timeline.RunIndex;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.table.Rows;

/** A row for each collection in the time range, with its pauses as child rows. Selecting a row moves the cursor. */
public final class CollectionsTab extends TableTab {
    private final RunData runData;
    private final TimelineCursor cursor;
    private final Selection selection;
    private final SafepointsTab safepoints;

    public CollectionsTab(
            RunData runData,
            TimelineCursor cursor,
            Selection selection,
            Tasks tasks,
            Exports exports,
            SafepointsTab safepoints) {
        super(TabKind.COLLECTIONS, tasks, exports);
        this.runData = runData;
        this.cursor = cursor;
        this.selection = selection;
        this.safepoints = safepoints;
        table.syncSelection(this::rowAtCursor, this::goTo);
    }

    @Override
    public boolean hasData() {
        return runData.hasCollections();
    }

    @Override
    List<JComponent> extraMenuItems() {
        return List.of(safepoints.besideCollections().menuItem());
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        RunIndex index = selection.index();
        return () -> {
            var rows = new CollectionRows(index);
            return Rows.of(
                            rows.columns(),
                            index::collectionRows,
                            "No collection lies in the selected range. Esc clears it.")
                    .withChildren(rows::pausesOf)
                    .withoutBlankColumns()
                    .withNote(Counts.text(index.collectionRows().count(), "collection") + " · "
                            + PauseText.of(runData.timeline().pausesOf(index)));
        };
    }

    private int rowAtCursor() {
        return runData.index().collectionAt(cursor.position()).orElse(Rows.NONE);
    }

    private void goTo(int id) {
        RunIndex index = runData.index();
        new CollectionRows(index)
                .safepointOf(id)
                .ifPresent(safepoint -> cursor.moveTo(index.frames().positionOf(safepoint)));
    }
}
