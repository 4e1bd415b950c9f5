package org.heapspy.wire;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.TileNames;
import org.jspecify.annotations.Nullable;

/** Turns frames into the commands that bring one client up to date: the inverse of {@link FrameAssembler}. */
public final class FrameSplitter {
    private static final int ORIGINAL_CLIENT_MESSAGE_BYTES = 4 << 20;
    private static final int ROOM_FOR_STREAMS = 256 << 10;

    private final Map<Integer, Space> known = new HashMap<>();
    private long elapsedMicros;
    private long compensationMicros;

    public FrameSplitter(Run run) {
        run.spaces().forEach(layout -> known.put(layout.id(), Space.blank(withoutExtension(layout))));
    }

    /**
     * If the tile names would make a message too large for the original client, keeps only those from which the other
     * names can be computed.
     */
    public static SpaceLayout sendable(SpaceLayout space) {
        if (fits(space.tileNames())) {
            return space;
        }
        TileNames starts = TileNames.of(space.tiles(), space.extents());
        return space.withTileNames(fits(starts) ? starts : TileNames.blank(space.tiles()));
    }

    /** Leaves a frame out. Its time is added to the next one that is sent. */
    public void skip(Frame frame) {
        elapsedMicros += frame.safepoint().elapsedMicros();
        compensationMicros += frame.safepoint().compensationMicros();
    }

    /** The layout without the extension's marks, as the original visualiser must receive it. */
    public static SpaceLayout withoutExtension(SpaceLayout space) {
        return space.streams().stream().allMatch(StreamLayout::hasSum)
                ? space
                : space.withStreams(space.streams().stream()
                        .map(stream -> stream.withSum(true))
                        .toList());
    }

    /** {@code extension} is null if the client has not accepted the extension. */
    public void split(Frame frame, Command.@Nullable Extend extension, Consumer<Command> out) {
        InfoTrailer.attach(frame)
                .forEach(space ->
                        split(extension == null ? space.withLayout(withoutExtension(space.layout())) : space, out));
        Optional.ofNullable(frame.objects())
                .filter(objects -> extension != null && extension.wantsObjects())
                .flatMap(HeapSnapshot::listed)
                .ifPresent(heap -> out.accept(new Command.ListedObjects(true, heap)));
        skip(frame);
        out.accept(new Command.EventCounts(ThirtyTwoBits.capped(frame.counts())));
        int[] millis = ThirtyTwoBits.capped(elapsedMicros / 1000, compensationMicros / 1000);
        out.accept(new Command.Event(frame.safepoint().event(), millis[0], millis[1]));
        elapsedMicros %= 1000;
        compensationMicros %= 1000;
    }

    private void split(Space space, Consumer<Command> out) {
        Space before = known.put(space.id(), space);
        if (before == null || !before.layout().equals(space.layout()) || forgets(before, space)) {
            out.accept(new Command.NewSpace(sendable(space.layout())));
            before = Space.blank(space.layout());
        }
        String info = space.info();
        if (info != null && !info.equals(before.info())) {
            out.accept(new Command.SpaceInfo(space.id(), info));
        }
        for (int position = 0; position < space.streams().size(); position++) {
            StreamLayout stream = space.layout().streams().get(position);
            int[] values = space.streams().get(position).values();
            long[] summary = space.streams().get(position).summary();
            if (values != null
                    && !Arrays.equals(values, before.streams().get(position).values())) {
                out.accept(new Command.Values(space.id(), stream.id(), stream.type(), values));
            }
            if (summary != null
                    && !Arrays.equals(summary, before.streams().get(position).summary())) {
                out.accept(new Command.Summary(space.id(), stream.id(), ThirtyTwoBits.capped(summary)));
            }
        }
        if (!Arrays.equals(space.control(), before.control())) {
            out.accept(new Command.ControlBytes(space.id(), space.control()));
        }
    }

    // Replacing the space is the protocol's only way to clear values, a summary or the info.
    private static boolean forgets(Space before, Space now) {
        for (int position = 0; position < now.streams().size(); position++) {
            StreamData old = before.streams().get(position);
            StreamData data = now.streams().get(position);
            if ((old.values() != null && data.values() == null) || (old.summary() != null && data.summary() == null)) {
                return true;
            }
        }
        return before.info() != null && now.info() == null;
    }

    private static boolean fits(TileNames names) {
        return names.packed().length < ORIGINAL_CLIENT_MESSAGE_BYTES - ROOM_FOR_STREAMS;
    }
}
