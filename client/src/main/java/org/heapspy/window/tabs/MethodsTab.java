package org.heapspy.window.tabs;

import java.math.BigDecimal;
import java.util.List;
import javax.swing.JComponent;
import org.heapspy.export.ReportRows;
import org.heapspy.model.Counts;
import org.heapspy.model.Report;
import org.heapspy.observe.Update;
import org.heapspy.session.RunData;
import org.heapspy.session.Tasks;
import org.heapspy.window.kit.Exports;

/** Calls and times per method. */
public final class MethodsTab implements Tab {
    private static final RankedTable.Column<Report.MethodRow> SELF =
            RankedTable.Column.figures("Self time (ms)", "%,.3f", row -> BigDecimal.valueOf(row.selfMicros(), 3));
    private static final List<RankedTable.Column<Report.MethodRow>> COLUMNS = List.of(
            RankedTable.Column.words("Class", Report.MethodRow::owner),
            RankedTable.Column.words("Method", Report.MethodRow::name),
            RankedTable.Column.words("Signature", Report.MethodRow::signature),
            RankedTable.Column.figures("Calls", "%,d", row -> ReportRows.known(row.calls())),
            SELF,
            RankedTable.Column.figures("Total time (ms)", "%,.3f", row -> BigDecimal.valueOf(row.totalMicros(), 3)));
    private final RunData runData;
    private final RankedTable<Report.MethodRow> table;
    private final Update update = new Update(this::showMethods);

    public MethodsTab(RunData runData, Tasks tasks, Exports exports) {
        this.runData = runData;
        table = new RankedTable<>(tasks, exports, "methods", SELF);
    }

    @Override
    public String title() {
        return "Methods";
    }

    @Override
    public boolean hasData() {
        return runData.methods().isPresent();
    }

    @Override
    public JComponent content() {
        return table.content;
    }

    @Override
    public List<JComponent> controls() {
        return table.controls();
    }

    @Override
    public void refresh() {
        update.refresh();
        table.refresh();
    }

    private void showMethods() {
        Report.Methods methods = runData.methods().orElseThrow();
        table.show(Counts.text(methods.rows().size(), "method") + ". " + methods.note(), COLUMNS, methods::rows);
    }
}
