package org.heapspy.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One space at one safepoint. {@code streams} is in the order of the layout's streams. */
public record Space(
        SpaceLayout layout, @Nullable String info, byte[] control, List<StreamData> streams, Accuracy accuracy) {
    public Space {
        streams = List.copyOf(streams);
    }

    public Space(SpaceLayout layout, @Nullable String info, byte[] control, List<StreamData> streams) {
        this(layout, info, control, streams, Accuracy.EXACT);
    }

    /** The space before anything has been sent for it: every tile used, and no values. */
    public static Space blank(SpaceLayout layout) {
        byte[] control = new byte[layout.tiles()];
        Arrays.fill(control, (byte) ControlBits.USED);
        return new Space(
                layout, null, control, Collections.nCopies(layout.streams().size(), StreamData.ABSENT));
    }

    public int id() {
        return layout.id();
    }

    public int tiles() {
        return layout.tiles();
    }

    /** A tile beyond the end of the control array counts as used. */
    public int controlOf(int tile) {
        return tile < control.length ? control[tile] : ControlBits.USED;
    }

    public boolean isUsed(int tile) {
        return (controlOf(tile) & ControlBits.USED) != 0;
    }

    /** The new layout must have the same numbers of tiles and streams. */
    public Space withLayout(SpaceLayout newLayout) {
        return new Space(newLayout, info, control, streams, accuracy);
    }

    public Space withInfo(@Nullable String newInfo) {
        return new Space(layout, newInfo, control, streams, accuracy);
    }

    public Space withAccuracy(Accuracy newAccuracy) {
        return new Space(layout, info, control, streams, newAccuracy);
    }

    public Space withControl(byte[] newControl) {
        return new Space(layout, info, newControl, streams, accuracy);
    }

    public Space withStreamsAdded(List<StreamLayout> layouts, List<StreamData> data) {
        return new Space(
                layout.withStreams(Stream.concat(layout.streams().stream(), layouts.stream())
                        .toList()),
                info,
                control,
                Stream.concat(streams.stream(), data.stream()).toList(),
                accuracy);
    }

    public Space withStream(int position, StreamData data) {
        StreamData[] changed = streams.toArray(new StreamData[0]);
        changed[position] = data;
        return new Space(layout, info, control, List.of(changed), accuracy);
    }
}
