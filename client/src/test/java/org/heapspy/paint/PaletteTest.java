package org.heapspy.paint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.heapspy.paint.Meaning.BLACK;
import static org.heapspy.paint.Meaning.COLLECTION_SET;
import static org.heapspy.paint.Meaning.FLOATING_GARBAGE;
import static org.heapspy.paint.Meaning.FORWARDED;
import static org.heapspy.paint.Meaning.FREE;
import static org.heapspy.paint.Meaning.FULL;
import static org.heapspy.paint.Meaning.GARBAGE;
import static org.heapspy.paint.Meaning.GREW;
import static org.heapspy.paint.Meaning.GREY;
import static org.heapspy.paint.Meaning.HUMONGOUS;
import static org.heapspy.paint.Meaning.MIXED;
import static org.heapspy.paint.Meaning.OLD;
import static org.heapspy.paint.Meaning.PINNED;
import static org.heapspy.paint.Meaning.SHRANK;
import static org.heapspy.paint.Meaning.SURVIVOR;
import static org.heapspy.paint.Meaning.TROUBLE;
import static org.heapspy.paint.Meaning.USED;
import static org.heapspy.paint.Meaning.WHITE;
import static org.heapspy.paint.Meaning.YOUNG;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.compose.Layouts;
import org.heapspy.model.RunTraits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PaletteTest {
    /** In CIELAB, about 2 can just be seen. Tiles are small, and need much more. */
    private static final double LEAST_DISTANCE = 13;

    /** Normal sight, then Machado, Oliveira and Fernandes's protanopia, deuteranopia and tritanopia, on linear RGB. */
    private static final List<double[]> SIGHTS = List.of(
            new double[] {1, 0, 0, 0, 1, 0, 0, 0, 1},
            new double[] {0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998},
            new double[] {0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881},
            new double[] {1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.303900});

    private static final List<Meaning> LIVE = List.of(USED, YOUNG, SURVIVOR, OLD, HUMONGOUS);

    @ParameterizedTest
    @EnumSource
    void kindsThatShareAPictureDifferForEverySight(Theme theme) {
        List<List<Meaning>> pictures = new ArrayList<>(List.of(
                List.of(FREE, YOUNG, SURVIVOR, OLD, HUMONGOUS, PINNED, TROUBLE),
                List.of(FREE, USED, HUMONGOUS, COLLECTION_SET, PINNED, GARBAGE),
                List.of(YOUNG, MIXED, OLD, FULL, TROUBLE),
                List.of(WHITE, GREY, BLACK, Meaning.FREE_BESIDE_MARKS),
                List.of(GREW, SHRANK)));
        LIVE.forEach(
                live -> pictures.add(List.of(live, FREE, GARBAGE, FORWARDED, FLOATING_GARBAGE, GREY, BLACK, TROUBLE)));

        pictures.forEach(kinds -> assertThat(
                        leastDistance(kinds.stream().mapToInt(theme::of).toArray()))
                .as("%s", kinds)
                .isGreaterThan(LEAST_DISTANCE));
        assertThat(leastDistance(IntStream.range(0, Theme.KINDS).map(theme::hue).toArray()))
                .isGreaterThan(LEAST_DISTANCE);
    }

    @Test
    void theMeasureKnowsARedAndAGreenThatLookAlike() {
        assertThat(leastDistance(new int[] {0xd04030, 0x6f8020})).isLessThan(LEAST_DISTANCE);
    }

    @ParameterizedTest
    @EnumSource
    void whatIsLiveIsLouderThanWhatIsDead(Theme theme) {
        ToDoubleFunction<Meaning> loudness = meaning -> distance(theme.of(meaning), theme.canvas, SIGHTS.get(0));

        assertThat(LIVE.stream().mapToDouble(loudness).min().orElseThrow())
                .isGreaterThan(1.5
                        * Stream.of(FREE, GARBAGE, FORWARDED)
                                .mapToDouble(loudness)
                                .max()
                                .orElseThrow());
    }

    @ParameterizedTest
    @EnumSource
    void redIsForTroubleAlone(Theme theme) {
        IntPredicate red = rgb -> {
            float[] hsb = Color.RGBtoHSB(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff, null);
            return (hsb[0] < 0.04 || hsb[0] > 0.94) && hsb[1] > 0.4;
        };

        assertThat(Stream.of(Meaning.values()).filter(meaning -> red.test(theme.of(meaning))))
                .containsExactly(TROUBLE);
        assertThat(IntStream.range(0, 40).map(theme::hue).filter(red)).isEmpty();
    }

    @Test
    void ourOwnSpacesTakeTheColourOfTheirAgeAndAServersKeepTheirs() {
        var eden = Layouts.space(0, "Eden", "Tile", 4, -1, 16, List.of(Layouts.bytes(0, "Used", 16, 0xffff00)));
        ToIntFunction<RunTraits.Origin> colour =
                origin -> ViewOptions.opening(RunTraits.of(origin), List.of(eden), Theme.DARK)
                        .colour(eden, 0);

        assertThat(colour.applyAsInt(RunTraits.Origin.HOTSPOT)).isEqualTo(Theme.DARK.of(YOUNG));
        assertThat(colour.applyAsInt(RunTraits.Origin.GCSPY)).isEqualTo(0xffff00);
    }

    private static double leastDistance(int[] colours) {
        return IntStream.range(0, colours.length)
                .boxed()
                .flatMapToDouble(one -> IntStream.range(0, one)
                        .boxed()
                        .flatMapToDouble(other ->
                                SIGHTS.stream().mapToDouble(sight -> distance(colours[one], colours[other], sight))))
                .min()
                .orElseThrow();
    }

    private static double distance(int one, int other, double[] sight) {
        double[] a = lab(one, sight);
        double[] b = lab(other, sight);
        return Math.sqrt(IntStream.range(0, 3)
                .mapToDouble(axis -> Math.pow(a[axis] - b[axis], 2))
                .sum());
    }

    private static double[] lab(int rgb, double[] sight) {
        double[] linear = IntStream.of(16, 8, 0)
                .mapToDouble(shift -> ((rgb >> shift) & 0xff) / 255.0)
                .map(c -> c <= 0.04045 ? c / 12.92 : Math.pow((c + 0.055) / 1.055, 2.4))
                .toArray();
        double[] seen = DoubleStream.of(times(sight, linear))
                .map(c -> Math.max(0, Math.min(1, c)))
                .toArray();
        double[] xyz = DoubleStream.of(times(
                        new double[] {0.4339, 0.3762, 0.1899, 0.2126, 0.7152, 0.0722, 0.0177, 0.1095, 0.8728}, seen))
                .map(t -> t > 0.008856 ? Math.cbrt(t) : 7.787 * t + 16 / 116.0)
                .toArray();
        return new double[] {116 * xyz[1] - 16, 500 * (xyz[0] - xyz[1]), 200 * (xyz[1] - xyz[2])};
    }

    private static double[] times(double[] matrix, double[] vector) {
        return IntStream.range(0, 3)
                .mapToDouble(row -> IntStream.range(0, 3)
                        .mapToDouble(column -> matrix[3 * row + column] * vector[column])
                        .sum())
                .toArray();
    }
}
