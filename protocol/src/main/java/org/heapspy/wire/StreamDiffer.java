package org.heapspy.wire;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.heapspy.model.ChangedTiles;
import org.heapspy.model.DataType;
import org.heapspy.model.Limits;
import org.heapspy.model.TileValues;

/**
 * Holds the previous values of one stream, and compares new values with them while reading, so that only the changes
 * are kept.
 */
final class StreamDiffer {
    private static final int BLOCK = ChangedTiles.BLOCK;

    /** Below this, a whole array costs less than a patch. */
    private static final int SMALLEST_PATCHED = 1024;

    private static final int LONGEST_CHAIN = 64;

    private final DataType type;
    private final ChangedTiles changes;
    private final int[] arriving;

    /** Ints are kept with their bytes reversed, which on common processors makes reading them a plain copy. */
    private final boolean reversed;

    private int[][] blocks = new int[0][];
    private TileValues last = TileValues.of(new int[0]);
    private int chain;
    private long chainValues;

    /** The streams of one reader share the list of changes and a block to read into, so that both stay in the cache. */
    StreamDiffer(DataType type, ChangedTiles changes, int[] arriving) {
        this.type = type;
        this.changes = changes;
        this.arriving = arriving;
        reversed = type == DataType.INT;
    }

    TileValues read(MessageInput in) throws IOException {
        int length = in.arrayLength(type.bytes(), Limits.TILES, "values in a stream");
        if (length < SMALLEST_PATCHED) {
            int[] values = new int[length];
            in.numbers(type, ByteOrder.BIG_ENDIAN, values, length);
            return TileValues.of(values);
        }
        boolean comparable = length == last.length();
        if (!comparable) {
            blocks = new int[(length + BLOCK - 1) / BLOCK][BLOCK];
        }
        if (!readBlocks(in, length, comparable ? length / 4 : -1)) {
            last = TileValues.of(whole(length));
        } else if (changes.count() > 0) {
            last = patched(changes.patch());
        }
        return last;
    }

    /** Lists the changes until there are more than {@code most}, and returns whether the list is complete. */
    private boolean readBlocks(MessageInput in, int length, int most) throws IOException {
        changes.clear();
        for (int from = 0; from < length; from += BLOCK) {
            int[] block = blocks[from / BLOCK];
            int size = Math.min(BLOCK, length - from);
            boolean listing = changes.count() <= most;
            in.numbers(type, ByteOrder.LITTLE_ENDIAN, listing ? arriving : block, size);
            if (listing) {
                Arrays.fill(arriving, size, BLOCK, 0);
                changes.update(block, arriving, from);
            }
        }
        return changes.count() <= most;
    }

    private TileValues patched(TileValues.Patch patch) {
        // Build the whole array periodically, so that old patches can be garbage collected.
        boolean whole = ++chain > LONGEST_CHAIN || chainValues > 2L * last.length();
        chain = whole ? 0 : chain;
        chainValues = whole ? 0 : chainValues + patch.tiles().length;
        return last.patched(
                new TileValues.Patch(patch.tiles(), inOrder(patch.values())), whole ? whole(last.length()) : null);
    }

    private int[] whole(int length) {
        int[] values = new int[length];
        for (int from = 0; from < length; from += BLOCK) {
            System.arraycopy(blocks[from / BLOCK], 0, values, from, Math.min(BLOCK, length - from));
        }
        return inOrder(values);
    }

    private int[] inOrder(int[] values) {
        if (reversed) {
            for (int i = 0; i < values.length; i++) {
                values[i] = Integer.reverseBytes(values[i]);
            }
        }
        return values;
    }
}
