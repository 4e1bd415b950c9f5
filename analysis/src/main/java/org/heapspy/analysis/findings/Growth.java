package org.heapspy.analysis.findings;

import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A stretch over which the <i>floor</i> of memory use rises steadily until the last point. The floor at a point is the
 * lowest use from that point on: the memory that no later collection frees. The use of {@code first} is its floor.
 */
record Growth(Trend.Point first, Trend.Point last) {
    /** Growth may start after a quiet period, so each of these fractions of the run is tried as its start. */
    private static final double[] STARTS = {0, 0.3, 0.5, 0.7, 0.85};

    /** Also tried if the heap ends full, since the cause may lie in the last hours of a month-long run. */
    private static final double[] LATE_STARTS = {0.93, 0.97, 0.99, 0.997};

    /**
     * The fractions of the stretch at which the floor is measured. The very start includes start-up, and the very end
     * depends on a single point.
     */
    private static final double[] MARKS = {0.1, 0.3, 0.5, 0.7, 0.9};

    /**
     * The minimum share of the rise in each of the four steps between the marks. Even growth puts a quarter in each
     * step, and a warmed-up cache puts nothing in the last.
     */
    static final double LEAST_STEP = 0.1;

    /**
     * The second half must grow at this share of the first half's rate. A cache fills ever more slowly, as its hit rate
     * rises.
     */
    private static final double LEAST_LATE_RATE = 0.5;

    /**
     * A leak follows either time or work, so growth need only be even by one measure. It must not have stopped by
     * either.
     */
    private static final List<ToLongFunction<Trend.Point>> MEASURES =
            List.of(Trend.Point::micros, Trend.Point::allocatedBytes);

    /** The minimum share of the rise that happens in roughly the last third. */
    static final double LEAST_AT_END = 0.04;

    /**
     * Finds the stretches of growth that end at the last point, longest first.
     *
     * @param ceiling the use at which growth stops only because the memory is full
     */
    static Stream<Growth> in(List<Trend.Point> points, long ceiling) {
        if (points.size() < 2) {
            return Stream.empty();
        }
        var floor = new Floor(points);
        boolean endsFull = points.get(points.size() - 1).usedBytes() >= ceiling;
        return DoubleStream.concat(
                        DoubleStream.of(STARTS), endsFull ? DoubleStream.of(LATE_STARTS) : DoubleStream.empty())
                .boxed()
                .flatMap(start -> MEASURES.stream()
                        .flatMap(measure -> from(floor.from(start, measure), measure, ceiling).stream()));
    }

    long bytes() {
        return last.usedBytes() - first.usedBytes();
    }

    Stretch stretch() {
        return Stretch.between(first, last);
    }

    private static Optional<Growth> from(Floor floor, ToLongFunction<Trend.Point> measure, long ceiling) {
        double[] levels =
                DoubleStream.of(MARKS).map(mark -> floor.at(mark, measure)).toArray();
        double rise = levels[levels.length - 1] - levels[0];
        boolean even = rise > 0
                && IntStream.range(1, levels.length).allMatch(at -> levels[at] - levels[at - 1] >= LEAST_STEP * rise);
        Trend.Point last = floor.points.get(floor.points.size() - 1);
        boolean slows = levels[4] - levels[2] < LEAST_LATE_RATE * (levels[2] - levels[0]);
        boolean goesOn = last.usedBytes() >= ceiling
                || (!slows
                        && MEASURES.stream()
                                .allMatch(each -> !floor.advancesBy(each)
                                        || floor.at(0.95, each) - floor.at(0.65, each) >= LEAST_AT_END * rise));
        if (!even || !goesOn) {
            return Optional.empty();
        }
        // Exclude the memory that start-up filled.
        boolean hasStartUp = levels[0] - floor.points.get(0).usedBytes() > rise / 2;
        return Optional.of(new Growth((hasStartUp ? floor.from(MARKS[0], measure) : floor).points.get(0), last));
    }

    /** The points, with each use lowered to the floor. */
    private static final class Floor {
        final List<Trend.Point> points;

        Floor(List<Trend.Point> raw) {
            var lowered = new Trend.Point[raw.size()];
            long least = Long.MAX_VALUE;
            for (int at = raw.size() - 1; at >= 0; at--) {
                least = Math.min(least, raw.get(at).usedBytes());
                lowered[at] = raw.get(at).withUse(least);
            }
            points = List.of(lowered);
        }

        Floor from(double share, ToLongFunction<Trend.Point> measure) {
            return new Floor(points.subList(indexAt(placeOf(share, measure), measure), points.size()));
        }

        boolean advancesBy(ToLongFunction<Trend.Point> measure) {
            return placeOf(1, measure) > placeOf(0, measure);
        }

        /** The floor at a fraction of the stretch, interpolated between the two nearest points. */
        double at(double share, ToLongFunction<Trend.Point> measure) {
            double place = placeOf(share, measure);
            int next = indexAt(place, measure);
            Trend.Point after = points.get(next);
            Trend.Point before = points.get(Math.max(0, next - 1));
            long width = measure.applyAsLong(after) - measure.applyAsLong(before);
            return width <= 0
                    ? after.usedBytes()
                    : after.usedBytes()
                            - (after.usedBytes() - before.usedBytes()) * (measure.applyAsLong(after) - place) / width;
        }

        private double placeOf(double share, ToLongFunction<Trend.Point> measure) {
            long first = measure.applyAsLong(points.get(0));
            return first + share * (measure.applyAsLong(points.get(points.size() - 1)) - first);
        }

        private int indexAt(double place, ToLongFunction<Trend.Point> measure) {
            return IntStream.range(0, points.size())
                    .filter(at -> measure.applyAsLong(points.get(at)) >= place)
                    .findFirst()
                    .orElse(points.size() - 1);
        }
    }
}
