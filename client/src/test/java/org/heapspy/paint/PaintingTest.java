package org.heapspy.paint;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.heapspy.model.ControlBits;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.testing.Collected;
import org.heapspy.testing.Heaps;
import org.heapspy.testing.Samples;
import org.heapspy.text.TileText;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PaintingTest {
    private static final ViewOptions PLAIN = ViewOptions.opening(Heaps.run(1), Theme.DARK);

    @Test
    void classicAgreesWithTheOriginalWhereverThatWorksAndTheValueIsInRange() {
        List<Frame> frames = Samples.decoded("presentations").frames;
        int compared = 0;
        for (String line :
                Samples.lines("presentations.tiles.tsv").stream().skip(1).toList()) {
            String[] row = line.split("\t", -1);
            int event = Integer.parseInt(row[0]);
            Space space = frames.get(event).space(Integer.parseInt(row[1])).orElseThrow();
            int stream = Integer.parseInt(row[2]);
            int tile = Integer.parseInt(row[3]);
            var shading = new TileShading(
                    space, PLAIN.withClassic(true).with(space.layout(), new ViewOptions.Pick(stream, -1, -1)), null);
            int look = lookOf(shading, tile);
            long value = Long.parseLong(row[6]);
            boolean inRange = value >= Long.parseLong(row[7])
                    && (value <= Long.parseLong(row[8]) || row[11].equals("overflow"))
                    && !row[8].equals("2147483647");
            if (inRange && !row[11].startsWith("!")) {
                String kind = Map.of(
                                TileLook.NOTHING,
                                "none",
                                TileLook.ZERO,
                                "zero",
                                TileLook.OVER,
                                "overflow",
                                TileLook.UNUSED,
                                "unused")
                        .getOrDefault(TileLook.kind(look), "fill");
                assertThat(kind + (row[12].equals("-") ? "-" : String.format("#%06x", TileLook.rgb(look))))
                        .as(line)
                        .isEqualTo(row[11] + row[12]);
                assertThat(TileText.line(space, stream, tile)).isEqualTo(row[14]);
                compared++;
            }
            if (event < 4) {
                assertThat(TileText.info(space, tile)).isEqualTo(row[15].replace("\\n", "\n"));
            }
        }
        assertThat(compared).isGreaterThan(55);
    }

    @ParameterizedTest
    @MethodSource("org.heapspy.testing.Samples#captures")
    void everyStreamOfEveryCaptureIsPaintedAndExplained(String name) {
        Frame before = null;
        for (Frame frame : Samples.decoded(name).frames) {
            for (Space space : PLAIN.visible(frame)) {
                for (int stream = 0; stream < Math.max(1, space.streams().size()); stream++) {
                    ViewOptions picked = PLAIN.with(space.layout(), new ViewOptions.Pick(stream, stream / 2, -1));
                    for (ViewOptions choices : List.of(picked, picked.withClassic(true), picked.withChanges(true))) {
                        var shading = new TileShading(space, choices, before);
                        IntStream.of(3, 200).forEach(side -> paint(shading, side, side));
                        long drawn = IntStream.range(0, space.tiles())
                                .filter(tile -> TileLook.kind(lookOf(shading, tile)) != TileLook.NOTHING)
                                .count();
                        assertThat(Legend.of(shading, true).entries().stream()
                                        .mapToLong(entry -> Math.max(0, entry.count()))
                                        .sum())
                                .isEqualTo(drawn);
                    }
                }
                assertThat(IntStream.range(0, space.tiles()))
                        .allMatch(tile -> TileText.info(space, tile).startsWith(TileText.title(space.layout(), tile)));
            }
            before = frame;
        }
    }

    @Test
    void aRowOfTheHistoryIsTheHeapAtThatSafepointForEveryStreamAndFill() throws IOException {
        Collected capture = Samples.decoded("presentations");
        try (var timeline = new Timeline(capture.run, Long.MAX_VALUE)) {
            for (Frame frame : capture.frames) {
                timeline.append(frame);
            }
            var history = new History(timeline);
            for (Space space : capture.last().spaces()) {
                for (int stream = 0; stream < space.streams().size(); stream++) {
                    ViewOptions choices = PLAIN.with(space.layout(), new ViewOptions.Pick(stream, stream / 2, -1));
                    int[] looks = new int[space.tiles()];
                    new TileShading(space, choices, null).flatLooks(0, looks.length, looks);
                    BufferedImage picture = history.paint(
                            new History.View(
                                    space.id(), choices, new Span(0, looks.length), timeline.span(), looks.length, 100),
                            () -> false);
                    assertThat(IntStream.range(0, looks.length)
                                    .map(tile -> picture.getRGB(tile, picture.getHeight() - 1) & Rgb.MASK)
                                    .toArray())
                            .isEqualTo(Arrays.stream(looks).map(TileLook::rgb).toArray());
                }
            }
        }
    }

    @Test
    void valuesOutOfRangeSaySo() {
        Space space = Heaps.frame(Heaps.run(2), 0, -5, 1001).spaces().get(0);
        assertThat(TileText.value(space, 0, 0)).startsWith("-5 (0-) bytes");
        assertThat(TileText.value(space, 0, 1)).startsWith("1,001 (1,000+) bytes");
    }

    @Property(seed = "7")
    void everyTileFitsAndIsFoundWhereItIsDrawn(
            @ForAll @IntRange(min = 1, max = 1 << 24) int tiles,
            @ForAll @IntRange(min = 1, max = 4000) int width,
            @ForAll @IntRange(min = 1, max = 2000) int height) {
        TileGrid grid = TileGrid.fitting(tiles, width, height, 56);
        for (int tile : new int[] {0, tiles / 3, tiles - 1}) {
            Rectangle cell = grid.cellOf(tile, 0);
            assertThat(new Rectangle(width, height).contains(cell)).isTrue();
            assertThat(grid.tileAt(cell.x, cell.y, 0)).hasValue(tile - tile % grid.tilesPerCell());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100, 1000})
    void oneUnusualTileAmongAMillionStillShows(int unusual) {
        int[] values = new int[1_000_000];
        Arrays.fill(values, 500);
        values[765_432] = unusual;
        var shading = new TileShading(
                Heaps.frame(Heaps.run(values.length), 0, values).spaces().get(0), PLAIN, null);
        assertThat(Arrays.stream(paint(shading, 300, 200).data)
                        .filter(pixel -> pixel == lookOf(shading, 765_432))
                        .count())
                .isOne();
    }

    @Test
    void navyAndOffWhiteStayLegibleInBothThemes() {
        for (Theme theme : Theme.values()) {
            IntStream.of(0x000080, 0xfafaf0, 0, 0xffffff)
                    .forEach(rgb -> assertThat(Rgb.contrast(theme.legible(rgb), theme.canvas))
                            .isGreaterThanOrEqualTo(3));
        }
    }

    @Test
    void kindsOfTileDifferInShapeAndNotInColourAlone() {
        Set<List<Integer>> shapes = new HashSet<>();
        int[][] kindsAndMarks = {
            {TileLook.NOTHING, 0},
            {TileLook.RAMP, 0},
            {TileLook.ZERO, 0},
            {TileLook.OVER, 0},
            {TileLook.UNDER, 0},
            {TileLook.UNUSED, 0},
            {TileLook.NO_DATA, 0},
            {TileLook.RAMP, ControlBits.LINK},
            {TileLook.RAMP, ControlBits.SEPARATOR}
        };
        for (int[] tile : kindsAndMarks) {
            var pixels = new Pixels(24, 20);
            var painter = new TileShapes(pixels, PLAIN, 16);
            painter.tile(4, 2, TileLook.of(tile[0], 0x808080), 1);
            painter.controlMarks(4, 2, tile[1], TileLook.of(tile[0], 0x808080), 1);
            List<Integer> colours =
                    Arrays.stream(pixels.data).distinct().boxed().toList();
            shapes.add(Arrays.stream(pixels.data).mapToObj(colours::indexOf).toList());
        }
        assertThat(shapes).hasSize(kindsAndMarks.length);
    }

    private static int lookOf(TileShading shading, int tile) {
        int[] one = new int[1];
        shading.looks(tile, 1, one);
        return one[0];
    }

    private static Pixels paint(TileShading shading, int width, int height) {
        var pixels = new Pixels(width, height);
        TileRaster.paint(
                pixels, shading, TileGrid.fitting(shading.space().tiles(), width, height, 56), 0, new BitSet());
        return pixels;
    }

    @Test
    void aLinkJoinsTwoFilledTilesIntoOnePiece() {
        var pixels = new Pixels(40, 20);
        var shapes = new TileShapes(pixels, ViewOptions.opening(Heaps.run(2), Theme.DARK), 20);
        shapes.controlMarks(0, 0, ControlBits.LINK, TileLook.of(TileLook.RAMP, 0x123456), 1);
        assertThat(pixels.data[19]).isEqualTo(0x123456);
    }
}
