package org.heapspy.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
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

/** The heap that all benchmarks use: four int streams of random values, of which 5% change at each safepoint. It never repeats. */
final class Load {
    static final int STREAMS = 4;
    static final int VALUES = 1024;
    static final int CHANGE_ONE_IN = 20;

    private final Run run;
    private final int[][] values;
    private final SplittableRandom random = new SplittableRandom(1);
    private Space space;
    private long index;

    Load(int tiles) {
        List<StreamLayout> streams = IntStream.range(0, STREAMS)
                .mapToObj(id -> new StreamLayout(
                        id,
                        DataType.INT,
                        "Stream " + id,
                        0,
                        VALUES - 1,
                        0,
                        0,
                        "",
                        " bytes",
                        Presentation.PLAIN,
                        PaintStyle.ZERO,
                        0,
                        0x3d8bfd,
                        List.of()))
                .toList();
        var layout = new SpaceLayout(0, "Heap", "Load", "Block ", "", "", true, streams, TileNames.blank(tiles));
        run = new Run("gcspy", "Benchmark load", "", List.of("GC start", "GC end"), List.of(layout), Map.of());
        space = Space.blank(layout);
        values = IntStream.range(0, STREAMS)
                .mapToObj(stream -> random.ints(tiles, 0, VALUES).toArray())
                .toArray(int[][]::new);
    }

    Run run() {
        return run;
    }

    Frame next() {
        for (int stream = 0; stream < STREAMS; stream++) {
            int[] changed = values[stream];
            for (int left = changed.length / CHANGE_ONE_IN; left > 0; left--) {
                changed[random.nextInt(changed.length)] = random.nextInt(VALUES);
            }
            space = space.withStream(stream, new StreamData(changed.clone(), new long[] {
                Arrays.stream(changed).asLongStream().sum()
            }));
        }
        var safepoint = new Safepoint(index, (int) (index % 2), index++ * 1000, 1000, 0);
        return new Frame(safepoint, new long[2], List.of(space));
    }
}
