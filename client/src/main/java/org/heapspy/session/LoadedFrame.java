package org.heapspy.session;

import org.heapspy.model.Frame;
import org.jspecify.annotations.Nullable;

/** A frame with its place in the timeline and, if it is still kept, the frame before it. */
public record LoadedFrame(
        int position, Frame frame, @Nullable Frame previous) {
    /** Frames are compared by identity, since that is asked at every tick and they may be large. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
        return other instanceof LoadedFrame loaded
                && position == loaded.position
                && frame == loaded.frame
                && previous == loaded.previous;
    }

    @Override
    public int hashCode() {
        return position;
    }
}
