package org.heapspy.text;

import java.util.stream.Collectors;
import org.heapspy.model.Report;

/** The words for an allocation site. */
public final class AllocationText {
    private static final int INNERMOST = 8;

    private AllocationText() {}

    public static String stackOf(Report.AllocationSite site) {
        if (site.stack().isEmpty()) {
            return site.isTheRest() ? "all other stacks" : "an unknown stack";
        }
        return site.stack().stream()
                .limit(INNERMOST)
                .collect(Collectors.joining(" ‹ ", "", site.stack().size() > INNERMOST ? " ‹ …" : ""));
    }

    /** A frame without its package. */
    public static String brief(String frame) {
        return Printable.line(frame.substring(frame.lastIndexOf('.', frame.lastIndexOf('.') - 1) + 1));
    }

    public static String of(Report.AllocationSite site) {
        return site.isTheRest() ? stackOf(site) : site.className() + " in " + stackOf(site);
    }
}
