package org.heapspy.chart;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.heapspy.analysis.findings.Flow;
import org.heapspy.analysis.findings.Trend;
import org.heapspy.paint.Meaning;
import org.heapspy.timeline.Diagnosis;
import org.heapspy.timeline.RunIndex;
import org.jfree.data.xy.XYSeries;

/** The series that follow a run's bytes. {@code place} puts a point along the chart. */
record FlowSeries(Flow flow, ToDoubleFunction<Trend.Point> place) {
    /** A rate between two single collections is mostly noise, so it is taken over this many stretches at most. */
    private static final int STRETCHES = 50;

    static FlowSeries of(TimeAxis time) {
        return new FlowSeries(
                Diagnosis.evidenceOf(time.index()).flow(), point -> time.of(point.micros(), point.safepoint()));
    }

    /** In seconds since its first safepoint. */
    static FlowSeries fromStart(RunIndex index) {
        long start = index.frames().size() == 0
                ? 0
                : index.frames().timeMicros(index.frames().first());
        return new FlowSeries(Diagnosis.evidenceOf(index).flow(), point -> (point.micros() - start) / 1e6);
    }

    List<Series> rates() {
        boolean promotes = flow.afterCollections().points().stream().anyMatch(point -> point.promotedBytes() > 0);
        return Series.withPoints(Stream.concat(
                Stream.of(Series.of(perSecond("Allocation", point -> (double) point.allocatedBytes()), Meaning.YOUNG)),
                Stream.of(Series.of(
                                perSecond(flow.promotedIsEstimated() ? "Promotion (estimate)" : "Promotion", point ->
                                        (double) point.promotedBytes()),
                                Meaning.OLD))
                        .filter(series -> promotes)));
    }

    List<Series> liveSet() {
        return Series.withPoints(Stream.of(
                Series.of(used("Live set, at most", flow.liveSet()), Meaning.OLD),
                new Series(usedAfter("After any collection"), Series.BOUND)));
    }

    XYSeries usedAfter(String label) {
        return used(label, flow.afterCollections());
    }

    /** In percent. */
    XYSeries paused(String label) {
        return perSecond(label, point -> point.pausedMicros() / 1e4);
    }

    private XYSeries used(String label, Trend trend) {
        var series = new XYSeries(label);
        trend.points().forEach(point -> series.add(place.applyAsDouble(point), (double) point.usedBytes()));
        return series;
    }

    private XYSeries perSecond(String label, ToDoubleFunction<Trend.Point> sum) {
        var series = new XYSeries(label);
        List<Trend.Point> points = flow.afterCollections().points();
        int from = 0;
        for (int to = 1; to < points.size(); to++) {
            long micros = points.get(to).micros() - points.get(from).micros();
            if (micros > 0
                    && (micros * STRETCHES
                                    >= points.get(points.size() - 1).micros()
                                            - points.get(0).micros()
                            || to == points.size() - 1)) {
                series.add(
                        place.applyAsDouble(points.get(to)),
                        (sum.applyAsDouble(points.get(to)) - sum.applyAsDouble(points.get(from))) * 1e6 / micros);
                from = to;
            }
        }
        return series;
    }
}
