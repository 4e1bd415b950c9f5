package org.heapspy.recording;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Stores a list of changed tiles as its difference from the last list, since a space's streams mostly change together.
 */
final class TileLists {
    private TileLists() {}

    /** The tiles in exactly one of two rising lists, or null if there are more than {@code most}. */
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

    /** The rising list {@code tiles}, with each of {@code few} removed if present and added if absent. */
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
