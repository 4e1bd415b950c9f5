package org.heapspy.export;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import java.io.Flushable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/** Writes a table a row at a time. A null cell is left empty, and in CSV a list has spaces between its items. */
public interface RowWriter extends Flushable {
    void row(List<@Nullable Object> cells) throws IOException;

    static RowWriter csv(Writer out, List<String> columns) throws IOException {
        JsonGenerator csv = new CsvFactory().createGenerator(out);
        var writer = new RowWriter() {
            @Override
            public void row(List<@Nullable Object> cells) throws IOException {
                csv.writeStartArray();
                for (Object cell : cells) {
                    if (cell instanceof Number number) {
                        csv.writeNumber(number.toString());
                    } else if (cell instanceof List<?> items) {
                        csv.writeString(Printable.cell(
                                items.stream().map(String::valueOf).collect(Collectors.joining(" "))));
                    } else {
                        csv.writeString(Printable.cell(Objects.toString(cell, "")));
                    }
                }
                csv.writeEndArray();
            }

            @Override
            public void flush() throws IOException {
                csv.flush();
            }
        };
        writer.row(new ArrayList<>(columns));
        return writer;
    }

    static RowWriter jsonLines(Writer out, List<String> columns) throws IOException {
        JsonGenerator json = Json.lines(out);
        return new RowWriter() {
            @Override
            public void row(List<@Nullable Object> cells) throws IOException {
                Map<String, Object> fields = new LinkedHashMap<>();
                for (int column = 0; column < columns.size(); column++) {
                    Object cell = cells.get(column);
                    if (cell != null) {
                        fields.put(columns.get(column), cell);
                    }
                }
                Json.writeLine(json, fields);
            }

            @Override
            public void flush() throws IOException {
                json.flush();
            }
        };
    }
}
