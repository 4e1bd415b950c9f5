package org.heapspy.export;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.jspecify.annotations.Nullable;

/** Writes each row as a JSON object. An unknown cell is left out. */
final class JsonLines<R> {
    private final JsonGenerator out;
    private final List<Column<R, ?>> columns;
    private final List<SerializedString> names;

    JsonLines(JsonGenerator out, Table<R> table) {
        this.out = out;
        columns = table.columns();
        names = table.names().stream().map(SerializedString::new).toList();
    }

    static <R> RowWriter<R> writer(Writer writer, Table<R> table) throws IOException {
        JsonGenerator out = Json.lines(writer);
        var json = new JsonLines<>(out, table);
        return new RowWriter<>(
                row -> {
                    out.writeStartObject();
                    json.writeFields(row);
                    out.writeEndObject();
                    out.writeRaw('\n');
                },
                out);
    }

    void writeFields(R row) throws IOException {
        for (int at = 0; at < columns.size(); at++) {
            Object cell = columns.get(at).cell(row);
            if (cell != null) {
                out.writeFieldName(names.get(at));
                write(cell);
            }
        }
    }

    /** Jackson's mapper would look for a serializer for each cell, which takes longer than the writing. */
    private void write(@Nullable Object cell) throws IOException {
        if (cell == null) {
            out.writeNull();
        } else if (cell instanceof Double number) {
            out.writeNumber(number);
        } else if (cell instanceof Long number) {
            out.writeNumber(number);
        } else if (cell instanceof BigDecimal number) {
            out.writeNumber(number);
        } else if (cell instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (cell instanceof List<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                write(item);
            }
            out.writeEndArray();
        } else if (cell instanceof Map<?, ?> fields) {
            out.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                out.writeFieldName((String) field.getKey());
                write(field.getValue());
            }
            out.writeEndObject();
        } else {
            out.writeString((String) cell);
        }
    }
}
