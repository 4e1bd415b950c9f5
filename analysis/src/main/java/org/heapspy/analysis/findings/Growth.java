package org.heapspy.analysis.findings;

import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A stretch over which the floor of some use, which is what no later collection frees, rises steadily to the last point.
 * The use at {@code first} is that floor.
 */
record Growth(Trend.Point first, Trend.Point last) {
    /** Growth may start after a time of calm, so each of these shares of the way is tried as its start. */
    private static final double[] STARTS = {0, 0.3, 0.5, 0.7, 0.85};

    /** A heap that ends full needs an explanation, even if that lies in the last hours of a month. */
    private static final double[] LATE_STARTS = {0.93, 0.97, 0.99, 0.997};

    /** Where the floor is read. The ends are left out, since one has the start-up and the other rests on a single point. */
    private static final double[] MARKS = {0.1, 0.3, 0.5, 0.7, 0.9};

    /** Even growth gives each of the four steps between the marks a quarter. A cache that has warmed up gives the last none. */
    static final double LEAST_STEP = 0.1;

    /** Of the first half's rate. A cache fills ever more slowly, as more of its requests hit. */
    private static final double LEAST_LATE_RATE = 0.5;

    /** A leak follows either the clock or the work, so growth need be even by one measure only. By neither may it have stopped. */
    private static final List<ToLongFunction<Trend.Point>> MEASURES =
            List.of(Trend.Point::micros, Trend.Point::allocatedBytes);

    /** Of the whole rise, in about the last third. */
    static final double LEAST_AT_END = 0.04;

    /**
     * The longest first.
     *
     * @param ceiling a use at which growth stops for lack of room, and not because it is over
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
        // What start-up filled is no part of it.
        boolean hasStartUp = levels[0] - floor.points.get(0).usedBytes() > rise / 2;
        return Optional.of(new Growth((hasStartUp ? floor.from(MARKS[0], measure) : floor).points.get(0), last));
    }

    /** Points, each with the least use from there on. */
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

        /** At a share of the way, between the two points around that. */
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
