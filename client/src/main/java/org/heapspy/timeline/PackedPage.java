package org.heapspy.timeline;

/** A full page of rows. A column takes only the bits in which its values differ, so a constant one takes none. */
final class PackedPage implements PackedRows.Page {
    private static final int WORD_SHIFT = 6;

    private final long[] bases;
    private final byte[] shifts;
    private final byte[] widths;
    private final int[] firstWords;
    private final long[] words;
    private final String[] texts;

    /** {@code cells} is by column, and then by row. */
    PackedPage(long[][] cells, String[] texts) {
        int columns = cells.length;
        this.texts = texts;
        bases = new long[columns];
        shifts = new byte[columns];
        widths = new byte[columns];
        firstWords = new int[columns];
        int size = 0;
        for (int column = 0; column < columns; column++) {
            measure(cells[column], column);
            firstWords[column] = size;
            size += PackedRows.PAGE_ROWS / Long.SIZE * widths[column];
        }
        words = new long[size];
        for (int column = 0; column < columns; column++) {
            for (int row = 0; row < PackedRows.PAGE_ROWS && widths[column] > 0; row++) {
                put(row, column, (cells[column][row] - bases[column]) >>> shifts[column]);
            }
        }
    }

    @Override
    public long number(int row, int column) {
        int width = widths[column];
        if (width == 0) {
            return bases[column];
        }
        int word = firstWords[column] + ((row * width) >> WORD_SHIFT);
        int bit = row * width & (Long.SIZE - 1);
        long bits = words[word] >>> bit;
        if (bit + width > Long.SIZE) {
            bits |= words[word + 1] << (Long.SIZE - bit);
        }
        return bases[column] + ((bits & (-1L >>> (Long.SIZE - width))) << shifts[column]);
    }

    @Override
    public String text(int number) {
        return texts[number];
    }

    private void measure(long[] values, int column) {
        long least = Long.MAX_VALUE;
        for (long value : values) {
            least = Math.min(least, value);
        }
        long differing = 0;
        for (long value : values) {
            differing |= value - least;
        }
        bases[column] = least;
        shifts[column] = (byte) Long.numberOfTrailingZeros(differing);
        widths[column] = (byte) Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(differing) - shifts[column]);
    }

    private void put(int row, int column, long bits) {
        int width = widths[column];
        int word = firstWords[column] + ((row * width) >> WORD_SHIFT);
        int bit = row * width & (Long.SIZE - 1);
        words[word] |= bits << bit;
        if (bit + width > Long.SIZE) {
            words[word + 1] |= bits >>> (Long.SIZE - bit);
        }
    }
}
