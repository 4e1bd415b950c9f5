package org.heapspy.analysis.suspects;

import java.util.List;
import org.heapspy.model.Readings;

/**
 * The surviving samples that one line allocated and one holder holds.
 *
 * @param line empty without stacks
 * @param holder empty without paths
 * @param path the fields that a programmer wrote, from the root to the holder
 * @param growthBytes an estimate for the whole recording, or {@link Readings#UNKNOWN}, as is {@code bytesPerSecond}
 */
public record Suspect(
        int process,
        String line,
        String holder,
        List<String> path,
        String mainClass,
        int samples,
        Trend trend,
        long growthBytes,
        long bytesPerSecond) {
    /** When the survivors were allocated. The most suspect comes first. */
    public enum Trend {
        /** Both early and late in the recording, while the heap grew. */
        GROWING,
        /** Until they filled the JVM's sample queue, after which the heap kept growing at the same rate. */
        PROBABLY_GROWING,
        /** Both early and late, but the heap was not seen to grow by a tenth. */
        THROUGHOUT,
        /** Only early in the recording. */
        EARLY,
        /** Only recently, or the older ones have died, as in a bounded cache. */
        REPLACED,
        /** The samples are too few, or may be garbage, or cannot be told from those of other code. */
        UNKNOWN
    }

    public boolean keepsGrowing() {
        return trend == Trend.GROWING || trend == Trend.PROBABLY_GROWING;
    }
}
