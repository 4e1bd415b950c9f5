package org.heapspy.recording;

import org.heapspy.wire.GarbledException;

/** How a part of a frame is stored. Recordings store the ordinals, so the order must not change. */
enum FieldEncoding {
    ABSENT,
    SAME,
    WHOLE,
    PATCHED,
    /** A patch at nearly the same tiles as the last patched stream of its space. */
    PATCHED_ALIKE,
    /** Only in temporary files, and never in a recording. */
    RUNS;

    private static final FieldEncoding[] ALL = values();

    FieldWriter write(FieldWriter out) {
        return out.number(ordinal());
    }

    static FieldEncoding read(FieldReader in) throws GarbledException {
        return ALL[in.count(ALL.length - 1, "as a kind of change")];
    }
}
