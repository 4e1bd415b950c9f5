package org.heapspy.paint;

import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.jspecify.annotations.Nullable;

/**
 * Recolours tiles by how their value differs from a baseline. A tile that is not in use counts as the stream's zero, and
 * one whose value was not sent cannot be compared.
 */
final class ChangeScale {
    private static final double SMALLEST = 0.45;

    private final Space now;
    private final Space before;
    private final int position;
    private final StreamLayout stream;
    private final double range;
    private final ViewOptions options;

    ChangeScale(Space now, int position, ColourScale scale, ViewOptions options, @Nullable Frame baseline) {
        this.now = now;
        this.position = position;
        this.options = options;
        before = baseline == null ? now : baseline.space(now.id()).orElse(now);
        stream = scale.stream();
        range = (double) Math.max(1, scale.max() - stream.min());
    }

    static int look(int kind, double size, ViewOptions options) {
        if (kind == TileLook.SAME) {
            return TileLook.of(kind, Rgb.blend(options.canvas(), options.theme().quiet, 0.3));
        }
        return TileLook.of(
                kind,
                Rgb.blend(
                        options.canvas(),
                        options.theme().of(kind == TileLook.SHRANK ? Meaning.SHRANK : Meaning.GREW),
                        SMALLEST + (1 - SMALLEST) * Math.min(1, size)));
    }

    void apply(int from, int count, int[] looks) {
        int same = look(TileLook.SAME, 0, options);
        int noData = ColourScale.noDataLook(options);
        for (int i = 0; i < count; i++) {
            int tile = from + i;
            if (lacksValue(now, tile) || lacksValue(before, tile)) {
                looks[i] = isInUse(now, tile) ? noData : looks[i];
                continue;
            }
            long difference = valueOf(now, tile) - valueOf(before, tile);
            if (difference != 0) {
                looks[i] = lookOf(difference);
            } else if (isInUse(now, tile) && TileLook.kind(looks[i]) != TileLook.ZERO) {
                looks[i] = same;
            }
        }
    }

    private int lookOf(long difference) {
        if (stream.isEnum()) {
            return look(TileLook.CHANGED, 1, options);
        }
        return look(difference > 0 ? TileLook.GREW : TileLook.SHRANK, Math.abs(difference) / range, options);
    }

    private boolean lacksValue(Space space, int tile) {
        return isInUse(space, tile)
                && (position >= space.streams().size()
                        || !space.streams().get(position).has(tile));
    }

    private long valueOf(Space space, int tile) {
        return isInUse(space, tile) ? space.streams().get(position).value(tile) : stream.zero();
    }

    private static boolean isInUse(Space space, int tile) {
        return tile < space.tiles() && space.isUsed(tile);
    }
}
