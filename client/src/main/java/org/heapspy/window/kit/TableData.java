package org.heapspy.window.kit;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.heapspy.export.RowWriter;
import org.heapspy.model.Counts;
import org.heapspy.timeline.Progress;
import org.jspecify.annotations.Nullable;

/** The contents of a table at one moment. It never changes, so it can be saved on another thread. */
public record TableData(List<Field> fields, int rows) {
    /** {@code value} gives what is saved, and {@code text} what is shown. */
    public record Field(String name, boolean numeric, IntFunction<@Nullable Object> value, IntFunction<String> text) {
        public static Field words(String name, IntFunction<String> text) {
            return new Field(name, false, text::apply, text);
        }

        public static Field counts(String name, IntToLongFunction value) {
            return new Field(name, true, value::applyAsLong, row -> Counts.text(value.applyAsLong(row)));
        }
    }

    /** What follows the name of the column by which the rows are sorted. */
    public static final String ASCENDING = " ▴";

    public static final String DESCENDING = " ▾";

    void writeCsv(Writer out, Progress progress) throws IOException {
        RowWriter csv = RowWriter.csv(
                out,
                fields.stream()
                        .map(field -> field.name().replace(ASCENDING, "").replace(DESCENDING, ""))
                        .toList());
        for (int row = 0; row < rows; row++) {
            progress.reached((double) row / rows);
            List<@Nullable Object> cells = new ArrayList<>();
            for (Field field : fields) {
                cells.add(field.value().apply(row));
            }
            csv.row(cells);
        }
        csv.flush();
    }
}
