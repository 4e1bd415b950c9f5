package org.heapspy.wire;

import java.io.IOException;
import java.nio.ByteOrder;
import org.heapspy.model.ChangedTiles;
import org.heapspy.model.DataType;
import org.heapspy.model.Limits;
import org.heapspy.model.TileValues;

/** The last values of one stream. New ones are compared with them as they leave the socket's buffer, so that only the changes are kept. */
final class StreamMirror {
    /** Below this, a whole array costs less than a patch. */
    private static final int SMALLEST_PATCHED = 1024;

    private static final int LONGEST_CHAIN = 64;

    private final DataType type;
    private final ChangedTiles changes;
    /** Ints are kept with their bytes reversed, which on common processors makes reading them a plain copy. */
    private final boolean reversed;

    private int[] mirror = new int[0];
    private TileValues last = TileValues.of(new int[0]);
    private int chain;
    private long chainValues;

    StreamMirror(DataType type, ChangedTiles changes) {
        this.type = type;
        this.changes = changes;
        reversed = type == DataType.INT;
    }

    TileValues read(MessageInput in) throws IOException {
        int length = in.arrayLength(type.bytes(), Limits.TILES, "values in a stream");
        if (length >= SMALLEST_PATCHED && length == mirror.length) {
            last = readChanges(in);
        } else {
            mirror = new int[length];
            in.numbers(type, ByteOrder.LITTLE_ENDIAN, mirror, length);
            last = TileValues.of(inOrder(mirror.clone()));
        }
        return last;
    }

    private TileValues readChanges(MessageInput in) throws IOException {
        int limit = mirror.length / 4;
        changes.clear();
        for (int from = 0; from < mirror.length; from += ChangedTiles.BLOCK) {
            int size = Math.min(ChangedTiles.BLOCK, mirror.length - from);
            in.numbers(type, ByteOrder.LITTLE_ENDIAN, changes.block(), size);
            int known = changes.count();
            if (known <= limit) {
                changes.compare(mirror, from, size);
                changes.applyTo(mirror, known);
            } else {
                System.arraycopy(changes.block(), 0, mirror, from, size);
            }
        }
        if (changes.count() == 0) {
            return last;
        }
        return changes.count() > limit ? TileValues.of(inOrder(mirror.clone())) : patched(changes.patch());
    }

    private TileValues patched(TileValues.Patch patch) {
        // Now and then the array is made anyway, so that old patches can go.
        boolean whole = ++chain > LONGEST_CHAIN || chainValues > 2L * mirror.length;
        chain = whole ? 0 : chain;
        chainValues = whole ? 0 : chainValues + patch.tiles().length;
        return last.patched(
                new TileValues.Patch(patch.tiles(), inOrder(patch.values())), whole ? inOrder(mirror.clone()) : null);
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
