package org.heapspy.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ChangedTilesTest {
    private final ChangedTiles changes = new ChangedTiles();

    @Property(seed = "9", tries = 200)
    void aPatchHoldsExactlyTheTilesThatDiffer(
            @ForAll @IntRange(min = 1, max = 3 * ChangedTiles.BLOCK) int tiles,
            @ForAll @IntRange(min = 1, max = 300) int oneIn,
            @ForAll long seed) {
        var random = new Random(seed);
        int[] before = random.ints(tiles).toArray();
        int[] now = Arrays.stream(before)
                .map(value -> random.nextInt(oneIn) == 0 ? value ^ (1 << random.nextInt(Integer.SIZE)) : value)
                .toArray();
        int[] differing = IntStream.range(0, tiles)
                .filter(tile -> before[tile] != now[tile])
                .toArray();

        TileValues.Patch patch = changes.between(before, now, differing.length).orElseThrow();

        assertThat(patch.tiles()).isEqualTo(differing);
        assertThat(patch.values())
                .isEqualTo(Arrays.stream(differing).map(tile -> now[tile]).toArray());
        assertThat(changes.between(before, now, differing.length - 1)).isEmpty();
    }

    @Property(seed = "11", tries = 100)
    void aPatchIsExactHoweverFarItFollowsTheOneBefore(
            @ForAll @IntRange(min = 1, max = 5000) int strayOneIn, @ForAll long seed) {
        var random = new Random(seed);
        int tiles = 9 * ChangedTiles.BLOCK + 7;
        var usual = new BitSet();
        random.ints(900, 0, tiles).forEach(usual::set);
        for (int stream = 0; stream < 3; stream++) {
            int[] before = random.ints(tiles).toArray();
            int[] differing = IntStream.range(0, tiles)
                    .filter(tile -> usual.get(tile) != (random.nextInt(strayOneIn) == 0))
                    .toArray();
            int[] now = before.clone();
            IntStream.of(differing).forEach(tile -> now[tile]++);

            TileValues.Patch patch = changes.between(before, now, tiles).orElseThrow();

            assertThat(patch.tiles()).isEqualTo(differing);
            assertThat(patch.values())
                    .isEqualTo(IntStream.of(differing).map(tile -> now[tile]).toArray());
        }
    }

    @Property(seed = "10", tries = 50)
    void oneValueOfAChainOfPatchesIsThatOfItsArray(@ForAll @IntRange(max = 8) int patches, @ForAll long seed) {
        var random = new Random(seed);
        int[] expected = random.ints(50).toArray();
        TileValues values = TileValues.of(expected.clone());
        for (int left = patches; left > 0; left--) {
            int[] before = expected.clone();
            random.ints(10, 0, expected.length).forEach(tile -> expected[tile]++);
            values = values.patched(
                    changes.between(before, expected, expected.length).orElseThrow(), null);
        }

        assertThat(IntStream.range(0, expected.length).map(values::at).toArray())
                .isEqualTo(expected);
    }
}
