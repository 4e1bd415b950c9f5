package org.heapspy.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.heapspy.model.Space;
import org.heapspy.paint.Pixels;
import org.heapspy.paint.Theme;
import org.heapspy.paint.TileGrid;
import org.heapspy.paint.TileRaster;
import org.heapspy.paint.TileShading;
import org.heapspy.paint.ViewOptions;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Painting a million tiles into 1920x1080, against a bare table lookup of the same values. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgs = "-Xmx2g")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
public class PaintBenchmark {
    private static final int TILES = 1_000_000;

    private final Load load = new Load(TILES);
    private final Space space = load.next().spaces().get(0);
    private final ViewOptions choices = ViewOptions.opening(load.run(), Theme.DARK);
    private final int[] values = requireNonNull(space.streams().get(0).values());
    private final int[] table = new SplittableRandom(3).ints(Load.VALUES).toArray();
    private final int[] looked = new int[TILES];
    private final Pixels screen = new Pixels(1920, 1080);
    private final Pixels small = new Pixels(960, 400);

    @Benchmark
    public int[] bareLookup() {
        for (int tile = 0; tile < values.length; tile++) {
            looked[tile] = table[values[tile]];
        }
        return looked;
    }

    @Benchmark
    public Pixels paint() {
        return paintInto(screen);
    }

    /** With fewer pixels than tiles. */
    @Benchmark
    public Pixels paintCombined() {
        return paintInto(small);
    }

    private Pixels paintInto(Pixels pixels) {
        TileRaster.paint(
                pixels,
                new TileShading(space, choices, null),
                TileGrid.fitting(TILES, pixels.width(), pixels.height(), 56),
                0,
                new BitSet());
        return pixels;
    }
}
