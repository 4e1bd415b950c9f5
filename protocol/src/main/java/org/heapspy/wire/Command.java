package org.heapspy.wire;

import java.util.List;
import org.heapspy.model.DataType;
import org.heapspy.model.EventFilter;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.TileValues;
import org.jspecify.annotations.Nullable;

/** Everything that either end can say after the opening. */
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

    /** Commits the picture. */
    record Event(int event, int elapsedMs, int compensationMs) implements Command {}

    record ControlBytes(int space, byte[] control) implements Command {}

    record Filters(List<EventFilter> filters) implements Command {}

    record EventCounts(int[] counts) implements Command {}

    record Summary(int space, int stream, int[] summary) implements Command {}

    record SpaceInfo(int space, String info) implements Command {}

    /** Replaces the space with the same id. */
    record NewSpace(SpaceLayout layout) implements Command {}

    /** Takes up the server's offer of the {@link Extension}, perhaps with a pause request. It is sent again to ask for objects, or for none. */
    record Extend(boolean wantsObjects, boolean pauses) implements Command {}

    /** One message of a safepoint's objects. The last has the heap, unless that is past a limit. */
    record ListedObjects(boolean isLast, @Nullable RuntimeHeap heap) implements Command {}

    /** An assertion has failed at the safepoint that follows. {@code address} may be 0. */
    record Fault(String message, long address) implements Command {}
}
