package org.heapspy.wire;

import java.util.List;
import org.heapspy.model.DataType;
import org.heapspy.model.EventFilter;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.TileValues;
import org.jspecify.annotations.Nullable;

/** Every command that the client or the server can send after the handshake. */
public sealed interface Command {

    /** The commands with no body. The order is that of their tags, from 1. */
    enum Signal implements Command {
        PAUSE_REQUEST,
        PAUSED,
        RESUME,
        PLAY_ONE,
        SHUTDOWN_REQUEST,
        SHUTDOWN
    }

    record Values(int space, int stream, DataType type, TileValues tiles) implements Command {
        public Values(int space, int stream, DataType type, int[] values) {
            this(space, stream, type, TileValues.of(values));
        }
    }

    /** Completes the frame that the preceding commands described. */
    record Event(int event, int elapsedMs, int compensationMs) implements Command {}

    record ControlBytes(int space, byte[] control) implements Command {}

    record Filters(List<EventFilter> filters) implements Command {}

    record EventCounts(int[] counts) implements Command {}

    record Summary(int space, int stream, int[] summary) implements Command {}

    record SpaceInfo(int space, String info) implements Command {}

    /** Replaces the space with the same id. */
    record NewSpace(SpaceLayout layout) implements Command {}

    /**
     * Accepts the server's offer of the {@link Extension}, optionally with a pause request. It is sent again to turn
     * object lists on or off.
     */
    record Extend(boolean wantsObjects, boolean pauses) implements Command {}

    /** One message of a safepoint's object list. The last message carries the heap, unless that exceeds a limit. */
    record ListedObjects(boolean isLast, @Nullable RuntimeHeap heap) implements Command {}

    /** An assertion has failed at the safepoint that follows. {@code address} may be 0. */
    record Fault(String message, long address) implements Command {}
}
