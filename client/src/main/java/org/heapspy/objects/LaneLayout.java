package org.heapspy.objects;

import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.analysis.objects.ObjectReport;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.model.Bytes;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Counts;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Theme;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/** A whole small heap in address order and to scale: a lane for each area, under the roots. */
final class LaneLayout {
    private static final int USUAL_OBJECT = 32;
    private static final double LARGEST_SCALE = 2.6;

    /** Pixels to a 32nd of a usual object with which names and fields can still be read. */
    private static final double READABLE_SCALE = 1.15;

    private static final int ROOTS_HEIGHT = 46;
    private static final int NAMES_WIDTH = 92;
    private static final int LONGEST_ROOT = 20;

    private record Row(CollectorState.Area area, long start, long end) {}

    private final ObjectGraph graph;
    private final CollectorState state;
    private final Theme theme;
    private final Rectangle2D room;
    private final Arrangement arrangement = new Arrangement();
    private final double left;
    private final int usualBytes;
    private final @Nullable BadPointer bad;
    private List<Row> rows = List.of();
    private double scale;
    private double pitch;
    private double top;

    private LaneLayout(ObjectView view, CollectorState state, @Nullable BadPointer bad, Rectangle2D room) {
        graph = view.analysis().graph();
        usualBytes = ObjectView.usualBytes(view.analysis().snapshot());
        this.bad = bad;
        this.state = state;
        this.room = room;
        theme = view.theme();
        left = room.getX() + (state.areas().size() > 1 ? NAMES_WIDTH : 0);
    }

    static Arrangement of(
            ObjectView view,
            CollectorState state,
            @Nullable ObjectReport selected,
            @Nullable BadPointer bad,
            Rectangle2D room) {
        var layout = new LaneLayout(view, state, bad, room);
        layout.chooseScale();
        layout.placeRows();
        layout.placeObjects();
        layout.placeNowhere();
        layout.placeRoots(
                Optional.ofNullable(selected)
                        .map(ObjectReport::path)
                        .map(ShortestPaths.Path::root)
                        .orElse(null),
                view.root());
        layout.placePointers();
        return layout.arrangement;
    }

    private void chooseScale() {
        double width = Math.max(USUAL_OBJECT, room.getMaxX() - left);
        long longest = state.areas().stream()
                        .mapToLong(CollectorState.Area::expectedBytes)
                        .max()
                        .orElse(0)
                + usualBytes;
        double inOneRow = width / longest * usualBytes / USUAL_OBJECT;
        scale = inOneRow >= READABLE_SCALE ? Math.min(LARGEST_SCALE, inOneRow) : LARGEST_SCALE;
        for (; ; scale *= 0.95) {
            long rowBytes = Math.max(1, (long) (width / scale / USUAL_OBJECT + 1e-9)) * usualBytes;
            rows = rowsOf(rowBytes);
            if (rows.size() * leastPitch() <= room.getHeight() - ROOTS_HEIGHT || scale < 1e-6) {
                break;
            }
        }
        double spare = room.getHeight() - ROOTS_HEIGHT;
        pitch = Math.min(
                spare / Math.max(1, rows.size()), scale < READABLE_SCALE / 2 ? leastPitch() * 1.5 : boxHeight() * 2.6);
        top = room.getY() + ROOTS_HEIGHT + (spare - pitch * rows.size()) * 0.4;
    }

    /** Past what the program is expected to fill, a row is shown only if an object starts in it. */
    private List<Row> rowsOf(long rowBytes) {
        List<Row> all = new ArrayList<>();
        for (CollectorState.Area area : state.areas()) {
            var numbers = new TreeSet<Long>();
            LongStream.range(0, Math.min(1000, (area.expectedBytes() + rowBytes - 1) / rowBytes))
                    .forEach(numbers::add);
            for (int object = graph.firstFrom(area.start());
                    object < graph.firstFrom(area.start() + area.bytes());
                    object++) {
                numbers.add((graph.address(object) - area.start()) / rowBytes);
            }
            if (bad != null && bad.value() >= area.start() && bad.value() - area.start() < area.bytes()) {
                numbers.add((bad.value() - area.start()) / rowBytes);
            }
            numbers.forEach(row -> all.add(new Row(
                    area, area.start() + row * rowBytes, area.start() + Math.min(area.bytes(), (row + 1) * rowBytes))));
        }
        return all;
    }

    private double boxHeight() {
        return Math.max(7, Math.min(52, USUAL_OBJECT * scale * 0.8));
    }

    private double leastPitch() {
        return boxHeight() + (graph.size() <= Scene.MOST_WITH_ALL_ARROWS && scale > READABLE_SCALE / 2 ? 20 : 3);
    }

    private void placeRows() {
        for (int row = 0; row < rows.size(); row++) {
            Row shown = rows.get(row);
            Rectangle2D lane = box(row, shown.start(), shown.end());
            arrangement.patches.add(new Arrangement.Patch(lane, theme.of(Meaning.FREE), true));
            if (state.areas().size() > 1
                    && (row == 0 || !rows.get(row - 1).area().equals(shown.area()))) {
                arrangement.labels.add(new Arrangement.Label(
                        Printable.line(shown.area().name()),
                        room.getX(),
                        lane.getCenterY() + 4,
                        0,
                        theme.quiet,
                        false));
            }
            for (CollectorState.Range range : state.ranges()) {
                if (range.start() < shown.end() && range.start() + range.bytes() > shown.start()) {
                    placeRange(range, box(row, range.start(), range.start() + range.bytes()));
                }
            }
        }
    }

    private void placeRange(CollectorState.Range range, Rectangle2D box) {
        switch (range.kind()) {
            case HOLE -> {
                arrangement.patches.add(new Arrangement.Patch(
                        new Rectangle2D.Double(
                                box.getX() + 1.5, box.getY() + 1, box.getWidth() - 3, box.getHeight() - 2),
                        theme.line,
                        false));
                if (box.getWidth() > 38 && box.getHeight() > 16) {
                    arrangement.labels.add(new Arrangement.Label(
                            Bytes.text(range.bytes()),
                            box.getCenterX(),
                            box.getCenterY() + 4,
                            0.5,
                            theme.quiet,
                            false));
                }
            }
            case DIRTY_CARD -> placeBar(box, "dirty card", theme.caution);
            case MARKED_LINE -> placeBar(box, "marked line", theme.text);
            case EDEN_REGION -> placeBar(box, "eden region", theme.of(Meaning.YOUNG));
            case SURVIVOR_REGION -> placeBar(box, "survivor region", theme.of(Meaning.SURVIVOR));
            case OLD_REGION -> placeBar(box, "old region", theme.of(Meaning.OLD));
            case HUMONGOUS_REGION -> placeBar(box, "humongous region", theme.of(Meaning.HUMONGOUS));
            case COLLECTION_SET -> placeBar(box, "collection set", theme.of(Meaning.COLLECTION_SET));
        }
    }

    private void placeBar(Rectangle2D over, String name, int rgb) {
        double height = Math.max(1.5, Math.min(5, (pitch - boxHeight()) / 4));
        arrangement.patches.add(new Arrangement.Patch(
                new Rectangle2D.Double(over.getX() + 2, over.getY() - 1.4 * height, over.getWidth() - 4, height),
                rgb,
                true));
        arrangement.legend.put(name, rgb);
    }

    private void placeObjects() {
        for (int row = 0; row < rows.size(); row++) {
            Row shown = rows.get(row);
            int first = graph.firstFrom(shown.start());
            int across = graph.at(shown.start());
            if (across != ObjectGraph.NONE && across != first) {
                arrangement.continuations.put(
                        inset(box(row, shown.start(), graph.address(across) + graph.bytes(across))), across);
            }
            for (int object = first; object < graph.firstFrom(shown.end()); object++) {
                arrangement.objects.put(
                        object, inset(box(row, graph.address(object), graph.address(object) + graph.bytes(object))));
            }
        }
    }

    /** At its address or, if no lane has that, beside the roots. */
    private void placeNowhere() {
        if (bad != null && bad.target() == ObjectGraph.NONE) {
            long value = bad.value();
            arrangement.nowhere = IntStream.range(0, rows.size())
                    .filter(row -> rows.get(row).start() <= value
                            && value < rows.get(row).end())
                    .mapToObj(row -> inset(box(row, value, value + usualBytes)))
                    .findFirst()
                    .orElse(new Rectangle2D.Double(
                            room.getMaxX() - NAMES_WIDTH,
                            room.getMaxY() - ROOTS_HEIGHT + 8,
                            NAMES_WIDTH,
                            ROOTS_HEIGHT - 12));
        }
    }

    /** Each as near to above its object as its neighbours allow. Of too many, those that matter now come first. */
    private void placeRoots(@Nullable Root onPath, @Nullable String selected) {
        List<Root> roots = graph.roots();
        ToDoubleFunction<Integer> wanted = root -> Optional.ofNullable(
                        bad != null && bad.isRoot(root) && arrangement.nowhere != null
                                ? arrangement.nowhere
                                : arrangement.objects.get(roots.get(root).object()))
                .map(Rectangle2D::getX)
                .orElse(room.getMaxX());
        List<Integer> named = IntStream.range(0, roots.size())
                .filter(root -> roots.get(root).kind().isNamed())
                .boxed()
                .toList();
        double longest = Math.min(
                LONGEST_ROOT,
                named.stream()
                        .mapToInt(root -> roots.get(root).name().length())
                        .max()
                        .orElse(0));
        List<Integer> shown = named.stream()
                .sorted(Comparator.comparing((Integer root) -> (bad == null || !bad.isRoot(root))
                                && !roots.get(root).equals(onPath)
                                && !roots.get(root).name().equals(selected))
                        .thenComparing(root -> roots.get(root).object() == ObjectGraph.NONE))
                .limit((long) Math.max(1, room.getWidth() / (10 + 5 * longest)))
                .sorted(Comparator.comparingDouble(wanted).thenComparing(Comparator.naturalOrder()))
                .toList();
        arrangement.note =
                shown.size() == named.size() ? "" : shown.size() + " of " + Counts.text(named.size(), "root");
        double width = Math.min(Math.max(34, 16 + 8 * longest), room.getWidth() / Math.max(1, shown.size()));
        double x = room.getX() - width;
        for (int at = 0; at < shown.size(); at++) {
            x = Math.min(
                    room.getMaxX() - (shown.size() - at) * width,
                    Math.max(x + width, wanted.applyAsDouble(shown.get(at))));
            arrangement.roots.put(
                    shown.get(at),
                    new Rectangle2D.Double(x, Math.max(room.getY(), top - ROOTS_HEIGHT - 14), width - 3, 20));
        }
    }

    private void placePointers() {
        state.pointers().stream()
                .collect(Collectors.groupingBy(
                        CollectorState.Pointer::address,
                        LinkedHashMap::new,
                        Collectors.mapping(CollectorState.Pointer::name, Collectors.joining(" = "))))
                .forEach((address, names) -> IntStream.range(0, rows.size())
                        .filter(row -> rows.get(row).start() <= address
                                && address <= rows.get(row).end())
                        .max()
                        .ifPresent(row -> {
                            Rectangle2D at = box(row, address, address);
                            var mark = new Path2D.Double();
                            mark.moveTo(at.getX(), at.getY());
                            mark.lineTo(at.getX() - 5, at.getY() - 9);
                            mark.lineTo(at.getX() + 5, at.getY() - 9);
                            arrangement.patches.add(new Arrangement.Patch(mark, theme.caution, true));
                            boolean atEnd = at.getX() > room.getMaxX() - 80;
                            arrangement.labels.add(new Arrangement.Label(
                                    Printable.line(names),
                                    at.getX() + (atEnd ? -7 : 7),
                                    at.getY() - 4,
                                    atEnd ? 1 : 0,
                                    theme.caution,
                                    true));
                        }));
    }

    private Rectangle2D box(int row, long from, long to) {
        Row shown = rows.get(row);
        long start = Math.max(from, shown.start());
        return new Rectangle2D.Double(
                left + (start - shown.start()) * scale * USUAL_OBJECT / usualBytes,
                top + row * pitch,
                (Math.min(to, shown.end()) - start) * scale * USUAL_OBJECT / usualBytes,
                boxHeight());
    }

    private Rectangle2D inset(Rectangle2D box) {
        double gap = Math.min(1.5, scale);
        return new Rectangle2D.Double(box.getX() + gap, box.getY(), box.getWidth() - 2 * gap, box.getHeight());
    }
}
