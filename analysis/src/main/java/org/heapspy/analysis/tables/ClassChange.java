package org.heapspy.analysis.tables;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.jspecify.annotations.Nullable;

/** A class's figures in one sample, and their change since another sample. An unknown change is null. */
public record ClassChange(
        Report.ClassRow now,
        @Nullable Long instances,
        @Nullable Long bytes) {
    /** Largest first. For a comparison, classes with the same name from different loaders are added up. */
    public static List<ClassChange> between(Report.@Nullable Classes baseline, Report.Classes sample) {
        Stream<ClassChange> rows = baseline == null
                ? sample.rows().stream().map(row -> new ClassChange(row, null, null))
                : compared(baseline, sample);
        return rows.sorted(Comparator.comparingLong((ClassChange row) -> -row.now.bytes())
                        .thenComparing(row -> row.now.name()))
                .toList();
    }

    private static Stream<ClassChange> compared(Report.Classes baseline, Report.Classes sample) {
        Map<String, Report.ClassRow> before = byName(baseline);
        Map<String, Report.ClassRow> after = byName(sample);
        before.forEach((name, old) -> after.putIfAbsent(name, absent(old, sample)));
        return after.values().stream().map(row -> {
            Report.ClassRow old = before.getOrDefault(row.name(), absent(row, baseline));
            return new ClassChange(row, change(old.instances(), row.instances()), change(old.bytes(), row.bytes()));
        });
    }

    /** A class that a sample does not name has no objects, unless the sample names only some classes. */
    private static Report.ClassRow absent(Report.ClassRow other, Report.Classes sample) {
        LongUnaryOperator none = figure -> sample.partial() || figure == Readings.UNKNOWN ? Readings.UNKNOWN : 0;
        return new Report.ClassRow(
                other.name(),
                none.applyAsLong(other.instances()),
                none.applyAsLong(other.bytes()),
                none.applyAsLong(other.allocated()));
    }

    private static Map<String, Report.ClassRow> byName(Report.Classes sample) {
        return sample.rows().stream()
                .collect(Collectors.toMap(
                        Report.ClassRow::name,
                        row -> row,
                        (one, other) -> new Report.ClassRow(
                                one.name(),
                                sum(one.instances(), other.instances()),
                                sum(one.bytes(), other.bytes()),
                                sum(one.allocated(), other.allocated())),
                        HashMap::new));
    }

    private static long sum(long one, long other) {
        return one == Readings.UNKNOWN || other == Readings.UNKNOWN ? Readings.UNKNOWN : one + other;
    }

    private static @Nullable Long change(long before, long after) {
        return before == Readings.UNKNOWN || after == Readings.UNKNOWN ? null : after - before;
    }
}
