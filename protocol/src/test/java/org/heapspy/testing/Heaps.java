package org.heapspy.testing;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.heapspy.model.DataType;
import org.heapspy.model.Frame;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.TileNames;

/** Small heaps for tests. */
public final class Heaps {
    private Heaps() {}

    public static StreamLayout usedStream(int max) {
        return new StreamLayout(
                0,
                DataType.INT,
                "Used",
                0,
                max,
                0,
                0,
                "Used: ",
                " bytes",
                Presentation.PERCENT,
                PaintStyle.ZERO,
                0,
                0x3080ff,
                List.of());
    }

    public static SpaceLayout layout(int tiles, StreamLayout... streams) {
        return new SpaceLayout(
                0, "Heap", "Test", "Block ", "", "NOT USED", true, List.of(streams), TileNames.blank(tiles));
    }

    /** Two events, and one space with a Used stream from 0 to 1000. */
    public static Run run(int tiles) {
        return new Run(
                "test",
                "Test VM",
                "",
                List.of("GC start", "GC end"),
                List.of(layout(tiles, usedStream(1000))),
                Map.of());
    }

    /** The events alternate, 10 ms apart. */
    public static Frame frame(Run run, long index, int... values) {
        long[] summary = {Arrays.stream(values).asLongStream().sum(), values.length * 1000L};
        Space space = Space.blank(run.spaces().get(0)).withStream(0, new StreamData(values, summary));
        var safepoint = new Safepoint(index, (int) (index % 2), (index + 1) * 10_000, 10_000, 0);
        return new Frame(safepoint, new long[] {index / 2 + 1, (index + 1) / 2}, List.of(space));
    }

    /** All that a frame holds, for comparing. */
    public static String text(Frame frame) {
        var text = new StringBuilder().append(frame.safepoint()).append(Arrays.toString(frame.counts()));
        for (Space space : frame.spaces()) {
            SpaceLayout layout = space.layout();
            text.append(List.of(
                    layout.id(),
                    layout.name(),
                    layout.blockInfo(),
                    layout.streams(),
                    layout.tiles(),
                    layout.tileNames().hashCode()));
            text.append(space.info()).append(Arrays.toString(space.control()));
            space.streams()
                    .forEach(data ->
                            text.append(Arrays.toString(data.values())).append(Arrays.toString(data.summary())));
        }
        return text.toString();
    }
}
