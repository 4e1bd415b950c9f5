package org.heapspy.export;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import java.io.Flushable;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.heapspy.table.Table;
import org.heapspy.table.Type;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/** Writes CSV. An unknown cell is left empty, and a list has spaces between its items. */
public final class CsvLines implements Flushable {
    private final JsonGenerator out;

    // Caches each column's last text, since most repeat the row above and escaping takes longer than writing.
    private final String[] lastTexts;
    private final String[] lastPrintable;

    public CsvLines(Writer writer, List<String> headings) throws IOException {
        out = new CsvFactory().createGenerator(writer);
        lastTexts = new String[headings.size()];
        Arrays.fill(lastTexts, "");
        lastPrintable = lastTexts.clone();
        write(headings::get);
    }

    /** A cell has no room for the rows of another table, so such a column is left out. */
    static <R> RowWriter<R> writer(Writer out, Table<R> table) throws IOException {
        Table<R> flat = table.without(column -> column.type().kind() == Type.Kind.ROW);
        var csv = new CsvLines(out, flat.names());
        return new RowWriter<>(row -> csv.write(at -> flat.columns().get(at).cell(row)), csv);
    }

    public void write(IntFunction<@Nullable Object> cells) throws IOException {
        out.writeStartArray();
        for (int at = 0; at < lastTexts.length; at++) {
            Object cell = cells.apply(at);
            if (cell instanceof Long number) {
                out.writeNumber(number);
            } else if (cell instanceof Number number) {
                out.writeNumber(number.toString());
            } else if (cell instanceof List<?> items) {
                writeText(at, items.stream().map(String::valueOf).collect(Collectors.joining(" ")));
            } else {
                writeText(at, Objects.toString(cell, ""));
            }
        }
        out.writeEndArray();
    }

    private void writeText(int column, String text) throws IOException {
        if (!text.equals(lastTexts[column])) {
            lastTexts[column] = text;
            lastPrintable[column] = Printable.cell(text);
        }
        out.writeString(lastPrintable[column]);
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }
}
