package org.heapspy.chart;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;
import org.heapspy.paint.Meaning;
import org.heapspy.text.CollectionText;
import org.heapspy.timeline.CollectionTable;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.PauseTable;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.StallTable;
import org.jfree.data.xy.XYSeries;

/** The series that a run's index holds, over the range of a time axis. */
record RunSeries(TimeAxis time) {

    List<Series> heapUsed() {
        FrameIndex frames = time.index().frames();
        var range = new Span(frames.first(), frames.end());
        return Series.withPoints(Stream.of(
                Series.of(MinMaxSeries.of("Used", range, time::of, at -> known(frames.used(at))), Meaning.USED),
                new Series(
                        MinMaxSeries.of("Capacity", range, time::of, at -> positive(frames.capacity(at))),
                        Series.BOUND),
                new Series(
                        MinMaxSeries.of(
                                "Heap limit",
                                showsLimit(frames) ? range : new Span(0, 0),
                                time::of,
                                at -> positive(frames.limit(at))),
                        Series.LIMIT)));
    }

    /** A line for each scope, since what a young collection leaves includes the old space's garbage. */
    List<Series> usedAfter() {
        CollectionTable table = time.index().collectionTable();
        return Series.withPoints(Stream.of(GcCollection.Scope.values())
                .map(scope -> Series.of(
                        ofCollections(
                                "After " + CollectionText.of(scope),
                                row -> table.scope(row) == scope
                                        ? known(table.heap(row).after())
                                        : Double.NaN),
                        Meaning.of(scope))));
    }

    List<Series> metaspace() {
        CollectionTable table = time.index().collectionTable();
        return Series.withPoints(Stream.of(
                Series.of(
                        ofCollections(
                                "Metaspace used",
                                row -> known(table.pool(row, GcCollection.Pool.METASPACE)
                                        .after())),
                        Meaning.USED),
                new Series(
                        ofCollections(
                                "Metaspace capacity",
                                row -> positive(table.pool(row, GcCollection.Pool.METASPACE)
                                        .capacity())),
                        Series.BOUND)));
    }

    /** The pause times in milliseconds, plotted at their ends: a series per scope, and one for failed collections. */
    List<Series> pauses() {
        CollectionTable table = time.index().collectionTable();
        Map<GcCollection.Scope, IntStream.Builder> byScope = new EnumMap<>(GcCollection.Scope.class);
        IntStream.Builder failed = IntStream.builder();
        time.index().collectionRows().forEach(row -> {
            IntStream.Builder rows = table.failures(row).isEmpty()
                    ? byScope.computeIfAbsent(table.scope(row), scope -> IntStream.builder())
                    : failed;
            Span pauses = table.pauseRows(row);
            for (int pause = pauses.from(); pause < pauses.to(); pause++) {
                rows.add(pause);
            }
        });
        return Series.withPoints(Stream.concat(
                byScope.entrySet().stream()
                        .map(each -> Series.of(
                                pausesOf(
                                        CollectionText.of(each.getKey()) + " GC",
                                        each.getValue().build()),
                                Meaning.of(each.getKey()))),
                Stream.of(Series.of(pausesOf("failed GC", failed.build()), Meaning.TROUBLE))));
    }

    /** The stall times in milliseconds, plotted at their ends. */
    List<Series> stalls() {
        StallTable stalls = time.index().stallTable();
        return Series.withPoints(Stream.of(Stall.Kind.values()).map(kind -> {
            var series = new XYSeries(CollectionText.of(kind), false);
            MinMaxSeries.add(
                    series,
                    time.index().stallRows().filter(row -> stalls.kind(row) == kind),
                    row -> time.of(stalls.startMicros(row) + stalls.micros(row), Readings.UNKNOWN),
                    row -> known(stalls.micros(row)) / 1000);
            return switch (kind) {
                case ALLOCATION -> Series.of(series, Meaning.TROUBLE);
                case RELOCATION -> Series.of(series, Meaning.COLLECTION_SET);
                case PACING -> new Series(series, theme -> theme.caution);
                case GC_LOCKER -> Series.of(series, Meaning.PINNED);
                case SAFEPOINT -> new Series(series, Series.BOUND);
            };
        }));
    }

    private XYSeries pausesOf(String label, IntStream rows) {
        RunIndex index = time.index();
        PauseTable pauses = index.collectionTable().pauses();
        var series = new XYSeries(label, false);
        MinMaxSeries.add(
                series,
                rows.filter(row -> index.has(pauses.safepoint(row))),
                row -> time.of(pauses.endMicros(row), pauses.safepoint(row)),
                row -> pauses.micros(row) / 1000.0);
        return series;
    }

    private XYSeries ofCollections(String label, IntToDoubleFunction value) {
        CollectionTable table = time.index().collectionTable();
        var series = new XYSeries(label, false);
        MinMaxSeries.add(
                series,
                time.index()
                        .collectionRows()
                        .filter(row ->
                                time.index().has(table.lastSafepoint(row)) && !Double.isNaN(value.applyAsDouble(row))),
                row -> time.of(table.endMicros(row), table.lastSafepoint(row)),
                value);
        return series;
    }

    /** A limit far above all that was ever committed would flatten the other lines. */
    private static boolean showsLimit(FrameIndex frames) {
        return frames.positions()
                .anyMatch(at ->
                        frames.limit(at) > 0 && frames.limit(at) / 8 <= Math.max(frames.used(at), frames.capacity(at)));
    }

    private static double known(long value) {
        return value == Readings.UNKNOWN ? Double.NaN : (double) value;
    }

    private static double positive(long value) {
        return value > 0 ? (double) value : Double.NaN;
    }
}
