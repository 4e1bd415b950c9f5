package org.heapspy.model;

/** How far one picture of a space can be trusted. The order is the recording format's. */
public enum Accuracy {
    EXACT,
    /** Only totals are known. */
    PROPORTIONAL,
    /** The source gave no picture at this safepoint, so the previous one is repeated. */
    STALE,
    PROPORTIONAL_AND_STALE,
    /** Reconstructed from a log of changes, which misses some growth. */
    FOLLOWED,
    /** Sampled shortly before or after the safepoint. */
    SAMPLED,
    /** Each tile's type is known, but not how full it is. */
    TYPES_ONLY;

    public boolean isProportional() {
        return this == PROPORTIONAL || this == PROPORTIONAL_AND_STALE;
    }

    public Accuracy stale() {
        return isProportional() ? PROPORTIONAL_AND_STALE : STALE;
    }
}
