package org.heapspy.chart;

import java.util.function.IntToDoubleFunction;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;
import org.heapspy.text.CollectionText;
import org.heapspy.timeline.CollectionTable;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.PauseTable;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.StallTable;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** The series that a run's index holds, over the range of a time axis. */
record RunSeries(TimeAxis time) {
    XYSeriesCollection heapUsed() {
        FrameIndex frames = time.index().frames();
        var range = new Span(frames.first(), frames.end());
        var data = new XYSeriesCollection(MinMaxSeries.of("Used", range, time::of, at -> known(frames.used(at))));
        addUnlessEmpty(data, MinMaxSeries.of("Capacity", range, time::of, at -> positive(frames.capacity(at))));
        if (showsLimit(frames)) {
            data.addSeries(MinMaxSeries.of("Heap limit", range, time::of, at -> positive(frames.limit(at))));
        }
        return data;
    }

    /** A line for each scope, since what a young collection leaves includes the old space's garbage. */
    XYSeriesCollection usedAfter() {
        CollectionTable table = time.index().collectionTable();
        var data = new XYSeriesCollection();
        for (GcCollection.Scope scope : GcCollection.Scope.values()) {
            addUnlessEmpty(
                    data,
                    ofCollections(
                            "After " + CollectionText.of(scope),
                            row -> table.scope(row) == scope
                                    ? known(table.heap(row).after())
                                    : Double.NaN));
        }
        return data;
    }

    XYSeriesCollection metaspace() {
        CollectionTable table = time.index().collectionTable();
        var data = new XYSeriesCollection();
        addUnlessEmpty(
                data,
                ofCollections(
                        "Metaspace used",
                        row -> known(
                                table.pool(row, GcCollection.Pool.METASPACE).after())));
        addUnlessEmpty(
                data,
                ofCollections(
                        "Metaspace capacity",
                        row -> positive(
                                table.pool(row, GcCollection.Pool.METASPACE).capacity())));
        return data;
    }

    /** In milliseconds, each at its end. */
    XYSeriesCollection pausesAndStalls() {
        RunIndex index = time.index();
        PauseTable others = index.collectionTable().pauses();
        StallTable stalls = index.stallTable();
        var pauses = new XYSeries("Pause", false);
        MinMaxSeries.add(
                pauses, index.pausePositions(), time::of, at -> index.frames().pauseMicros(at) / 1000.0);
        MinMaxSeries.add(
                pauses,
                index.otherPauseRows(),
                row -> time.of(others.endMicros(row), others.safepoint(row)),
                row -> others.micros(row) / 1000.0);
        var data = new XYSeriesCollection(pauses);
        for (Stall.Kind kind : Stall.Kind.values()) {
            var series = new XYSeries(CollectionText.of(kind), false);
            MinMaxSeries.add(
                    series,
                    index.stallRows().filter(row -> stalls.kind(row) == kind),
                    row -> time.of(stalls.startMicros(row) + stalls.micros(row), Readings.UNKNOWN),
                    row -> known(stalls.micros(row)) / 1000);
            addUnlessEmpty(data, series);
        }
        return data;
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

    private static void addUnlessEmpty(XYSeriesCollection data, XYSeries series) {
        if (!series.isEmpty()) {
            data.addSeries(series);
        }
    }

    private static double known(long value) {
        return value == Readings.UNKNOWN ? Double.NaN : (double) value;
    }

    private static double positive(long value) {
        return value > 0 ? (double) value : Double.NaN;
    }
}
