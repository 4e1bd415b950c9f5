package org.heapspy.objects;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The space between two rows, in which each horizontal arrow segment gets a track free of other arrows. */
final class Channel {
    /** Room for an arrow's head. */
    private static final double END_ROOM = 17;

    private static final double WIDEST_SPACING = 13;
    private static final double CLEARANCE = 7;

    /** Where an arrow comes in or goes out, through the row above or the row below. */
    record Terminal(Object arrow, double x, boolean above) {}

    private record Crossing(Terminal in, Terminal out) {
        double left() {
            return Math.min(in.x(), out.x());
        }

        double right() {
            return Math.max(in.x(), out.x());
        }

        /** Arrows that turn back nest under their row. The others fan out, so that those going the same way do not cross. */
        int group() {
            if (in.above() == out.above()) {
                return 0;
            }
            return (in.above() ? in : out).x() == left() ? 1 : 2;
        }

        double order() {
            return switch (group()) {
                case 0 -> right() - left();
                case 1 -> -left();
                default -> right();
            };
        }
    }

    private final double top;
    private final double bottom;
    private final List<Terminal> terminals = new ArrayList<>();
    private final List<Crossing> crossings = new ArrayList<>();
    private final Map<Terminal, Double> tracks = new HashMap<>();

    Channel(double top, double bottom) {
        this.top = top;
        this.bottom = bottom;
    }

    /** The distance to the nearest terminal that could be confused with this one. An arrow may go straight across. */
    double clearanceOf(Terminal wanted) {
        double nearest = Double.MAX_VALUE;
        for (Terminal other : terminals) {
            if (!other.arrow().equals(wanted.arrow()) || other.above() == wanted.above()) {
                nearest = Math.min(nearest, Math.abs(other.x() - wanted.x()));
            }
        }
        return nearest;
    }

    Terminal reserve(Terminal terminal) {
        terminals.add(terminal);
        return terminal;
    }

    void connect(Terminal in, Terminal out) {
        if (in.x() != out.x()) {
            crossings.add(new Crossing(in, out));
        }
    }

    /** Call after all arrows are connected. */
    void assignTracks() {
        crossings.sort(Comparator.comparingInt(Crossing::group).thenComparingDouble(Crossing::order));
        int[] levels = new int[crossings.size()];
        for (int next = 0; next < levels.length; next++) {
            for (int earlier = 0; earlier < next; earlier++) {
                if (crossings.get(earlier).left() < crossings.get(next).right() + CLEARANCE
                        && crossings.get(next).left() < crossings.get(earlier).right() + CLEARANCE) {
                    levels[next] = Math.max(levels[next], levels[earlier] + 1);
                }
            }
        }
        int deepest = IntStream.of(levels).max().orElse(0);
        double end = Math.min(END_ROOM, (bottom - top) / 2);
        // The row below already includes the space for its arrowheads.
        double spacing = Math.min(WIDEST_SPACING, (bottom - top - end - 3) / Math.max(1, deepest));
        for (int at = 0; at < levels.length; at++) {
            tracks.put(crossings.get(at).in(), top + end + levels[at] * spacing);
        }
    }

    /** The y coordinate of the track for the arrow that enters here. Empty if it goes straight across. */
    Optional<Double> trackOf(Terminal in) {
        return Optional.ofNullable(tracks.get(in));
    }
}
