package org.heapspy.paint;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.model.ControlBits;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.jspecify.annotations.Nullable;

/** The look of every tile of one space at one safepoint, as the user has chosen to see it. */
public final class TileShading {
    private static final int MAX_TABLE = 1 << 16;
    private static final double FADED = 0.15;

    private final Space space;
    private final ViewOptions options;
    private final ViewOptions.Pick pick;
    private final int[] values;
    private final @Nullable ColourScale scale;
    private final @Nullable ColourScale fill;
    private final @Nullable ChangeScale change;
    private final @Nullable BitSet highlighted;
    private final int[] table;
    private final int tableStart;
    private final int nothing;
    private final int unused;
    private final int noData;

    /** {@code baseline} is the frame that the changes mode compares with. */
    public TileShading(Space space, ViewOptions options, @Nullable Frame baseline) {
        this.space = space;
        this.options = options;
        pick = options.pick(space.layout());
        boolean hasStream = pick.stream() != ViewOptions.NONE;
        boolean filled = pick.fill() != ViewOptions.NONE
                && pick.fill() != pick.stream()
                && space.streams().get(pick.fill()).tiles() != null
                && !options.changes()
                && !options.classic();
        values = requireNonNullElse(
                hasStream ? space.streams().get(pick.stream()).values() : null, new int[0]);
        scale = hasStream ? new ColourScale(space, pick.stream(), options, !filled) : null;
        fill = filled ? new ColourScale(space, pick.fill(), options, false) : null;
        change = scale != null && options.changes()
                ? new ChangeScale(space, pick.stream(), scale, options, baseline)
                : null;
        highlighted = options.highlight() == null ? null : options.highlight().tilesIn(space);
        tableStart = scale == null ? 0 : scale.stream().min();
        table = scale == null ? new int[0] : tableOf(scale);
        nothing = TileLook.of(TileLook.NOTHING, options.canvas());
        noData = ColourScale.noDataLook(options);
        unused = TileLook.of(
                TileLook.UNUSED, options.classic() ? 0xc0c0c0 : Rgb.blend(options.canvas(), options.theme().line, 0.6));
    }

    public Space space() {
        return space;
    }

    public ViewOptions options() {
        return options;
    }

    Optional<ColourScale> scale() {
        return Optional.ofNullable(scale);
    }

    Optional<ColourScale> fill() {
        return Optional.ofNullable(fill);
    }

    int unusedLook() {
        return unused;
    }

    /** Classic mode draws nothing, not even control marks, for a stream that was never sent. */
    boolean drawsControlMarks() {
        return !options.classic() || values.length > 0;
    }

    /** Whether a highlighted tile is so like the canvas that it needs a mark to stand out from the faded ones. */
    boolean needsMark(int tile, int look) {
        return highlighted != null && highlighted.get(tile) && Rgb.areAlike(look, options.canvas());
    }

    /** How full a tile is drawn, from 0 to 1. */
    double level(int tile) {
        return fill != null && fill.hasShare(tile) ? fill.share(tile) : 1;
    }

    /** The looks of a run of tiles. */
    void looks(int from, int count, int[] out) {
        int valued = Math.max(0, Math.min(count, values.length - from));
        lookUp(from, valued, out);
        Arrays.fill(out, valued, count, noData);
        if (fill != null) {
            int empty = ColourScale.emptyLook(options);
            for (int i = 0; i < valued; i++) {
                if (!fill.hasShare(from + i)) {
                    out[i] = noData;
                } else if (fill.share(from + i) == 0) {
                    out[i] = empty;
                }
            }
        }
        applyControl(from, count, out);
        if (change != null) {
            change.apply(from, count, out);
        }
        for (int i = 0; (pick.highlight() != ViewOptions.NONE || highlighted != null) && i < count; i++) {
            int kind = TileLook.kind(out[i]);
            boolean lit = (pick.highlight() == ViewOptions.NONE || kind == pick.highlight())
                    && (highlighted == null || highlighted.get(from + i));
            out[i] = lit ? out[i] : TileLook.of(kind, Rgb.blend(options.canvas(), out[i], FADED));
        }
    }

    /** As {@link #looks}, for tiles too small to show a level: an emptier one is fainter. */
    void flatLooks(int from, int count, int[] out) {
        looks(from, count, out);
        for (int i = 0; highlighted != null && i < count; i++) {
            int kind = TileLook.kind(out[i]);
            out[i] = needsMark(from + i, out[i]) ? TileLook.of(kind, options.theme().text) : out[i];
        }
        for (int i = 0; fill != null && i < count; i++) {
            int kind = TileLook.kind(out[i]);
            if (kind == TileLook.RAMP || kind >= TileLook.NAMED) {
                out[i] = TileLook.of(kind, Rgb.blend(options.canvas(), out[i], 0.3 + 0.7 * level(from + i)));
            }
        }
    }

    /**
     * A fast path for tiles two pixels wide, with one pass instead of four. Writes each look twice, or returns false
     * unless every tile is in use and its look comes straight from the table.
     */
    boolean doubledPlainLooks(int from, int count, int[] out, int at) {
        if (fill != null
                || change != null
                || highlighted != null
                || pick.highlight() != ViewOptions.NONE
                || from + count > values.length
                || !allUsed(from, count)) {
            return false;
        }
        int[] known = table;
        int[] all = values;
        int start = tableStart;
        for (int i = 0; i < count; i++) {
            int slot = all[from + i] - start;
            if (slot < 0 || slot >= known.length) {
                return false;
            }
            out[at + 2 * i] = known[slot];
            out[at + 2 * i + 1] = known[slot];
        }
        return true;
    }

    /** Whether all tiles of a run are just USED, as is usual. It compares the array with itself, shifted by one. */
    private boolean allUsed(int from, int count) {
        byte[] control = space.control();
        int end = Math.min(control.length, from + count);
        return from >= end
                || (control[from] == ControlBits.USED && Arrays.equals(control, from, end - 1, control, from + 1, end));
    }

    private void lookUp(int from, int count, int[] out) {
        int[] known = table;
        int start = tableStart;
        for (int i = 0; i < count; i++) {
            int slot = values[from + i] - start;
            out[i] = slot >= 0 && slot < known.length
                    ? known[slot]
                    : requireNonNull(scale).look(values[from + i], from + i);
        }
    }

    private void applyControl(int from, int count, int[] out) {
        byte[] control = space.control();
        int end = allUsed(from, count) ? from : Math.min(control.length, from + count);
        for (int tile = from; tile < end; tile++) {
            if ((control[tile] & ControlBits.USED) == 0) {
                out[tile - from] = (control[tile] & ControlBits.UNUSED) != 0 && drawsControlMarks() ? unused : nothing;
            }
        }
    }

    private int[] tableOf(ColourScale of) {
        long size = of.max() - tableStart + 1;
        boolean pays = of.isUniform() && size > 0 && size <= Math.min(MAX_TABLE, space.tiles());
        return IntStream.range(0, pays ? (int) size : 0)
                .map(slot -> of.look(tableStart + slot, 0))
                .toArray();
    }
}
