package org.heapspy.sim;

import java.util.Locale;
import org.heapspy.model.Narration;
import org.heapspy.model.Score;

/** A narration as the text of the first space's info, which any GCspy client can show. */
final class NarrationText {
    private NarrationText() {}

    static String format(Narration narration, long timeMicros) {
        Score score = narration.score();
        return String.format(
                Locale.ROOT,
                """
            %s

            Allocated: %d bytes
            Collections: %d
            Traced: %d bytes
            Moved: %d bytes
            Longest pause: %d units of work
            Latest pause: %d units of work
            Peak footprint: %d bytes
            Time: %d microseconds
            """,
                narration.caption(),
                score.allocatedBytes(),
                score.collections(),
                score.tracedBytes(),
                score.movedBytes(),
                score.longestPause(),
                score.latestPause(),
                score.peakBytes(),
                timeMicros);
    }
}
