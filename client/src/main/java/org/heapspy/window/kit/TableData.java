package org.heapspy.window.kit;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.heapspy.export.RowWriter;
import org.heapspy.model.Counts;
import org.heapspy.timeline.Progress;
import org.jspecify.annotations.Nullable;

/** The contents of a table at one moment. It never changes, so it can be saved on another thread. */
public record TableData(List<Field> fields, int rows, int sortedColumn, boolean descending) {
    private static final int UNSORTED = -1;

    public TableData(List<Field> fields, int rows) {
        this(fields, rows, UNSORTED, false);
    }

    /** {@code value} gives what is saved, and {@code text} what is shown. */
    public record Field(String name, boolean numeric, IntFunction<@Nullable Object> value, IntFunction<String> text) {
        public static Field words(String name, IntFunction<String> text) {
            return new Field(name, false, text::apply, text);
        }

        public static Field counts(String name, IntToLongFunction value) {
            return new Field(name, true, value::applyAsLong, row -> Counts.text(value.applyAsLong(row)));
        }
    }

    /** The name of a column, with an arrow if the rows are sorted by it. */
    String heading(int column) {
        String arrow = descending ? " ▾" : " ▴";
        return fields.get(column).name() + (column == sortedColumn ? arrow : "");
    }

    List<String> headings() {
        return IntStream.range(0, fields.size()).mapToObj(this::heading).toList();
    }

    void writeCsv(Writer out, Progress progress) throws IOException {
        RowWriter csv = RowWriter.csv(out, fields.stream().map(Field::name).toList());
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
