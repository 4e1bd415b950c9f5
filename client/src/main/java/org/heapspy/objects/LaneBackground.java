package org.heapspy.objects;

import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.heapspy.model.CollectorState;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.TeachingAids;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.text.Printable;

/** Draws what lies behind and above the objects in lanes: free memory, regions, cards, and the collector's pointers. */
final class LaneBackground {
    static final double LABELS_HEIGHT = 23;

    private static final double LABEL_GAP = 8;

    /** A lane in the picture. {@code top} and {@code height} are those of its boxes. */
    record Placed(Lane lane, double left, double top, double height, boolean hasRoomForLabels) {
        Rectangle2D span(long from, long bytes) {
            return new Rectangle2D.Double(left + lane.x(from), top, lane.x(from + bytes) - lane.x(from), height);
        }

        /** Like {@link #span}, but with a gap to its neighbours. */
        Rectangle2D box(long from, long bytes, boolean dense) {
            Rectangle2D span = span(from, bytes);
            double gap = Math.min(dense ? 2 : LaneCutter.GAP, span.getWidth() / 3);
            return new Rectangle2D.Double(span.getX() + gap / 2, top, span.getWidth() - gap, height);
        }

        double labelsTop() {
            return top - LABELS_HEIGHT;
        }
    }

    private final Theme theme;
    private final ObjectView view;
    private final CollectorState state;
    private final BoxTexts texts;
    private final Arrangement arrangement;
    private final Drawing background;
    private final Map<Long, Long> linkedHoles;
    private final List<Placed> lanes = new ArrayList<>();

    LaneBackground(ObjectView view, CollectorState state, BoxTexts texts, Arrangement arrangement) {
        this.view = view;
        this.state = state;
        this.texts = texts;
        this.arrangement = arrangement;
        theme = view.theme();
        background = arrangement.background;
        linkedHoles = arrangement.isDense ? Map.of() : LaneCutter.linkedHoles(state);
    }

    void addName(String name, Rectangle2D strip) {
        if (!name.isEmpty()) {
            background.add(Patch.filled(Patch.rounded(strip, 4), theme.chrome));
            background.add(Label.turned(name, strip.getCenterX(), strip.getCenterY(), theme.text));
        }
    }

    void add(Placed placed) {
        lanes.add(placed);
        Lane lane = placed.lane();
        background.add(Patch.filled(placed.span(lane.start(), lane.end() - lane.start()), theme.of(Meaning.FREE)));
        for (CollectorState.Range range : state.ranges()) {
            if (lane.overlaps(range.start(), range.bytes())) {
                addRange(range, placed);
            }
        }
        for (TeachingAids.Part part : state.aids().parts()) {
            if (lane.overlaps(part.start(), part.bytes())) {
                background.add(Patch.outlined(frameOf(placed, part.start(), part.bytes()), theme.quiet, 0.8f));
            }
        }
    }

    /** Places the labels in the remaining space, by priority: pointers, then regions, then addresses. */
    void finish() {
        // Go from right to left, since a label at the end of a lane can only shift left.
        state.pointers().stream()
                .sorted(Comparator.comparingLong(CollectorState.Pointer::address)
                        .reversed())
                .collect(Collectors.groupingBy(
                        CollectorState.Pointer::address,
                        LinkedHashMap::new,
                        Collectors.mapping(CollectorState.Pointer::name, Collectors.joining(" = "))))
                .forEach((address, names) ->
                        laneAt(address).ifPresent(placed -> addPointer(Printable.line(names), address, placed)));
        if (!arrangement.isDense) {
            for (Placed placed : lanes) {
                state.aids().parts().stream()
                        .filter(part -> placed.lane().overlaps(part.start(), part.bytes()))
                        .forEach(part -> addPartName(part, placed));
            }
            addAddresses();
        }
        lanes.forEach(this::addRow);
    }

    /** Arrows may run where a lane's labels would be, if it has none. */
    private void addRow(Placed placed) {
        boolean hasLabels = background.labels().stream()
                .anyMatch(label -> !label.turned()
                        && label.bounds().getY() >= placed.labelsTop()
                        && label.bounds().getY() < placed.top());
        double above =
                hasLabels || (placed.hasRoomForLabels() && !state.aids().parts().isEmpty())
                        ? LABELS_HEIGHT
                        : Arrangement.HEAD_ROOM;
        arrangement.rows.add(
                new Arrangement.Row(placed.top() - (arrangement.isDense ? 0 : above), placed.top() + placed.height()));
    }

    private void addRange(CollectorState.Range range, Placed placed) {
        switch (range.kind()) {
            case HOLE -> addHole(range, placed);
            case DIRTY_CARD -> addBar(range, placed, "dirty card", theme.caution);
            case MARKED_LINE -> addBar(range, placed, "marked line", theme.text);
            case EDEN_REGION -> addRegion(range, placed, "eden region", Meaning.YOUNG);
            case SURVIVOR_REGION -> addRegion(range, placed, "survivor region", Meaning.SURVIVOR);
            case OLD_REGION -> addRegion(range, placed, "old region", Meaning.OLD);
            case HUMONGOUS_REGION -> addRegion(range, placed, "humongous region", Meaning.HUMONGOUS);
            case COLLECTION_SET -> addRegion(range, placed, "collection set", Meaning.COLLECTION_SET);
        }
    }

    private void addHole(CollectorState.Range hole, Placed placed) {
        Rectangle2D box = placed.box(hole.start(), hole.bytes(), arrangement.isDense);
        if (linkedHoles.containsKey(hole.start()) && !arrangement.holes.containsKey(hole.start())) {
            arrangement.holes.put(hole.start(), box);
        } else {
            background.add(Patch.outlined(
                    Patch.rounded(box, 5), arrangement.isDense ? theme.line : theme.of(Meaning.FREE_LIST), 1));
        }
    }

    private void addBar(CollectorState.Range range, Placed placed, String name, int rgb) {
        Rectangle2D over = placed.box(range.start(), range.bytes(), arrangement.isDense);
        double height = arrangement.isDense ? 2 : 4.5;
        background.add(Patch.filled(
                new Rectangle2D.Double(over.getX(), over.getY() - 1.45 * height, over.getWidth(), height), rgb));
        arrangement.legend.put(name, rgb);
    }

    private void addRegion(CollectorState.Range range, Placed placed, String name, Meaning meaning) {
        int tint = Rgb.blend(theme.canvas, theme.of(meaning), 0.3);
        background.add(Patch.filled(frameOf(placed, range.start(), range.bytes()), tint));
        arrangement.legend.put(name, tint);
    }

    private Rectangle2D frameOf(Placed placed, long start, long bytes) {
        Rectangle2D span = placed.span(start, bytes);
        double above = arrangement.isDense || !placed.hasRoomForLabels() ? 2 : LABELS_HEIGHT;
        return new Rectangle2D.Double(
                span.getX(),
                span.getY() - above,
                span.getWidth(),
                span.getHeight() + above + (arrangement.isDense ? 2 : 3));
    }

    /** An address at the end of one lane is shown at the start of the next, if that is of the same area. */
    private Optional<Placed> laneAt(long address) {
        return lanes.stream()
                .filter(placed -> placed.lane().start() <= address
                        && address <= placed.lane().end())
                .reduce((earlier, later) -> later);
    }

    private void addPointer(String names, long address, Placed placed) {
        double x = placed.span(address, 0).getX();
        var mark = new Path2D.Double();
        mark.moveTo(x, placed.top());
        mark.lineTo(x - 4.5, placed.top() - 7);
        mark.lineTo(x + 4.5, placed.top() - 7);
        background.add(Patch.filled(mark, theme.caution));
        double width = Label.width(names, true);
        addLabel(
                names,
                placed,
                theme.caution,
                true,
                DoubleStream.of(x - Math.min(width / 2, 20), x - 6, x + 6 - width, x - 10 - width));
    }

    private void addPartName(TeachingAids.Part part, Placed placed) {
        Rectangle2D span = placed.span(part.start(), part.bytes());
        String name = Printable.line(part.name());
        double width = Label.width(name, false) + 5;
        if (width + 5 <= span.getWidth()) {
            addLabel(name, placed, theme.quiet, false, DoubleStream.of(span.getMaxX() - width, span.getX() + 5));
        }
    }

    /** Labels the current and new addresses, while objects have new addresses assigned. */
    private void addAddresses() {
        HeapSnapshot heap = view.analysis().snapshot();
        if (texts.showsAddresses()) {
            arrangement.objects.keySet().stream()
                    .flatMap(object -> Stream.of(
                            heap.graph().address(object), heap.header(object).forwarding()))
                    .distinct()
                    .forEach(address -> laneAt(address)
                            .ifPresent(placed -> addLabel(
                                    texts.address(address),
                                    placed,
                                    theme.quiet,
                                    false,
                                    DoubleStream.of(placed.span(address, 0).getX() + 3))));
        }
    }

    /** Puts a label at the first candidate position where it touches no other label. */
    private void addLabel(String text, Placed placed, int rgb, boolean bold, DoubleStream lefts) {
        double last = arrangement.width - Label.width(text, bold) - LABEL_GAP;
        lefts.mapToObj(x -> Label.at(
                        text, Math.max(placed.left() - 8, Math.min(last, x)), placed.labelsTop() + 0.5, rgb, bold))
                .filter(label -> placed.hasRoomForLabels()
                        && background.labels().stream()
                                .noneMatch(other -> !other.turned()
                                        && other.bounds()
                                                .intersects(
                                                        label.bounds().getX() - LABEL_GAP / 2,
                                                        label.bounds().getY(),
                                                        label.bounds().getWidth() + LABEL_GAP,
                                                        Label.HEIGHT)))
                .findFirst()
                .ifPresent(background::add);
    }
}
