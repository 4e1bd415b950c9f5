package org.heapspy.analysis.tables;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.heapspy.model.Run;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;
import org.jspecify.annotations.Nullable;

/** The table with a row for each summary, or for each name that an enum's summary counts. */
public final class SummaryColumns {
    public record Row(
            StreamRow stream,
            @Nullable String name,
            long value,
            @Nullable Long total) {}

    public static final Table<Row> TABLE = StreamRow.COLUMNS
            .from(Row::stream)
            .plus(List.of(
                    Column.text("name", "Name", Row::name),
                    Column.of("value", "Value", Type.COUNT, Row::value),
                    Column.of("total", "Total", Type.COUNT, Row::total)));

    private SummaryColumns() {}

    public static RowSource<Row> rows(Run run) {
        return RowSource.ofFrames(TABLE, (frame, rows) -> {
            for (StreamRow stream : StreamRow.all(run, frame)) {
                long[] summary = requireNonNullElse(stream.data().summary(), new long[0]);
                boolean perName = stream.layout().countsNamesIn(summary);
                for (int item = 0; item < (perName ? summary.length : Math.min(1, summary.length)); item++) {
                    rows.accept(new Row(
                            stream,
                            perName ? stream.layout().enumName(item) : null,
                            summary[item],
                            stream.layout().hasTotalIn(summary) ? summary[1] : null));
                }
            }
        });
    }
}
