package org.heapspy.timeline;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;

/** Appends rows and drops the oldest, on one thread. A row keeps its number. */
final class PackedRowsBuilder {
    private final int columns;
    private final Map<String, Integer> textNumbers = new HashMap<>();
    private OpenPage open;
    private PackedRows rows = PackedRows.EMPTY;

    /** Readers share it, but see only the rows that were finished before they got it. */
    private static final class OpenPage implements PackedRows.Page {
        /** By column, and then by row. */
        final long[][] cells;

        final String[] texts;

        OpenPage(int columns, int texts) {
            cells = new long[columns][PackedRows.PAGE_ROWS];
            this.texts = new String[texts];
        }

        @Override
        public long number(int row, int column) {
            return cells[column][row];
        }

        @Override
        public String text(int number) {
            return texts[number];
        }
    }

    /** {@code textColumns} of the columns hold texts. */
    PackedRowsBuilder(int columns, int textColumns) {
        this.columns = columns;
        open = new OpenPage(columns, PackedRows.PAGE_ROWS * textColumns);
    }

    PackedRows rows() {
        return rows;
    }

    void set(int column, long value) {
        open.cells[column][rows.end() & (PackedRows.PAGE_ROWS - 1)] = value;
    }

    void set(Enum<?> column, long value) {
        set(column.ordinal(), value);
    }

    void set(Enum<?> column, String text) {
        int number = textNumbers.getOrDefault(text, textNumbers.size());
        if (number == textNumbers.size()) {
            textNumbers.put(text, number);
            open.texts[number] = text;
        }
        set(column, number);
    }

    void finishRow() {
        PackedRows.Page[] pages = rows.pages();
        int row = rows.end() % PackedRows.PAGE_ROWS;
        if (row == 0) {
            pages = Arrays.copyOf(pages, pages.length + 1);
            pages[pages.length - 1] = open;
        } else if (row == PackedRows.PAGE_ROWS - 1) {
            pages = pages.clone();
            pages[pages.length - 1] = new PackedPage(open.cells, Arrays.copyOf(open.texts, textNumbers.size()));
            open = new OpenPage(columns, open.texts.length);
            textNumbers.clear();
        }
        rows = new PackedRows(rows.first(), rows.end() + 1, pages, rows.firstPage());
    }

    void dropBefore(int row) {
        int firstPage = row / PackedRows.PAGE_ROWS;
        PackedRows.Page[] pages = rows.pages();
        if (firstPage > rows.firstPage()) {
            pages = Arrays.copyOfRange(pages, firstPage - rows.firstPage(), pages.length);
        }
        rows = new PackedRows(row, rows.end(), pages, firstPage);
    }

    void dropWhile(IntPredicate unwanted) {
        int row = rows.first();
        while (row < rows.end() && unwanted.test(row)) {
            row++;
        }
        dropBefore(row);
    }
}
