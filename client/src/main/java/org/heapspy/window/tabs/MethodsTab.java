package org.heapspy.window.tabs;

import java.util.List;
import org.heapspy.analysis.tables.MethodColumns;
import org.heapspy.model.Counts;
import org.heapspy.model.Report;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Tasks;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.table.RowOrder;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;

/** Calls and times per method. */
public final class MethodsTab extends TableTab {
    private final RunData runData;

    public MethodsTab(RunData runData, Tasks tasks, Exports exports) {
        super(TabKind.METHODS, tasks, exports);
        this.runData = runData;
        table.sortBy(RowOrder.largestFirst(MethodColumns.SELF_TIME.title()));
    }

    @Override
    public boolean hasData() {
        return runData.methods().isPresent();
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        Report.Methods methods = runData.methods().orElseThrow();
        List<Report.MethodRow> rows = methods.rows();
        return () -> Rows.of(
                        ShownColumn.of(MethodColumns.TABLE, rows::get),
                        rows.size(),
                        "This profile has no methods. Take it again after the program has run.")
                .withNote(Counts.text(rows.size(), "method") + ". " + methods.note());
    }
}
