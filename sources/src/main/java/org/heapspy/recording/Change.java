package org.heapspy.recording;

import org.heapspy.wire.GarbledException;

/** How a part of a frame is stored. The order is the format's. */
enum Change {
    ABSENT,
    SAME,
    WHOLE,
    PATCHED;

    private static final Change[] ALL = values();

    Packer write(Packer out) {
        return out.number(ordinal());
    }

    static Change read(Unpacker in) throws GarbledException {
        return ALL[in.count(ALL.length - 1, "as a kind of change")];
    }
}
