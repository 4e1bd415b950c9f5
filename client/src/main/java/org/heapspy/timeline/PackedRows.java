package org.heapspy.timeline;

/** Rows of numbers and texts, from {@code first} up to {@code end}. It never changes, and any thread may read it. */
@SuppressWarnings("ArrayRecordComponent") // The arrays are never changed, so comparing them by identity is enough.
record PackedRows(int first, int end, Page[] pages, int firstPage) {
    private static final int PAGE_SHIFT = 10;
    static final int PAGE_ROWS = 1 << PAGE_SHIFT;
    static final PackedRows EMPTY = new PackedRows(0, 0, new Page[0], 0);

    interface Page {
        long number(int row, int column);

        /** A cell of text holds the number of one of its page's texts. */
        String text(int number);
    }

    long number(int row, Enum<?> column) {
        return number(row, column.ordinal());
    }

    long number(int row, int column) {
        return pageOf(row).number(row & (PAGE_ROWS - 1), column);
    }

    String text(int row, Enum<?> column) {
        return pageOf(row).text((int) number(row, column));
    }

    Span span() {
        return new Span(first, end);
    }

    private Page pageOf(int row) {
        return pages[(row >> PAGE_SHIFT) - firstPage];
    }
}
