package org.heapspy.text;

import org.heapspy.analysis.PauseStatistics;
import org.heapspy.model.Counts;

/** Pause statistics on one line. */
public final class PauseText {
    private PauseText() {}

    public static String of(PauseStatistics pauses) {
        if (pauses.count() == 0) {
            return pauses.known() ? "no pauses" : "pauses unknown: the source does not give them";
        }
        return String.join(
                " · ",
                Counts.text(pauses.count(), "pause"),
                "median " + NumberText.duration(pauses.median()),
                "95% " + NumberText.duration(pauses.p95()),
                "99% " + NumberText.duration(pauses.p99()),
                "longest " + NumberText.duration(pauses.longest()),
                "total " + NumberText.duration(pauses.total()));
    }
}
