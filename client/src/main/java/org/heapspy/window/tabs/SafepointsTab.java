package org.heapspy.window.tabs;

import java.util.List;
import org.heapspy.observe.Property;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.table.FrameColumns;
import org.heapspy.table.Unit;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;

/** A row for each safepoint in the time range. Selecting a row moves the cursor. */
public final class SafepointsTab extends TableTab {
    private final RunData runData;
    private final Selection selection;
    private final Property<Boolean> besideCollections = new Property<>(false);

    public SafepointsTab(RunData runData, TimelineCursor cursor, Selection selection, Tasks tasks, Exports exports) {
        super(TabKind.SAFEPOINTS, tasks, exports);
        this.runData = runData;
        this.selection = selection;
        table.syncSelection(cursor::position, cursor::moveTo);
    }

    @Override
    public boolean hasData() {
        return runData.spansTime() && (besideCollections.get() || !runData.hasCollections());
    }

    UiAction besideCollections() {
        return new UiAction("Show the Safepoints tab too", () -> besideCollections.set(!besideCollections.get()))
                .checked(besideCollections::get);
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        FrameIndex frames = selection.index().frames();
        Unit amount = frames.inBytes() ? Unit.BYTES : Unit.COUNT;
        return () -> Rows.of(
                        List.of(
                                ShownColumn.numbers(FrameColumns.INDEX, frames::index),
                                ShownColumn.numbers(FrameColumns.TIME, frames::timeMicros),
                                ShownColumn.words(FrameColumns.EVENT.title(), frames::name),
                                ShownColumn.numbers(FrameColumns.PAUSE, frames::pauseMicros),
                                ShownColumn.numbers(FrameColumns.USED.title(), amount, frames::used)),
                        frames::positions,
                        "No safepoint has come yet. Let the VM run until it collects.")
                .withoutBlankColumns();
    }
}
