package org.heapspy.window.tabs;

import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.model.Counts;
import org.heapspy.model.Report;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Tasks;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.table.Column;
import org.heapspy.window.table.RowOrder;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.Unit;

/** Calls and times per method. */
public final class MethodsTab extends TableTab {
    private static final String SELF_TIME = "Self time";

    private final RunData runData;

    public MethodsTab(RunData runData, Tasks tasks, Exports exports) {
        super(TabKind.METHODS, tasks, exports);
        this.runData = runData;
        table.sortBy(RowOrder.largestFirst(SELF_TIME));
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
                        List.of(
                                Column.words("Class", at -> rows.get(at).owner()),
                                Column.words("Method", at -> rows.get(at).name()),
                                Column.words("Signature", at -> rows.get(at).signature()),
                                Column.numbers(
                                        "Calls", Unit.COUNT, at -> rows.get(at).calls()),
                                Column.numbers(
                                        SELF_TIME,
                                        Unit.DURATION,
                                        at -> rows.get(at).selfMicros()),
                                Column.numbers(
                                        "Total time",
                                        Unit.DURATION,
                                        at -> rows.get(at).totalMicros())),
                        () -> IntStream.range(0, rows.size()),
                        "This profile has no methods. Take it again after the program has run.")
                .noting(Counts.text(rows.size(), "method") + ". " + methods.note());
    }
}
