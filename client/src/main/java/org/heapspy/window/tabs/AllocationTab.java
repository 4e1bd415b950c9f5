package org.heapspy.window.tabs;

import java.util.List;
import java.util.stream.IntStream;
import org.heapspy.model.Report;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Tasks;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.table.Column;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.Unit;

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
        return () -> Rows.of(
                        List.of(
                                Column.words(
                                        "Kind",
                                        at -> sites.get(at).humongous() ? "humongous, as seen" : "all, estimate"),
                                Column.numbers(
                                        "Size", Unit.BYTES, at -> sites.get(at).bytes()),
                                Column.words("Class", at -> sites.get(at).className()),
                                Column.words("Stack, innermost first", at -> stackOf(sites.get(at)))),
                        () -> IntStream.range(0, sites.size()),
                        "This recording has no allocation events.")
                .noting(
                        "The JVM samples allocations, so sizes are estimates. Those of humongous objects are sums of the ones that it saw."
                                + (sites.stream().anyMatch(AllocationTab::isTheRest)
                                        ? " Stacks past the 200 largest, or first seen after 50,000 others, are added up in one row."
                                        : ""));
    }

    private static String stackOf(Report.AllocationSite site) {
        return isTheRest(site) ? "all other stacks" : String.join(" ‹ ", site.stack());
    }

    private static boolean isTheRest(Report.AllocationSite site) {
        return site.className().isEmpty() && site.stack().isEmpty();
    }
}
