package org.heapspy.model;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Lists the tiles whose values have changed, one block at a time. A branch on each value would be mispredicted at each
 * change. So loops that the JIT vectorises build a bitmap of the changes, and only its set bits are visited.
 */
public final class ChangedTiles {
    public static final int BLOCK = 2048;
    private static final int MOST_WRONG_GUESSES = 6;

    // Vector code cannot combine neighbouring elements, but it can OR the four quarters of a block together. So a
    // value's flag goes in the byte numbered by its quarter, at the bit numbered by its index modulo 8.
    private static final int QUARTER = BLOCK / 4;
    private static final int[] FLAG_AT = IntStream.range(0, BLOCK)
            .map(i -> 1 << (i / QUARTER * Byte.SIZE + i % Byte.SIZE))
            .toArray();

    private final int[] fresh = new int[BLOCK];
    private final int[] stale = new int[BLOCK];
    private final int[] flags = new int[BLOCK];
    private final byte[] bitmap = new byte[BLOCK / Byte.SIZE];
    private final ByteBuffer words = ByteBuffer.wrap(bitmap).order(ByteOrder.LITTLE_ENDIAN);
    private int[] found = new int[BLOCK];
    private int[] values = new int[BLOCK];
    private int count;
    private int[] guessed = new int[BLOCK];
    private int guessEnd;
    private int nextGuess;

    /** The number of consecutive blocks for which the guess was wrong. */
    private int wrongGuesses;

    private final int[] replaced = new int[BLOCK];

    /**
     * Starts a new list. The previous list becomes the guess for the new one, since a space's streams mostly change at
     * the same tiles.
     */
    public void clear() {
        int[] spare = guessed;
        guessed = found;
        found = spare.length == values.length ? spare : new int[values.length];
        guessEnd = count;
        nextGuess = 0;
        wrongGuesses = 0;
        count = 0;
    }

    public int count() {
        return count;
    }

    public TileValues.Patch patch() {
        return new TileValues.Patch(Arrays.copyOf(found, count), Arrays.copyOf(values, count));
    }

    /** The patch between two arrays of equal length, or empty if more than {@code most} values differ. */
    public Optional<TileValues.Patch> between(int[] before, int[] now, int most) {
        clear();
        for (int from = 0; from < now.length && count <= most && before != now; from += BLOCK) {
            int size = Math.min(BLOCK, now.length - from);
            if (!Arrays.equals(before, from, from + size, now, from, from + size)) {
                System.arraycopy(now, from, fresh, 0, size);
                System.arraycopy(before, from, stale, 0, size);
                System.arraycopy(fresh, size, stale, size, BLOCK - size);
                update(stale, fresh, from);
            }
        }
        return count <= most ? Optional.of(patch()) : Optional.empty();
    }

    /** Copies the block {@code now} into {@code old} and lists the changes. The block starts at tile {@code from}. */
    public void update(int[] old, int[] now, int from) {
        if (!Arrays.equals(old, now)) {
            if (count + BLOCK > found.length) {
                found = Arrays.copyOf(found, 2 * count + BLOCK);
                values = Arrays.copyOf(values, found.length);
            }
            if (wrongGuesses < MOST_WRONG_GUESSES && updateAsGuessed(old, now, from)) {
                return;
            }
            flagDifferences(old, now, flags);
            overlayQuarters(flags);
            gatherBits(flags, bitmap);
            collect(old, now, from);
        }
    }

    /**
     * Applies the changes at the guessed tiles, then checks with one fast comparison that there are no others. If there
     * are, it undoes them and returns false.
     */
    private boolean updateAsGuessed(int[] old, int[] now, int from) {
        int[] guesses = guessed;
        int[] tiles = found;
        int[] changed = values;
        int next = nextGuess;
        int end = count;
        while (next < guessEnd && guesses[next] < from) {
            next++;
        }
        for (; next < guessEnd && guesses[next] < from + BLOCK; next++) {
            int at = guesses[next] - from;
            if (old[at] != now[at]) {
                replaced[end - count] = old[at];
                old[at] = now[at];
                tiles[end] = from + at;
                changed[end++] = now[at];
            }
        }
        nextGuess = next;
        if (Arrays.equals(old, now)) {
            count = end;
            wrongGuesses = 0;
            return true;
        }
        for (int change = count; change < end; change++) {
            old[tiles[change] - from] = replaced[change - count];
        }
        wrongGuesses++;
        return false;
    }

    private static void flagDifferences(int[] old, int[] now, int[] flags) {
        for (int i = 0; i < BLOCK; i++) {
            int difference = now[i] ^ old[i];
            flags[i] = ((difference | -difference) >> 31) & FLAG_AT[i];
        }
    }

    private static void overlayQuarters(int[] flags) {
        for (int i = 0; i < QUARTER; i++) {
            flags[i] = flags[i] | flags[i + QUARTER] | flags[i + 2 * QUARTER] | flags[i + 3 * QUARTER];
        }
    }

    private static void gatherBits(int[] flags, byte[] bitmap) {
        int stride = QUARTER / Byte.SIZE;
        for (int at = 0; at < stride; at++) {
            int i = at * Byte.SIZE;
            int bits = flags[i]
                    | flags[i + 1]
                    | flags[i + 2]
                    | flags[i + 3]
                    | flags[i + 4]
                    | flags[i + 5]
                    | flags[i + 6]
                    | flags[i + 7];
            bitmap[at] = (byte) bits;
            bitmap[at + stride] = (byte) (bits >> 8);
            bitmap[at + 2 * stride] = (byte) (bits >> 16);
            bitmap[at + 3 * stride] = (byte) (bits >> 24);
        }
    }

    private void collect(int[] old, int[] now, int from) {
        int[] tiles = found;
        int[] changed = values;
        int end = count;
        for (int i = 0; i < BLOCK; i += Long.SIZE) {
            for (long bits = words.getLong(i / Byte.SIZE); bits != 0; bits &= bits - 1) {
                int at = i + Long.numberOfTrailingZeros(bits);
                old[at] = now[at];
                tiles[end] = from + at;
                changed[end++] = now[at];
            }
        }
        count = end;
    }
}
