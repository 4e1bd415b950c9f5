package org.heapspy.timeline;

import java.util.List;

/** Rows of numbers and texts, from {@code first} up to {@code end}. It never changes, and any thread may read it. */
record PackedRows(int first, int end, List<Page> pages, int firstPage) {
    static final int PAGE_ROWS = 1024;
    static final PackedRows EMPTY = new PackedRows(0, 0, List.of(), 0);

    interface Page {
        long number(int row, int column);

        /** A cell of text holds the number of one of its page's texts. */
        String text(int number);
    }

    long number(int row, Enum<?> column) {
        return number(row, column.ordinal());
    }

    long number(int row, int column) {
        return pageOf(row).number(row % PAGE_ROWS, column);
    }

    String text(int row, Enum<?> column) {
        return pageOf(row).text((int) number(row, column));
    }

    Span span() {
        return new Span(first, end);
    }

    private Page pageOf(int row) {
        return pages.get(row / PAGE_ROWS - firstPage);
    }
}
