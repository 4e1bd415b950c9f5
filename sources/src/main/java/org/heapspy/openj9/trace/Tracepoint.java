package org.heapspy.openj9.trace;

import java.nio.ByteBuffer;
import org.heapspy.model.Readings;

/**
 * One entry of a trace, or a gap in it.
 *
 * @param arguments in the trace's byte order
 * @param lostBuffers more than 0 for a gap, which has no id
 */
record Tracepoint(
        long ticks,
        long thread,
        String threadName,
        String component,
        int number,
        ByteBuffer arguments,
        long lostBuffers,
        int depth) {
    Tracepoint atDepth(int nested) {
        return new Tracepoint(ticks, thread, threadName, component, number, arguments, lostBuffers, nested);
    }

    String id() {
        return component + "." + number;
    }

    /**
     * One of the first arguments, which must all be {@code width} bytes wide. {@link Readings#UNKNOWN} if it is
     * missing.
     */
    long argument(int position, int width) {
        if (arguments.limit() < (position + 1) * width) {
            return Readings.UNKNOWN;
        }
        return width == Long.BYTES
                ? arguments.getLong(position * width)
                : Integer.toUnsignedLong(arguments.getInt(position * width));
    }

    /** An independent view of the arguments, positioned at the first. */
    ByteBuffer reader() {
        return arguments.duplicate().order(arguments.order());
    }
}
