package org.heapspy.objects;

import java.awt.geom.Dimension2D;
import java.awt.geom.Rectangle2D;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.heapspy.model.CollectorState;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.Root;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/**
 * Lays out a whole small heap in address order, with lanes for each area below the roots. It uses the most readable
 * style that fits.
 */
final class LaneLayout {
    private static final double[] ROOMY_ZOOMS = {1.6, 1.5, 1.4, 1.3, 1.2, 1.1};
    private static final double ROOMY_CHANNEL = 48;
    private static final double LEAST_CHANNEL = 27;
    private static final double WIDEST_CHANNEL = 100;

    /** The roots get a narrower channel, since their few arrows seldom run horizontally. */
    private static final double ROOTS_SHARE = 0.5;

    private static final double LEAST_ZOOM = 0.6;
    private static final double DENSE_ZOOM = 0.75;
    private static final int MOST_READABLE = 150;

    /** The space at both ends of a lane for arrows that cross it. */
    private static final double MARGIN = 12;

    private static final double NAMES_WIDTH = 22;
    private static final double LONGEST_NAME = 130;

    private final ObjectView view;
    private final CollectorState state;
    private final BoxTexts texts;
    private final @Nullable BadPointer bad;
    private final @Nullable Root onPath;
    private final Dimension2D room;
    private final LaneCutter cutter;
    private final double left;

    /** The heights of a lane's parts, from the top down. */
    private record Pitch(double labels, double box, double channel) {
        Pitch withChannel(double height) {
            return new Pitch(labels, box, height);
        }

        double underRoots() {
            return ROOTS_SHARE * (channel + LEAST_CHANNEL);
        }

        double total() {
            return labels + box + channel;
        }
    }

    LaneLayout(
            ObjectView view,
            CollectorState state,
            BoxTexts texts,
            @Nullable Root onPath,
            @Nullable BadPointer bad,
            Dimension2D room) {
        this.view = view;
        this.state = state;
        this.texts = texts;
        this.onPath = onPath;
        this.bad = bad;
        this.room = room;
        cutter = new LaneCutter(view, state, texts, bad);
        left = MARGIN + (state.areas().size() > 1 ? NAMES_WIDTH : 0);
    }

    Arrangement arrange() {
        if (view.isWorkload() || view.analysis().graph().size() > MOST_READABLE) {
            return dense();
        }
        var plain = new Pitch(LaneBackground.LABELS_HEIGHT, texts.height(), LEAST_CHANNEL);
        var bare = new Pitch(Arrangement.HEAD_ROOM, texts.height(), LEAST_CHANNEL / 2);
        double[] usual = DoubleStream.of(1, 0.9, 0.8)
                .filter(zoom -> zoom >= view.style().leastZoom())
                .toArray();
        // Zoom in only if it adds no lane: arrows between lanes are harder to follow than small text is to read.
        int fewest = cutter.readable(laneWidth(1), true).size();
        return first(
                        ROOMY_ZOOMS,
                        plain.withChannel(ROOMY_CHANNEL),
                        width -> Optional.of(cutter.readable(width, true))
                                .filter(lanes -> lanes.size() == fewest)
                                .orElse(List.of()))
                .or(() -> first(usual, plain, width -> cutter.readable(width, true)))
                .or(() -> first(usual, plain, width -> cutter.readable(width, false)))
                .or(() -> first(usual, plain, width -> cutter.packed(width, true)))
                .or(() -> first(usual, plain, width -> cutter.packed(width, false)))
                .or(() -> first(usual, bare, width -> cutter.packed(width, true)))
                .or(() -> first(usual, bare, width -> cutter.packed(width, false)))
                .or(() -> first(new double[] {0.85, 0.7, LEAST_ZOOM}, plain, width -> cutter.packed(width, false)))
                .orElseGet(this::dense);
    }

    private Optional<Arrangement> first(double[] zooms, Pitch least, DoubleFunction<List<Lane>> cut) {
        for (double zoom : zooms) {
            List<Lane> lanes = cut.apply(laneWidth(zoom));

            double spare = room.getHeight() / zoom - heightOf(lanes, least);
            if (spare >= 0 && (!lanes.isEmpty() || view.analysis().graph().size() == 0)) {
                double channel = Math.min(WIDEST_CHANNEL, least.channel() + spare / (lanes.size() + ROOTS_SHARE));
                Arrangement made = place(lanes, least.withChannel(channel), zoom, false);
                if (made.objects.entrySet().stream()
                        .allMatch(box -> box.getValue().getWidth() + 0.01
                                >= texts.of(box.getKey()).bareWidth())) {
                    return Optional.of(made);
                }
            }
        }
        return Optional.empty();
    }

    private Arrangement dense() {
        for (double usualWidth = 80; ; usualWidth *= 0.95) {
            List<Lane> lanes = cutter.dense(laneWidth(DENSE_ZOOM), usualWidth);
            double box = Math.max(8, Math.min(BoxText.TITLE_HEIGHT + 6, usualWidth * 0.7));
            var pitch = new Pitch(0, box, Math.max(4, box / 3));
            if (heightOf(lanes, pitch) + LaneBackground.LABELS_HEIGHT <= room.getHeight() / DENSE_ZOOM
                    || usualWidth < 1e-4) {
                return place(lanes, pitch, DENSE_ZOOM, true);
            }
        }
    }

    private double laneWidth(double zoom) {
        return Math.max(1, room.getWidth() / zoom - left - MARGIN);
    }

    private double heightOf(List<Lane> lanes, Pitch pitch) {
        return Arrangement.ROOT_HEIGHT
                + pitch.underRoots()
                + byArea(lanes).values().stream()
                        .mapToDouble(ofArea -> heightOfArea(ofArea, pitch))
                        .sum();
    }

    private double heightOfArea(List<Lane> lanes, Pitch pitch) {
        return Math.max(
                lanes.size() * pitch.total(), Label.width(nameOf(lanes.get(0).area(), pitch), false) + 10);
    }

    /** Where height is scarce, the simulator's "fromspace" is "from", and its "Large objects" is "Large". */
    private String nameOf(CollectorState.Area area, Pitch pitch) {
        boolean isScarce =
                pitch.labels() == Arrangement.HEAD_ROOM && view.analysis().snapshot() instanceof ObjectTable;
        String name = Printable.line(isScarce ? area.name().replaceFirst("space$| objects$", "") : area.name());
        return state.areas().size() > 1 ? Label.fitted(name, LONGEST_NAME, false) : "";
    }

    private static Map<CollectorState.Area, List<Lane>> byArea(List<Lane> lanes) {
        return lanes.stream().collect(Collectors.groupingBy(Lane::area, LinkedHashMap::new, Collectors.toList()));
    }

    private Arrangement place(List<Lane> lanes, Pitch pitch, double zoom, boolean dense) {
        var arrangement = new Arrangement(zoom, room.getWidth() / zoom);
        arrangement.isDense = dense;
        arrangement.left = left - MARGIN;
        double rootsTop = Math.max(
                        0,
                        room.getHeight() / zoom - heightOf(lanes, pitch) - (dense ? LaneBackground.LABELS_HEIGHT : 0))
                * 0.3;
        arrangement.rows.add(new Arrangement.Row(rootsTop, rootsTop + Arrangement.ROOT_HEIGHT));
        double top =
                rootsTop + Arrangement.ROOT_HEIGHT + pitch.underRoots() + (dense ? LaneBackground.LABELS_HEIGHT : 0);
        var background = new LaneBackground(view, state, texts, arrangement);
        for (List<Lane> ofArea : byArea(lanes).values()) {
            double height = heightOfArea(ofArea, pitch);
            background.addName(
                    nameOf(ofArea.get(0).area(), pitch), new Rectangle2D.Double(0, top, NAMES_WIDTH, height - 4));
            for (int at = 0; at < ofArea.size(); at++) {
                double laneTop = top + at * pitch.total();

                var placed = new LaneBackground.Placed(
                        ofArea.get(at),
                        left,
                        laneTop + pitch.labels(),
                        pitch.box(),
                        pitch.labels() == LaneBackground.LABELS_HEIGHT
                                || (dense && arrangement.objects.isEmpty() && at == 0));
                placeObjects(placed, arrangement);
                background.add(placed);
            }
            top += height;
        }
        background.finish();
        new RootRow(view, state, onPath, bad, arrangement).place(rootsTop);
        return arrangement;
    }

    private void placeObjects(LaneBackground.Placed placed, Arrangement arrangement) {
        ObjectGraph graph = view.analysis().graph();
        Lane lane = placed.lane();
        int across = graph.at(lane.start());
        for (int object = across == ObjectGraph.NONE ? graph.firstFrom(lane.start()) : across;
                object < graph.firstFrom(lane.end());
                object++) {
            Rectangle2D piece = placed.box(graph.address(object), graph.bytes(object), arrangement.isDense);
            Rectangle2D other = arrangement.objects.get(object);
            // The words go into the widest piece, so that none is left in a sliver at the end of a lane.
            boolean isWidest = other == null || piece.getWidth() > other.getWidth() + 1;
            if (other != null) {
                arrangement.continuations.put(isWidest ? other : piece, object);
            }
            if (isWidest) {
                arrangement.objects.put(object, piece);
            }
        }
        if (bad != null && bad.target() == ObjectGraph.NONE && lane.overlaps(bad.value(), 1)) {
            Rectangle2D place = placed.box(
                    bad.value(), ObjectView.usualBytes(view.analysis().snapshot()), arrangement.isDense);
            if (arrangement.isDense
                    || place.getWidth() >= RootRow.nowhereText(bad).bareWidth()) {
                arrangement.nowhere = place;
            }
        }
    }
}
