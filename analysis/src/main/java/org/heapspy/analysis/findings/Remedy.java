package org.heapspy.analysis.findings;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to change in the JVM's options.
 *
 * @param flags the flags that should fix a finding, or that would supply the data that a rule lacks
 * @param heap how the size in {@code -Xmx} was chosen, or why there is none; null if the heap size is irrelevant
 * @param isSymptom whether the finding is caused by an earlier finding, which should be fixed instead
 */
public record Remedy(List<String> flags, @Nullable HeapSize heap, boolean isSymptom) {
    static final Remedy NONE = new Remedy(List.of(), null, false);
    static final Remedy FIX_THE_CAUSE = new Remedy(List.of(), null, true);

    public enum Basis {
        /** Three times the live set. */
        LIVE_SET,
        /** A multiple of the current maximum. */
        LIMIT,
        /** The current maximum, plus the growth of the young space. */
        YOUNG_SPACE,
        /** Enough of the larger regions for G1 to work with. */
        REGIONS,
        /** All that the machine or the container can spare. */
        MEMORY,
        /** No size is suggested, because the heap already has all the memory that can be spared. */
        NO_ROOM,
        /** No size is suggested, because the source does not give the current maximum. */
        LIMIT_UNKNOWN
    }

    /** A size is 0 where it is not known. */
    public record HeapSize(Basis basis, long bytes, long limitBytes, long liveBytes, long memoryBytes) {}
}
