package org.heapspy.export;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.table.Table;
import org.heapspy.text.CellText;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/** Writes a table for people to read. Its first rows set the widths of the columns, and a longer cell further down is still written whole. */
final class AlignedLines {
    private static final int MEASURED_ROWS = 1000;
    private static final int WIDEST = 100;

    private final Writer out;
    private final int[] widths;
    private final boolean[] numeric;
    private final List<List<String>> waiting = new ArrayList<>();
    private boolean isMeasured;

    private AlignedLines(Writer out, List<String> headings) {
        this.out = out;
        widths = new int[headings.size()];
        numeric = new boolean[headings.size()];
        waiting.add(headings.stream().map(Printable::line).toList());
    }

    static <R> RowWriter<R> writer(Writer out, Table<R> table) {
        var lines = new AlignedLines(out, table.names());
        return new RowWriter<>(row -> lines.add(at -> table.columns().get(at).cell(row)), lines::flush);
    }

    private void add(IntFunction<@Nullable Object> cells) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int at = 0; at < widths.length; at++) {
            Object cell = cells.apply(at);
            numeric[at] |= cell instanceof Number;
            texts.add(CellText.of(cell));
        }
        waiting.add(texts);
        if (waiting.size() > MEASURED_ROWS) {
            flush();
        }
    }

    private void flush() throws IOException {
        if (!isMeasured) {
            isMeasured = true;
            Arrays.setAll(
                    widths,
                    at -> Math.min(
                            WIDEST,
                            waiting.stream()
                                    .mapToInt(row -> row.get(at).length())
                                    .max()
                                    .orElse(0)));
            waiting.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
        }
        for (List<String> row : waiting) {
            out.write(IntStream.range(0, widths.length)
                            .mapToObj(at -> padded(row.get(at), at))
                            .collect(Collectors.joining("  "))
                            .stripTrailing()
                    + "\n");
        }
        waiting.clear();
        out.flush();
    }

    private String padded(String text, int column) {
        String room = " ".repeat(Math.max(0, widths[column] - text.length()));
        return numeric[column] ? room + text : text + room;
    }
}
