package org.heapspy.paint;

import java.util.stream.IntStream;
import org.heapspy.model.PaintStyle;
import org.heapspy.model.Presentation;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.text.TileText;

/** Maps one stream's values to tile looks, at one safepoint. */
final class ColourScale {
    private static final double FAINTEST = 0.2;

    private final Space space;
    private final StreamLayout stream;
    private final ViewOptions options;
    private final int colour;
    private final int faintest;
    private final long max;
    private final int[] hues;
    private final int zero;
    private final StreamData data;

    /** With {@code zeroApart}, the stream's zero style is honoured. */
    ColourScale(Space space, int position, ViewOptions options, boolean zeroApart) {
        this.space = space;
        this.options = options;
        stream = space.layout().streams().get(position);
        data = space.streams().get(position);
        colour = options.colour(space.layout(), position);
        faintest = Rgb.blend(options.canvas(), colour, FAINTEST);
        max = stream.presentation() == Presentation.MAX_VAR ? largestUsed() : stream.max();
        hues = IntStream.range(
                        0, stream.isEnum() ? Math.min(stream.enumNames().size(), TileLook.KINDS - TileLook.NAMED) : 0)
                .map(value -> options.classic() ? ramp(value, max) : options.colour(space.layout(), stream, value))
                .toArray();
        zero = zeroApart && stream.paintStyle() == PaintStyle.ZERO ? emptyLook(options) : 0;
    }

    static int emptyLook(ViewOptions options) {
        return TileLook.of(
                TileLook.ZERO, options.classic() ? 0x606060 : options.theme().of(Meaning.FREE));
    }

    static int noDataLook(ViewOptions options) {
        return options.classic()
                ? TileLook.of(TileLook.NOTHING, options.canvas())
                : TileLook.of(TileLook.NO_DATA, Rgb.blend(options.canvas(), options.theme().line, 0.15));
    }

    StreamLayout stream() {
        return stream;
    }

    /** The effective maximum: the stream's own, or the largest current value if it scales to that. */
    long max() {
        return max;
    }

    int colour() {
        return colour;
    }

    /** Whether a kind of tile stands for one of this stream's names. */
    boolean names(int kind) {
        return kind >= TileLook.NAMED && kind - TileLook.NAMED < hues.length;
    }

    /** Whether a value looks the same in every tile. */
    boolean isUniform() {
        return stream.presentation() != Presentation.PERCENT_VAR;
    }

    int look(int value, int tile) {
        if (zero != 0 && value == stream.zero()) {
            return zero;
        } else if (stream.isEnum()) {
            if (value >= 0 && value < hues.length) {
                return TileLook.of(TileLook.NAMED + value, hues[value]);
            }
            return TileLook.of(TileLook.UNNAMED, options.classic() ? ramp(value, max) : options.theme().quiet);
        } else if (!hasTop(tile)) {
            return noDataLook(options);
        }
        long top = topOf(tile);
        if (value > top) {
            return TileLook.of(TileLook.OVER, colour);
        } else if (value < stream.min()) {
            return TileLook.of(TileLook.UNDER, at(0));
        }
        if (isUniform()) {
            return TileLook.of(TileLook.RAMP, ramp(value, top));
        }
        return TileLook.of(TileLook.RAMP, part(top <= 0 ? 0 : 100L * value / top, 100));
    }

    /** Whether the tile's value has been sent, and so has the total that it is a share of. */
    boolean hasShare(int tile) {
        return data.has(tile) && hasTop(tile);
    }

    /** Where the value of a tile that {@linkplain #hasShare has a share} lies in the range, from 0 to 1. */
    double share(int tile) {
        int value = data.value(tile);
        long bottom = isUniform() ? stream.min() : 0;
        long top = topOf(tile);
        if (value <= bottom) {
            return 0;
        }
        return value >= top ? 1 : (double) (value - bottom) / (top - bottom);
    }

    /** The colour at a position along the ramp, from 0 to 1. */
    int at(double share) {
        return part(Math.round(share * 1000), 1000);
    }

    private boolean hasTop(int tile) {
        return isUniform() || TileText.total(space, stream, tile).isPresent();
    }

    private long topOf(int tile) {
        return isUniform() ? max : TileText.total(space, stream, tile).orElseThrow();
    }

    private int ramp(int value, long top) {
        return part((long) value - stream.min(), top - stream.min());
    }

    private int part(long amount, long whole) {
        long range = Math.max(1, whole);
        long clamped = Math.max(0, Math.min(range, amount));
        if (!options.classic()) {
            return Rgb.blend(faintest, colour, (double) clamped / range);
        }
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            rgb |= (int) (((colour >> shift) & 0xff) * clamped / range) << shift;
        }
        return rgb;
    }

    private long largestUsed() {
        long largest = stream.min() + (stream.paintStyle() == PaintStyle.ZERO ? 4L : 2L);
        for (int tile = 0; tile < space.tiles() && data.has(tile); tile++) {
            largest = space.isUsed(tile) ? Math.max(largest, data.value(tile)) : largest;
        }
        return largest;
    }
}
