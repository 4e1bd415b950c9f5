package org.heapspy.objects;

import static java.util.Objects.requireNonNullElse;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.heapspy.timeline.Span;
import org.jspecify.annotations.Nullable;

/**
 * Routes arrows along the channels between rows, and across a row only where there is no box or label. An arrow starts
 * under its field. It ends on top of a box in a lower row, and otherwise under the box.
 */
final class ArrowRouter {
    private static final double MARGIN = 3;
    private static final double STEP = 4;
    private static final double HEAD_CLEARANCE = 10;
    private static final double LINE_CLEARANCE = 5;
    private static final double LEAST_SIDE_ARROW = 20;

    // Routing penalties, expressed as equivalent arrow length.
    private static final double CROWDING = 80;
    private static final double BEND = 24;
    private static final double SQUEEZE = 60;

    /** An arrow to route. {@code field} is the cell that it starts from, or null if it starts from the box itself. */
    record Request(Object key, Rectangle2D from, @Nullable Rectangle2D field, Rectangle2D to) {}

    private record Leg(Channel channel, Channel.Terminal in, Channel.Terminal out) {}

    private final Arrangement arrangement;
    private final List<List<Rectangle2D>> obstacles;
    private final List<Channel> channels = new ArrayList<>();

    /** {@code taken} holds the bounds of the boxes and labels to avoid. */
    ArrowRouter(Arrangement arrangement, Collection<Rectangle2D> taken, double height) {
        this.arrangement = arrangement;
        List<Arrangement.Row> rows = arrangement.rows;
        obstacles = rows.stream()
                .map(row -> taken.stream()
                        .filter(box -> box.getMaxY() > row.top() && box.getY() < row.bottom())
                        .toList())
                .toList();
        for (int row = 0; row <= rows.size(); row++) {
            channels.add(new Channel(
                    row == 0 ? 0 : rows.get(row - 1).bottom(),
                    row == rows.size() ? height : rows.get(row).top()));
        }
    }

    /** The corners of each arrow, by its key. */
    Map<Object, List<Point2D>> route(List<Request> requests) {
        Map<Object, List<Point2D>> routes = new HashMap<>();
        Map<Request, Channel.Terminal> starts = new LinkedHashMap<>();
        // Route arrows from fields first, since their start is fixed, and then shorter arrows before longer ones.
        for (Request arrow : requests.stream()
                .sorted(Comparator.comparing((Request each) -> each.field() == null)
                        .thenComparingDouble(each ->
                                Math.abs(each.to().getCenterX() - each.from().getCenterX())))
                .toList()) {
            Optional<List<Point2D>> straight = arrangement.isDense ? Optional.of(direct(arrow)) : sideways(arrow);
            straight.ifPresentOrElse(line -> routes.put(arrow.key(), line), () -> starts.put(arrow, start(arrow)));
        }
        Map<Request, List<Leg>> legs = new LinkedHashMap<>();
        starts.forEach((arrow, start) -> legs.put(arrow, lead(arrow, start)));
        channels.forEach(Channel::assignTracks);
        legs.forEach((arrow, way) -> routes.put(arrow.key(), cornersOf(arrow, way)));
        return routes;
    }

    private static List<Point2D> direct(Request arrow) {
        boolean down = arrow.to().getY() > arrow.from().getMaxY();
        var from = new Point2D.Double(
                arrow.from().getCenterX(),
                down ? arrow.from().getMaxY() : arrow.from().getY());
        var to = new Point2D.Double(
                arrow.to().getCenterX(),
                arrow.to().getMaxY() < arrow.from().getY()
                        ? arrow.to().getMaxY()
                        : arrow.to().getY());
        return from.y == to.y
                ? List.of(from, new Point2D.Double(from.x - 2, from.y - 9), new Point2D.Double(to.x + 2, to.y - 9), to)
                : List.of(from, to);
    }

    /** A straight arrow from the right edge to the next box, as in a linked list, if nothing is in the way. */
    private Optional<List<Point2D>> sideways(Request arrow) {
        Rectangle2D exit = requireNonNullElse(arrow.field(), arrow.from());
        double gap = arrow.to().getX() - arrow.from().getMaxX();
        double y = exit.getCenterY();
        boolean isClear = gap >= LEAST_SIDE_ARROW
                && exit.getMaxX() > arrow.from().getMaxX() - 1
                && y > arrow.to().getY()
                && y < arrow.to().getMaxY()
                && obstacles.get(rowOf(exit)).stream()
                        .noneMatch(box -> box.intersects(arrow.from().getMaxX() + 1, y - MARGIN, gap - 2, 2 * MARGIN));
        return isClear
                ? Optional.of(List.of(
                        new Point2D.Double(exit.getMaxX(), y),
                        new Point2D.Double(arrow.to().getX(), y)))
                : Optional.empty();
    }

    private Channel.Terminal start(Request arrow) {
        int row = rowOf(arrow.from());
        if (arrow.field() != null) {
            return channels.get(row + 1)
                    .reserve(new Channel.Terminal(arrow.key(), arrow.field().getCenterX(), true));
        }
        boolean atTop = rowOf(arrow.to()) < row && hasOpenTop(arrow.from());
        return port(arrow, arrow.from(), atTop, arrow.from().getCenterX());
    }

    private List<Leg> lead(Request arrow, Channel.Terminal start) {
        boolean endsOnTop = rowOf(arrow.to()) > rowOf(arrow.from()) && hasOpenTop(arrow.to());
        int last = rowOf(arrow.to()) + (endsOnTop ? 0 : 1);
        List<Leg> legs = new ArrayList<>();
        Channel.Terminal in = start;
        for (int at = rowOf(arrow.from()) + (start.above() ? 1 : 0); at != last; ) {
            boolean down = at < last;
            double x = passage(arrow, down ? at : at - 1, in.x());
            legs.add(leg(at, in, channels.get(at).reserve(new Channel.Terminal(arrow.key(), x, !down))));
            at += down ? 1 : -1;
            in = channels.get(at).reserve(new Channel.Terminal(arrow.key(), x, down));
        }
        legs.add(leg(last, in, port(arrow, arrow.to(), endsOnTop, in.x())));
        return legs;
    }

    private Leg leg(int channel, Channel.Terminal in, Channel.Terminal out) {
        channels.get(channel).connect(in, out);
        return new Leg(channels.get(channel), in, out);
    }

    /** The best place on an edge of a box for an arrow that comes from {@code near}. */
    private Channel.Terminal port(Request arrow, Rectangle2D box, boolean onTop, double near) {
        Channel channel = channels.get(rowOf(box) + (onTop ? 0 : 1));
        double wanted = onTop ? box.getCenterX() : near;
        return channel.reserve(DoubleStream.concat(DoubleStream.of(near), portsOf(box))
                .filter(x -> x >= box.getX() + inset(box)
                        && x <= box.getMaxX() - inset(box)
                        && (!onTop || isOpenAbove(box, x)))
                .mapToObj(x -> new Channel.Terminal(arrow.key(), x, !onTop))
                .min(Comparator.comparingDouble(port -> crowding(channel, port, HEAD_CLEARANCE)
                        + (port.x() == near ? 0 : BEND + Math.abs(port.x() - wanted) / 4)))
                .orElseThrow());
    }

    private static double inset(Rectangle2D box) {
        return Math.min(box.getWidth() / 2 - 0.01, box.getHeight() > Arrangement.ROOT_HEIGHT ? 6 : 12);
    }

    private static DoubleStream portsOf(Rectangle2D box) {
        int eachSide = (int) ((box.getWidth() / 2 - inset(box)) / 2);
        return IntStream.rangeClosed(-eachSide, eachSide).mapToDouble(at -> box.getCenterX() + 2 * at);
    }

    private boolean hasOpenTop(Rectangle2D box) {
        return portsOf(box).anyMatch(x -> isOpenAbove(box, x));
    }

    private boolean isOpenAbove(Rectangle2D box, double x) {
        return obstacles.get(rowOf(box)).stream()
                .noneMatch(other -> other.getY() < box.getY()
                        && other.getMaxY() <= box.getY() + 1
                        && x > other.getX() - 2 * MARGIN
                        && x < other.getMaxX() + 2 * MARGIN);
    }

    /** Where to cross a row. The margins at its ends are always free. */
    private double passage(Request arrow, int row, double from) {
        double to = arrow.to().getCenterX();
        double best = arrangement.width;
        double least = Double.MAX_VALUE;
        for (double[] gap : gapsIn(row)) {
            double squeeze = gap[1] - gap[0] < STEP ? SQUEEZE : 0;
            int steps = (int) ((gap[1] - gap[0]) / STEP);
            double first = gap[0] + (gap[1] - gap[0] - steps * STEP) / 2;
            for (double x : DoubleStream.concat(
                            DoubleStream.of(from, to),
                            IntStream.rangeClosed(0, steps).mapToDouble(at -> first + at * STEP))
                    .filter(each -> each >= gap[0] && each <= gap[1])
                    .toArray()) {
                double cost = Math.abs(x - from) + Math.abs(x - to) + squeeze + (x == from || x == to ? 0 : BEND);
                if (cost < least) {
                    cost += crowding(channels.get(row), new Channel.Terminal(arrow.key(), x, false), LINE_CLEARANCE)
                            + crowding(
                                    channels.get(row + 1), new Channel.Terminal(arrow.key(), x, true), LINE_CLEARANCE)
                            + Math.max(0, 2 * STEP - Math.min(x - gap[0], gap[1] - x));
                    best = cost < least ? x : best;
                    least = Math.min(least, cost);
                }
            }
        }
        return best;
    }

    private List<double[]> gapsIn(int row) {
        List<double[]> gaps = new ArrayList<>();
        double free = arrangement.left + MARGIN;
        for (Rectangle2D box : obstacles.get(row).stream()
                .sorted(Comparator.comparingDouble(Rectangle2D::getX))
                .toList()) {
            if (box.getX() - MARGIN >= free) {
                gaps.add(new double[] {free, box.getX() - MARGIN});
            }
            free = Math.max(free, box.getMaxX() + MARGIN);
        }
        gaps.add(new double[] {free, Math.max(free, arrangement.width - 1)});
        return gaps;
    }

    private static double crowding(Channel channel, Channel.Terminal terminal, double wanted) {
        double missing = Math.max(0, wanted - channel.clearanceOf(terminal));
        return CROWDING * missing * missing / LINE_CLEARANCE;
    }

    private List<Point2D> cornersOf(Request arrow, List<Leg> legs) {
        Channel.Terminal first = legs.get(0).in();
        Channel.Terminal last = legs.get(legs.size() - 1).out();
        List<Point2D> corners = new ArrayList<>();
        corners.add(new Point2D.Double(
                first.x(), first.above() ? arrow.from().getMaxY() : arrow.from().getY()));
        for (Leg leg : legs) {
            leg.channel().trackOf(leg.in()).ifPresent(y -> {
                corners.add(new Point2D.Double(leg.in().x(), y));
                corners.add(new Point2D.Double(leg.out().x(), y));
            });
        }
        corners.add(new Point2D.Double(
                last.x(), last.above() ? arrow.to().getMaxY() : arrow.to().getY()));
        return corners;
    }

    private int rowOf(Rectangle2D box) {
        return new Span(0, arrangement.rows.size() - 1)
                .firstWhere(row -> arrangement.rows.get(row).bottom() >= box.getCenterY());
    }
}
