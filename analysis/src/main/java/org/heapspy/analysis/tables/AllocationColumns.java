package org.heapspy.analysis.tables;

import java.util.List;
import org.heapspy.model.Report;
import org.heapspy.model.Report.AllocationSite;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;

/** The table of the stacks that allocate most. The row that adds up all the others has no class and no stack. */
public final class AllocationColumns {
    public static final Column<AllocationSite, String> CLASS =
            Column.textUnlessEmpty("class", "Class", AllocationSite::className);
    public static final Column<AllocationSite, Long> BYTES =
            Column.number("bytes", "Size", Type.BYTES, AllocationSite::bytes);
    public static final Column<AllocationSite, Boolean> HUMONGOUS =
            Column.of("humongous", "Kind", Type.FLAG, AllocationSite::humongous);
    public static final Column<AllocationSite, List<String>> STACK =
            Column.listUnlessEmpty("stack", "Stack, innermost first", Type.TEXT, AllocationSite::stack);

    public static final Table<AllocationSite> TABLE = new Table<>(List.of(CLASS, BYTES, HUMONGOUS, STACK));

    private AllocationColumns() {}

    public static RowSource<AllocationSite> rows() {
        return RowSource.ofReports(
                TABLE, Report.Allocations.class, (all, rows) -> all.sites().forEach(rows));
    }
}
