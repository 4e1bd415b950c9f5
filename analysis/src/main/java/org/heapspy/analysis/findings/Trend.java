package org.heapspy.analysis.findings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Memory use over a run. When there are too many points, each pair is replaced by the point with the lower use. */
public final class Trend {
    private static final int MOST_POINTS = 2048;

    /** The use after a collection. The last three figures are totals since the first collection. */
    public record Point(
            long safepoint, long micros, long usedBytes, long allocatedBytes, long promotedBytes, long pausedMicros) {
        Point withUse(long bytes) {
            return new Point(safepoint, micros, bytes, allocatedBytes, promotedBytes, pausedMicros);
        }
    }

    private final List<Point> points = new ArrayList<>();
    private int perPoint = 1;
    private int inLast;

    public List<Point> points() {
        return Collections.unmodifiableList(points);
    }

    void clear() {
        points.clear();
        perPoint = 1;
        inLast = 0;
    }

    void add(Point point) {
        if (inLast > 0 && inLast < perPoint) {
            inLast++;
            lowerLast(point);
            return;
        } else if (points.size() == MOST_POINTS) {
            List<Point> halved = IntStream.range(0, MOST_POINTS / 2)
                    .mapToObj(pair -> lower(points.get(2 * pair), points.get(2 * pair + 1)))
                    .toList();
            points.clear();
            points.addAll(halved);
            perPoint *= 2;
        }
        points.add(point);
        inLast = 1;
    }

    /** Replaces the last point if the new point's use is lower. */
    void lowerLast(Point point) {
        points.set(points.size() - 1, lower(points.get(points.size() - 1), point));
    }

    Optional<Point> last() {
        return points.isEmpty() ? Optional.empty() : Optional.of(points.get(points.size() - 1));
    }

    /** Both ends are included. */
    List<Point> between(long fromMicros, long toMicros) {
        return points.stream()
                .filter(point -> point.micros() >= fromMicros && point.micros() <= toMicros)
                .toList();
    }

    OptionalLong medianIn(Stretch stretch) {
        return medianBetween(stretch.fromMicros(), stretch.toMicros());
    }

    OptionalLong medianBetween(long fromMicros, long toMicros) {
        List<Point> within = between(fromMicros, toMicros);
        return within.stream()
                .mapToLong(Point::usedBytes)
                .sorted()
                .skip(within.size() / 2)
                .findFirst();
    }

    /** The lowest use from a time on, which is the memory that no later collection freed. */
    OptionalLong floorFrom(long micros) {
        return between(micros, Long.MAX_VALUE).stream()
                .mapToLong(Point::usedBytes)
                .min();
    }

    /** The least-squares slope of use over time. */
    OptionalDouble bytesPerSecond() {
        double meanTime = points.stream().mapToLong(Point::micros).average().orElse(0);
        double spread = points.stream()
                .mapToDouble(point -> Math.pow(point.micros() - meanTime, 2))
                .sum();
        return spread == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(1e6
                        * points.stream()
                                .mapToDouble(point -> (point.micros() - meanTime) * point.usedBytes())
                                .sum()
                        / spread);
    }

    private static Point lower(Point one, Point other) {
        return other.usedBytes() < one.usedBytes() ? other : one;
    }
}
