package org.heapspy.chart;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.heapspy.analysis.findings.Flow;
import org.heapspy.analysis.findings.Trend;
import org.heapspy.paint.Meaning;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Timeline;
import org.jfree.data.xy.XYSeries;

/** The series for a run's allocation, promotion and usage, per process. {@code place} gives a point's x value. */
record FlowSeries(List<Flow> flows, ToDoubleFunction<Trend.Point> place) {
    /** Rates are averaged over at most this many intervals, since the rate between two collections is mostly noise. */
    private static final int STRETCHES = 50;

    static FlowSeries of(Timeline timeline, TimeAxis time) {
        return new FlowSeries(timeline.flowsOf(time.index()), point -> time.of(point.micros(), point.safepoint()));
    }

    /** Places points by the seconds since the run's first safepoint. */
    static FlowSeries fromStart(Timeline timeline, RunIndex index) {
        long start = index.frames().size() == 0
                ? 0
                : index.frames().timeMicros(index.frames().first());
        return new FlowSeries(timeline.flowsOf(index), point -> (point.micros() - start) / 1e6);
    }

    List<Series> rates() {
        boolean estimated = flows.stream().anyMatch(Flow::promotedIsEstimated);
        return Series.withPoints(Stream.of(
                Series.of(
                        perSecond("Allocation", Flow::knowsAllocation, point -> (double) point.allocatedBytes()),
                        Meaning.YOUNG),
                Series.of(
                        perSecond(
                                estimated ? "Promotion (estimate)" : "Promotion",
                                flow -> flow.knowsPromotion()
                                        && flow.afterCollections().points().stream()
                                                .anyMatch(point -> point.promotedBytes() > 0),
                                point -> (double) point.promotedBytes()),
                        Meaning.OLD)));
    }

    List<Series> liveSet() {
        return Series.withPoints(Stream.of(
                Series.of(used("Live set, at most", Flow::liveSet), Meaning.OLD),
                new Series(usedAfter("After any collection"), Series.BOUND)));
    }

    XYSeries usedAfter(String label) {
        return used(label, Flow::afterCollections);
    }

    /** The percentage of time spent paused. */
    XYSeries paused(String label) {
        return perSecond(label, flow -> true, point -> point.pausedMicros() / 1e4);
    }

    private XYSeries used(String label, Function<Flow, Trend> trend) {
        return ofEach(
                label,
                flow -> true,
                (flow, series) -> trend.apply(flow)
                        .points()
                        .forEach(point -> series.add(place.applyAsDouble(point), (double) point.usedBytes())));
    }

    private XYSeries perSecond(String label, Predicate<Flow> knows, ToDoubleFunction<Trend.Point> sum) {
        return ofEach(
                label, knows, (flow, series) -> addRates(flow.afterCollections().points(), sum, series));
    }

    private XYSeries ofEach(String label, Predicate<Flow> wanted, BiConsumer<Flow, XYSeries> adding) {
        var series = new XYSeries(label);
        flows.stream().filter(wanted).forEach(flow -> adding.accept(flow, series));
        return series;
    }

    private void addRates(List<Trend.Point> points, ToDoubleFunction<Trend.Point> sum, XYSeries series) {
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
    }
}
