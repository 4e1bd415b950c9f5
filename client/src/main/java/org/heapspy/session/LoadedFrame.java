package org.heapspy.session;

import org.heapspy.model.Frame;
import org.jspecify.annotations.Nullable;

/** A frame with its place in the timeline and, if it is still kept, the frame before it. */
public record LoadedFrame(
        int position, Frame frame, @Nullable Frame previous) {}
