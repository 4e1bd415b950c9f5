package org.heapspy.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.heapspy.table.Column;
import org.heapspy.table.Table;

/** Writes each row as a JSON object. An unknown cell is left out. */
final class JsonLines {
    private JsonLines() {}

    static <R> RowWriter<R> writer(Writer writer, Table<R> table) throws IOException {
        JsonGenerator out = Json.lines(writer);
        return new RowWriter<>(
                row -> {
                    out.writeStartObject();
                    writeFields(out, table, row);
                    out.writeEndObject();
                    out.writeRaw('\n');
                },
                out);
    }

    static <R> void writeFields(JsonGenerator out, Table<R> table, R row) throws IOException {
        for (Column<R, ?> column : table.columns()) {
            Object cell = column.cell(row);
            if (cell != null) {
                out.writeFieldName(column.name());
                write(out, cell);
            }
        }
    }

    /** Jackson's mapper would look for a serializer for each cell, which takes longer than the writing. */
    private static void write(JsonGenerator out, Object cell) throws IOException {
        if (cell instanceof Long number) {
            out.writeNumber(number);
        } else if (cell instanceof BigDecimal number) {
            out.writeNumber(number);
        } else if (cell instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (cell instanceof List<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                write(out, item);
            }
            out.writeEndArray();
        } else if (cell instanceof Map<?, ?> fields) {
            out.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                out.writeFieldName((String) field.getKey());
                write(out, field.getValue());
            }
            out.writeEndObject();
        } else {
            out.writeString((String) cell);
        }
    }
}
