package org.heapspy.window.tabs;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import javax.swing.JComponent;
import org.heapspy.export.ReportRows;
import org.heapspy.model.Counts;
import org.heapspy.model.Report;
import org.heapspy.session.Session;

/** Calls and times per method. */
public final class MethodsTab implements Tab {
    private static final String SELF = "Self time (ms)";
    private static final List<RankedTable.Column<Report.MethodRow>> COLUMNS = List.of(
            RankedTable.Column.words("Class", Report.MethodRow::owner),
            RankedTable.Column.words("Method", Report.MethodRow::name),
            RankedTable.Column.words("Signature", Report.MethodRow::signature),
            RankedTable.Column.figures("Calls", "%,d", row -> ReportRows.known(row.calls())),
            RankedTable.Column.figures(SELF, "%,.3f", row -> BigDecimal.valueOf(row.selfMicros(), 3)),
            RankedTable.Column.figures("Total time (ms)", "%,.3f", row -> BigDecimal.valueOf(row.totalMicros(), 3)));
    private final Session session;
    private final RankedTable<Report.MethodRow> table;

    public MethodsTab(Session session) {
        this.session = session;
        table = new RankedTable<>(session, "methods", SELF);
    }

    @Override
    public String title() {
        return "Methods";
    }

    @Override
    public boolean hasData() {
        return session.reports().methods() != null;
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
        Report.Methods methods = requireNonNull(session.reports().methods());
        table.show(
                methods.rows().size(),
                Counts.text(methods.rows().size(), "method") + ". " + methods.note(),
                COLUMNS,
                methods::rows);
    }
}
