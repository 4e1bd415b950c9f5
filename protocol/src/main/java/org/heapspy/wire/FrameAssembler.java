package org.heapspy.wire;

import java.io.EOFException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.heapspy.derive.ObjectTiles;
import org.heapspy.model.Defect;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/**
 * Assembles a server's commands into frames. A frame shares any data that was not sent again with the previous frame.
 */
public final class FrameAssembler {
    private final int events;
    private final Map<Integer, Space> spaces = new TreeMap<>();
    private final Set<Integer> infoSinceEvent = new HashSet<>();
    private long[] counts;
    private @Nullable RuntimeHeap objects;
    private boolean passedLimit;
    private long frames;
    private long timeMicros;
    private boolean uncommitted;

    public FrameAssembler(Run run) {
        events = run.events().size();
        counts = new long[events];
        run.spaces().forEach(layout -> spaces.put(layout.id(), Space.blank(layout)));
    }

    /** Returns the frame that this command commits, if it is an event. */
    public @Nullable Frame apply(Command command) throws GarbledException {
        if (command instanceof Command.Event event) {
            return commit(event);
        } else if (command instanceof Command.Values values) {
            update(values.space(), values.stream(), old -> new StreamData(values.tiles(), old.summary()));
        } else if (command instanceof Command.Summary summary) {
            update(summary.space(), summary.stream(), old -> new StreamData(old.tiles(), widen(summary.summary())));
        } else if (command instanceof Command.ControlBytes control) {
            replaceControl(space(control.space()), control.control());
        } else if (command instanceof Command.SpaceInfo info) {
            spaces.put(info.space(), space(info.space()).withInfo(info.info()));
            infoSinceEvent.add(info.space());
        } else if (command instanceof Command.NewSpace resize) {
            replaceSpace(resize.layout());
            // The stock server resizes straight after an event, so this does not begin a safepoint.
            return null;
        } else if (command instanceof Command.EventCounts sent) {
            counts = widen(sent.counts());
        } else if (command instanceof Command.ListedObjects listed) {
            objects = listed.heap();
        } else {
            return null;
        }
        uncommitted = true;
        return null;
    }

    /** What a command must report to the sink besides a frame: a failed assertion or a warning. */
    public Optional<Consumer<Sink>> noticeOf(Command command) {
        long safepoint = frames;
        if (command instanceof Command.Fault fault) {
            return Optional.of(
                    sink -> sink.report(new Defect.FailedAssertion(safepoint, fault.message(), fault.address())));
        } else if (command instanceof Command.ListedObjects listed
                && listed.isLast()
                && listed.heap() == null
                && !passedLimit) {
            passedLimit = true;
            return Optional.of(sink ->
                    sink.warning(Warning.of(Warning.Kind.OBJECTS_PAST_LIMIT).counting(safepoint)));
        }
        return Optional.empty();
    }

    /** Whether data has arrived that no event has committed. */
    public boolean midSafepoint() {
        return uncommitted;
    }

    /** Call at the end of a file. Throws if the file ends in the middle of a safepoint. */
    public void requireBetweenSafepoints() throws EOFException {
        if (uncommitted) {
            throw new EOFException();
        }
    }

    private Frame commit(Command.Event event) throws GarbledException {
        if (event.event() >= events) {
            throw new GarbledException("event " + event.event() + ", which was never described");
        }
        long elapsed = event.elapsedMs() * 1000L;

        infoSinceEvent.clear();
        uncommitted = false;
        var safepoint = new Safepoint(
                frames++, event.event(), timeMicros + Math.max(0, elapsed), elapsed, event.compensationMs() * 1000L);
        Frame frame = InfoTrailer.detach(new Frame(safepoint, counts, List.copyOf(spaces.values())), timeMicros);
        timeMicros = frame.safepoint().timeMicros();
        RuntimeHeap listed = objects;
        objects = null;
        return listed == null
                ? frame
                : frame.withSpaces(ObjectTiles.filled(frame.spaces(), listed))
                        .withObjects(listed.within(frame.layouts()));
    }

    private void replaceControl(Space space, byte[] control) {
        if (!Arrays.equals(space.control(), control)) {
            spaces.put(space.id(), space.withControl(control));
        }
    }

    private void replaceSpace(SpaceLayout layout) throws GarbledException {
        // MMTk sends the info of the resized space just before the space itself.
        String info = infoSinceEvent.contains(layout.id()) ? space(layout.id()).info() : null;
        spaces.put(layout.id(), Space.blank(layout).withInfo(info));
    }

    private void update(int spaceId, int streamId, UnaryOperator<StreamData> change) throws GarbledException {
        Space space = space(spaceId);
        int position = space.layout().positionOf(streamId);
        if (position < 0) {
            throw new GarbledException(
                    "data for stream " + streamId + " of space " + spaceId + ", which was never described");
        }
        spaces.put(
                spaceId, space.withStream(position, change.apply(space.streams().get(position))));
    }

    private Space space(int id) throws GarbledException {
        Space space = spaces.get(id);
        if (space == null) {
            throw new GarbledException("data for space " + id + ", which was never described");
        }
        return space;
    }

    private static long[] widen(int[] values) {
        return Arrays.stream(values).asLongStream().toArray();
    }
}
