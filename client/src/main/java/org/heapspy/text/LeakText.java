package org.heapspy.text;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.heapspy.analysis.holders.HolderGrowth;
import org.heapspy.analysis.holders.LeakSearch;
import org.heapspy.analysis.holders.Turnover;
import org.heapspy.model.Bytes;

/** The words for a search for leaks in a running JVM. */
public final class LeakText {
    private static final String CAVEAT =
            "A cache that is still filling looks like a leak until it evicts entries. Search for longer to tell them apart.";

    private LeakText() {}

    public static String verdict(LeakSearch.Verdict verdict) {
        return switch (verdict) {
            case LIKELY_LEAK -> "likely leak";
            case POSSIBLE_LEAK -> "possible leak";
            case BACKLOG -> "backlog";
            case SLOWS_DOWN, TURNS_OVER, AWAITS_COLLECTION -> "no leak";
        };
    }

    /** How fast it grows, and what it holds. */
    public static String growth(HolderGrowth.Change change, long millis) {
        String rate = millis <= 0
                ? ""
                : " in " + NumberText.briefDuration(1000 * millis) + ", at "
                        + Bytes.text(1000 * change.growthBytes() / millis) + "/s";
        return HolderText.name(change.holder()) + " grew by " + Bytes.text(change.growthBytes()) + rate + ". "
                + HolderText.contentsNow(
                        change.holder(), change.bytes().get(change.bytes().size() - 1));
    }

    /** Why the verdict is what it is. */
    public static String reason(LeakSearch.Grower grower) {
        String entries = grower.turnover() == Turnover.STAY
                ? ", and its old entries are still there."
                : ". Its entries are too alike to tell whether any are removed.";
        return switch (grower.verdict()) {
            case LIKELY_LEAK -> "It grew steadily from each snapshot to the next" + entries;
            case POSSIBLE_LEAK -> "It never shrank, but grew unevenly" + entries;
            case BACKLOG ->
                "Its consumer is falling behind: entries are added faster than they are removed. Unless that changes, it fills the heap within "
                        + LeakSearch.SOON.toMinutes() + " minutes.";
            case SLOWS_DOWN -> "Its growth slows down, as in a warm-up.";
            case TURNS_OVER ->
                "Its old entries are removed, as in a cache or a queue. If it keeps growing, it is unbounded or its consumer is falling behind.";
            case AWAITS_COLLECTION ->
                "Its new entries are weak references to garbage, which the next collection clears.";
        };
    }

    public static String summary(LeakSearch.Result result) {
        return result.leaks().isEmpty()
                ? "No leak in " + NumberText.briefDuration(1000 * result.spanMillis()) + ". A leak slower than "
                        + Bytes.text(1000 * HolderGrowth.LEAST_BYTES / Math.max(1, result.spanMillis()))
                        + "/s, or tiny relative to the heap, needs a longer search."
                : CAVEAT;
    }

    public static String freezes(List<Duration> freezes) {
        return "The JVM was frozen " + freezes.size() + " times, for " + FreezeText.length(Collections.max(freezes))
                + " at the most.";
    }
}
