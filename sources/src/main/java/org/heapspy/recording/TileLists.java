package org.heapspy.recording;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Streams of one space mostly change at the same tiles, so a list of them is stored as what tells it from the last. */
final class TileLists {
    private TileLists() {}

    /** The tiles that are in one rising list and not in both, or null if they are more than {@code most}.  */
    static int @Nullable [] inOneOnly(int[] first, int[] second, int most) {
        int[] found = new int[Math.min(most, first.length + second.length)];
        int count = 0;
        for (int i = 0, j = 0; ; ) {
            int same = Arrays.mismatch(first, i, first.length, second, j, second.length);
            if (same < 0) {
                return Arrays.copyOf(found, count);
            } else if (count == found.length) {
                return null;
            }
            i += same;
            j += same;
            found[count++] =
                    (j == second.length || (i < first.length && first[i] < second[j])) ? first[i++] : second[j++];
        }
    }

    /** A rising list without those of a few tiles that it has, and with those that it lacks. */
    static int[] toggled(int[] tiles, int[] few) {
        int[] result = new int[tiles.length + few.length];
        int count = 0;
        int next = 0;
        for (int tile : few) {
            int found = Arrays.binarySearch(tiles, next, tiles.length, tile);
            int before = (found < 0 ? -found - 1 : found) - next;
            System.arraycopy(tiles, next, result, count, before);
            count += before;
            next += before + (found < 0 ? 0 : 1);
            if (found < 0) {
                result[count++] = tile;
            }
        }
        System.arraycopy(tiles, next, result, count, tiles.length - next);
        return Arrays.copyOf(result, count + tiles.length - next);
    }
}
