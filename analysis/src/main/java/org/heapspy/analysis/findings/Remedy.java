package org.heapspy.analysis.findings;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to change in the JVM's options.
 *
 * @param flags those that should cure a finding, or that would give what a rule lacks
 * @param heap how the size in {@code -Xmx} was reached, or why there is none; null if the heap's size is not the matter
 * @param isSymptom whether the cure is that of a finding above, for which more heap would only put off the end
 */
public record Remedy(List<String> flags, @Nullable HeapSize heap, boolean isSymptom) {
    static final Remedy NONE = new Remedy(List.of(), null, false);
    static final Remedy FIX_THE_CAUSE = new Remedy(List.of(), null, true);

    public enum Basis {
        /** Three times the live set. */
        LIVE_SET,
        /** A multiple of the present limit. */
        LIMIT,
        /** The present limit, and what the young space gains. */
        YOUNG_SPACE,
        /** Enough of the larger regions for G1 to work with. */
        REGIONS,
        /** All that the machine or the container can spare. */
        MEMORY,
        /** No figure: the heap already has all that can be spared. */
        NO_ROOM,
        /** No figure: the source does not give the present limit. */
        LIMIT_UNKNOWN
    }

    /** A size is 0 where it is not known. */
    public record HeapSize(Basis basis, long bytes, long limitBytes, long liveBytes, long memoryBytes) {}
}
