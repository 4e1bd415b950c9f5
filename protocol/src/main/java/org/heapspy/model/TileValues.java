package org.heapspy.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stream's value for each tile. The values may be stored as runs, or as a patch on earlier values, and are expanded
 * into an array only on demand. A client that only stores frames never expands them, which halves its work.
 */
public final class TileValues {
    /** The tiles that differ, in rising order, and their new values. */
    public record Patch(int[] tiles, int[] values) {}

    /** Runs of equal values: each run's exclusive end tile, in rising order, and its value. */
    public record Runs(int[] ends, int[] values) {
        public int[] expanded() {
            int[] all = new int[ends[ends.length - 1]];
            for (int run = 0; run < ends.length; run++) {
                Arrays.fill(all, run == 0 ? 0 : ends[run - 1], ends[run], values[run]);
            }
            return all;
        }
    }

    private final int length;
    private final Object identity = new Object();
    private final @Nullable Object baseIdentity;
    private final @Nullable Patch patch;
    private final @Nullable Runs runs;
    private volatile @Nullable TileValues base;
    private volatile int @Nullable [] array;

    private TileValues(
            int length, int @Nullable [] array, @Nullable TileValues base, @Nullable Patch patch, @Nullable Runs runs) {
        this.runs = runs;
        this.length = length;
        this.array = array;
        this.patch = patch;
        this.base = array == null ? base : null;
        baseIdentity = base == null ? null : base.identity;
    }

    /** Takes ownership of the array. */
    public static TileValues of(int[] values) {
        return new TileValues(values.length, values, null, null, null);
    }

    /**
     * For tiles that are filled from totals. Most such frames are never displayed, and so need no array. There must be
     * at least one run.
     */
    public static TileValues ofRuns(int[] ends, int[] values) {
        return new TileValues(ends[ends.length - 1], null, null, null, new Runs(ends, values));
    }

    public @Nullable Runs runs() {
        return runs;
    }

    /** These values with a patch applied. If {@code result} is given, the earlier values are not retained. */
    public TileValues patched(Patch changes, int @Nullable [] result) {
        return new TileValues(length, result, this, changes, null);
    }

    public int length() {
        return length;
    }

    /** The patch from {@code before} to these values, if it is known without comparing them. */
    public Optional<Patch> patchOn(TileValues before) {
        return before.identity == baseIdentity ? Optional.ofNullable(patch) : Optional.empty();
    }

    /** Reads one value without building the array. For many values, {@link #array} is faster. */
    public int at(int tile) {
        TileValues from = this;
        for (TileValues earlier = base; earlier != null; earlier = from.base) {
            Patch changes = requireNonNull(from.patch);
            int found = Arrays.binarySearch(changes.tiles, tile);
            if (found >= 0) {
                return changes.values[found];
            }
            from = earlier;
        }
        return from.array()[tile];
    }

    /** Frames share the array, so it must not be modified. */
    public int[] array() {
        int[] known = array;
        return known != null ? known : assemble();
    }

    private synchronized int[] assemble() {
        Deque<Patch> patches = new ArrayDeque<>();
        TileValues from = this;
        // A base is dropped only after the array is set, so one of the two is always there.
        for (TileValues earlier = base; earlier != null; earlier = from.base) {
            patches.push(requireNonNull(from.patch));
            from = earlier;
        }
        int[] values = patches.isEmpty()
                ? requireNonNullElseGet(array, () -> requireNonNull(runs).expanded())
                : from.array().clone();
        for (Patch each : patches) {
            for (int i = 0; i < each.tiles.length; i++) {
                values[each.tiles[i]] = each.values[i];
            }
        }
        array = values;
        base = null;
        return values;
    }
}
