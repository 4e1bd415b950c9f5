package org.heapspy.window.tabs;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.heapspy.analysis.tables.AllocationColumns;
import org.heapspy.model.Report;
import org.heapspy.model.RunTraits;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.RunData;
import org.heapspy.session.Tasks;
import org.heapspy.text.AllocationText;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;
import org.jspecify.annotations.Nullable;

/** The stacks that allocate most, and the stacks that allocate humongous objects. */
public final class AllocationTab extends TableTab {
    private static final int IDS_PER_SITE = 1024;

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
        // A profiler's stacks cover the same objects as its classes, so the note on the classes applies here too.
        boolean isSnapshot = runData.run().traits().origin() == RunTraits.Origin.SNAPSHOT;
        String accuracy = isSnapshot
                ? runData.classes().stream()
                        .map(Report.Classes::note)
                        .findFirst()
                        .orElse("")
                : "The JVM samples allocations, so sizes are estimates. For humongous objects, they are the sums of the allocations that were recorded.";
        String all = isSnapshot ? "tracked" : "all, estimate";
        IntFunction<Report.@Nullable AllocationSite> site = id -> id < 0 ? null : sites.get(id);
        // A site's id is its index. Its stack frames are child rows with negative ids, IDS_PER_SITE for each site.
        Rows.Children frames = id -> id < 0
                ? IntStream.empty()
                : IntStream.range(
                                0, Math.min(IDS_PER_SITE, sites.get(id).stack().size()))
                        .map(depth -> ~(id * IDS_PER_SITE + depth));
        return () -> Rows.of(
                        List.of(
                                ShownColumn.words(
                                        AllocationColumns.STACK.title(),
                                        id -> id < 0
                                                ? Printable.line(sites.get(~id / IDS_PER_SITE)
                                                        .stack()
                                                        .get(~id % IDS_PER_SITE))
                                                : AllocationText.stackOf(sites.get(id))),
                                ShownColumn.of(AllocationColumns.CLASS, site),
                                ShownColumn.of(AllocationColumns.BYTES, site),
                                ShownColumn.words(
                                        AllocationColumns.HUMONGOUS,
                                        site,
                                        humongous -> humongous ? "humongous, as seen" : all)),
                        sites.size(),
                        "This recording has no allocation events.")
                .withChildren(frames)
                .withNote(accuracy
                        + (sites.stream().anyMatch(Report.AllocationSite::isTheRest)
                                ? " Stacks past the 1,000 largest, or first seen after 50,000 others, are added up in one row."
                                : ""));
    }
}
