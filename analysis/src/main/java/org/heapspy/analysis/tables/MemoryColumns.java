package org.heapspy.analysis.tables;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Report;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.Type;

/** The table of a process's memory by kind, as of its latest sample. */
public final class MemoryColumns {
    /** A sample has a row for each kind that it distinguishes. The rows add up to its resident size. */
    public record Row(ProcessSample sample, MemoryKind kind) {}

    public static final Table<Row> TABLE = new Table<>(List.of(
            Column.of("kind", "Kind", Type.choice(MemoryKind.class), Row::kind),
            Column.of("bytes", "Size", Type.BYTES, row -> row.sample.kinds().get(row.kind)),
            Column.of("basis", "Basis", Type.choice(ProcessSample.Basis.class), row -> row.sample.basis()),
            Column.number("timeMs", "Time", Type.UPTIME, row -> row.sample.micros()),
            Column.number("swapBytes", "Swap of all", Type.BYTES, row -> row.sample.swapBytes()),
            Column.number(
                    "containerLimitBytes",
                    "Container's limit",
                    Type.BYTES,
                    row -> row.sample.container().limitBytes()),
            Column.number("otherChargesBytes", "Its other charges", Type.BYTES, row -> row.sample.otherChargesBytes()),
            Column.number("process", "Process", Type.ID, row -> row.sample.process())));

    private MemoryColumns() {}

    /** The largest kind first. */
    public static Stream<Row> rowsOf(ProcessSample sample) {
        return sample.kinds().entrySet().stream()
                .sorted(Map.Entry.<MemoryKind, Long>comparingByValue().reversed())
                .map(kind -> new Row(sample, kind.getKey()));
    }

    public static RowSource<Row> rows() {
        Map<Integer, ProcessSample> latest = new TreeMap<>();
        return new RowSource<>(TABLE) {
            @Override
            public void report(Report report, Consumer<Row> rows) {
                if (report instanceof ProcessSample sample) {
                    latest.put(sample.process(), sample);
                }
            }

            @Override
            public void finish(Consumer<Row> rows) {
                latest.values().stream().flatMap(MemoryColumns::rowsOf).forEach(rows);
            }
        };
    }
}
