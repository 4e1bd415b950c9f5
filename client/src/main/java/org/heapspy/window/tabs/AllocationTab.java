package org.heapspy.window.tabs;

import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.analysis.tables.AllocationColumns;
import org.heapspy.model.Report;
import org.heapspy.model.RunTraits;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Tasks;
import org.heapspy.text.AllocationText;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;

/** The stacks that allocate most, and those of humongous objects. */
public final class AllocationTab extends TableTab {
    private final RunData runData;

    public AllocationTab(RunData runData, Tasks tasks, Exports exports) {
        super(TabKind.ALLOCATION, tasks, exports);
        this.runData = runData;
    }

    @Override
    public boolean hasData() {
        return !runData.allocationSites().isEmpty();
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        List<Report.AllocationSite> sites = runData.allocationSites();
        // A profiler's snapshot counts by stack the same objects as by class.
        boolean isSnapshot = runData.run().traits().origin() == RunTraits.Origin.SNAPSHOT;
        String accuracy = isSnapshot
                ? runData.classes().stream()
                        .map(Report.Classes::note)
                        .findFirst()
                        .orElse("")
                : "The JVM samples allocations, so sizes are estimates. Those of humongous objects are sums of the ones that it saw.";
        String all = isSnapshot ? "tracked" : "all, estimate";
        return () -> Rows.of(
                        List.of(
                                ShownColumn.words(
                                        AllocationColumns.HUMONGOUS,
                                        sites::get,
                                        humongous -> humongous ? "humongous, as seen" : all),
                                ShownColumn.of(AllocationColumns.BYTES, sites::get),
                                ShownColumn.of(AllocationColumns.CLASS, sites::get),
                                ShownColumn.words(
                                        AllocationColumns.STACK.title(), at -> AllocationText.stackOf(sites.get(at)))),
                        () -> IntStream.range(0, sites.size()),
                        "This recording has no allocation events.")
                .noting(accuracy
                        + (sites.stream().anyMatch(Report.AllocationSite::isTheRest)
                                ? " Stacks past the 200 largest, or first seen after 50,000 others, are added up in one row."
                                : ""));
    }
}
