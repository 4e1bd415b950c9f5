package org.heapspy.text;

import org.heapspy.model.Report;

/** The words for a place that allocates. */
public final class AllocationText {
    private AllocationText() {}

    public static String stackOf(Report.AllocationSite site) {
        return site.isTheRest() ? "all other stacks" : String.join(" ‹ ", site.stack());
    }

    public static String of(Report.AllocationSite site) {
        return site.isTheRest() ? stackOf(site) : site.className() + " in " + stackOf(site);
    }
}
