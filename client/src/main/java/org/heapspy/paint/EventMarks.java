package org.heapspy.paint;

import org.heapspy.model.Limits;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.Span;

/** Which event to mark where several safepoints share a pixel: the one that is rarest in the range. */
public final class EventMarks {
    private EventMarks() {}

    /** An event for each of {@code pixels} equal parts of the range, or {@link ViewOptions#NONE} where none is known yet. */
    public static int[] along(FrameIndex frameIndex, Span range, int pixels) {
        FrameIndex known = frameIndex.limitedTo(range);
        int[] frequency = new int[Limits.EVENTS];
        known.positions().forEach(position -> frequency[known.event(position)]++);
        int[] events = new int[Math.max(0, pixels)];
        for (int pixel = 0; pixel < pixels; pixel++) {
            Span part = part(range, pixel, pixels);
            int rarest = ViewOptions.NONE;
            for (int position = part.from(); position < part.to(); position++) {
                if (known.has(position)
                        && (rarest == ViewOptions.NONE || frequency[known.event(position)] < frequency[rarest])) {
                    rarest = known.event(position);
                }
            }
            events[pixel] = rarest;
        }
        return events;
    }

    /** The positions that fall in one of a range's equal parts: always at least one. */
    public static Span part(Span range, int part, int parts) {
        int from = range.from() + (int) ((long) range.size() * part / parts);
        return new Span(from, Math.max(from + 1, range.from() + (int) (range.size() * (part + 1L) / parts)));
    }
}
