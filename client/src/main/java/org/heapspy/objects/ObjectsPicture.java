package org.heapspy.objects;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.RenderingHints;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.analysis.objects.ObjectReport;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Counts;
import org.heapspy.model.GcHeader;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Root;
import org.heapspy.paint.Legend;
import org.heapspy.paint.LegendLayout;
import org.heapspy.paint.Paragraph;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.heapspy.text.LivenessText;
import org.heapspy.text.ObjectText;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/** Objects and arrows, with their legend, the collector's lists and code, and why the selected one is alive. It grows with its room. */
public final class ObjectsPicture {
    private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    private static final int MARGIN = 10;
    private static final int LINE = 21;
    private static final int CODE_WIDTH = 262;
    private static final int LEAST_WIDTH_FOR_CODE = 800;
    private static final Dimension USUAL = new Dimension(1000, 400);

    /** Half a window, with the code under the objects. */
    private static final Dimension UPRIGHT = new Dimension(620, 560);

    private final ObjectView view;
    private final HeapSnapshot heap;
    private final ObjectGraph graph;
    private final double scale;
    private final Rectangle2D room;
    private final @Nullable Rectangle2D codeRoom;
    private final Scene scene;
    private final String answer;

    /** It may take long on a large graph. {@code leastScale} is the size of a point. */
    public ObjectsPicture(ObjectView view, GraphLayout places, Dimension size, double leastScale) {
        this.view = view;
        heap = view.analysis().snapshot();
        graph = heap.graph();
        CollectorState state = heap.collector().orElse(null);
        boolean whole = ObjectView.fitsWhole(heap);
        scale = Math.max(leastScale, whole ? Math.max(timesIn(size, USUAL), timesIn(size, UPRIGHT)) : 0);
        double width = size.width / scale;
        double height = size.height / scale;
        codeRoom = state == null || state.code().isEmpty() ? null : roomForCode(state, width, height);
        boolean beside = codeRoom != null && codeRoom.getY() == 0;
        double bottom = codeRoom == null || beside ? height : codeRoom.getY();
        room = new Rectangle2D.Double(
                MARGIN,
                LINE + 6,
                Math.max(1, width - 2 * MARGIN - (beside ? CODE_WIDTH : 0)),
                Math.max(1, bottom - (state == null ? 2 : 3) * LINE - 12));
        int shown = view.selected() != ObjectGraph.NONE || !whole
                ? view.selected()
                : IntStream.range(0, graph.size())
                        .filter(object -> heap.header(object).condition() == GcHeader.Condition.LOST)
                        .findFirst()
                        .orElse(ObjectGraph.NONE);
        ObjectReport report =
                shown == ObjectGraph.NONE || view.isPredicting() ? null : ObjectReport.of(view.analysis(), shown);
        BadPointer bad = BadPointer.of(view.corruption(), graph);
        scene = new SceneBuilder(view, report, bad, arrange(places, report, bad, whole ? state : null)).build();
        answer = answerOf(report);
    }

    /** The line under the objects. */
    public String answer() {
        return answer;
    }

    public HeapSnapshot snapshot() {
        return heap;
    }

    /** In address order, or from the roots on. */
    public List<Integer> objects() {
        return List.copyOf(scene.arrangement().objects.keySet());
    }

    public OptionalInt objectAt(Point2D point) {
        return scene.boxes().values().stream()
                .filter(box -> box.object() != ObjectGraph.NONE
                        && box.place().contains(point.getX() / scale, point.getY() / scale))
                .mapToInt(Scene.Box::object)
                .findFirst();
    }

    /** The name of the root that is drawn there. */
    public Optional<String> rootAt(Point2D point) {
        return scene.arrangement().roots.entrySet().stream()
                .filter(root -> root.getValue().contains(point.getX() / scale, point.getY() / scale))
                .map(root -> graph.roots().get(root.getKey()))
                .filter(root -> root.kind().isNamed())
                .map(Root::name)
                .findFirst();
    }

    public Optional<Point> centreOf(int object) {
        return Optional.ofNullable(scene.arrangement().objects.get(object))
                .map(box -> new Point((int) (box.getCenterX() * scale), (int) (box.getCenterY() * scale)));
    }

    /** {@code share} is how far it has come from the picture before, from 0 to 1. */
    public void paint(Graphics2D graphics, ObjectsPicture before, double share) {
        var g = (Graphics2D) graphics.create();
        g.scale(scale, scale);
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        g.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        Theme theme = view.theme();
        var legend = new LegendLayout(
                Legend.of(
                        ViewOptions.plain(theme),
                        scene.legend().entrySet().stream()
                                .map(entry -> Legend.Entry.swatch(entry.getValue(), entry.getKey()))
                                .toList()),
                g.getFontMetrics(FONT),
                Integer.MAX_VALUE);
        legend.paint(g, MARGIN, 3);
        line(g, scene.arrangement().note, 2 * MARGIN + legend.size().width + MARGIN, 17, theme.quiet);
        new ScenePainter(g, theme, scene, before.scene, share * share * (3 - 2 * share)).paint();
        double baseline = room.getMaxY() + LINE - 2;
        CollectorState state = heap.collector().orElse(null);
        if (state != null) {
            line(
                    g,
                    state.worklists().stream().map(ObjectsPicture::textOf).collect(Collectors.joining("      ")),
                    MARGIN,
                    baseline,
                    theme.text);
            baseline += LINE;
        }
        line(g, answer, MARGIN, baseline, theme.caution);
        if (state != null && codeRoom != null) {
            CodePainter.paint(g, state, codeRoom, theme);
        }
        g.dispose();
    }

    /** Only the objects and arrows, shrunk to a size. */
    public void paintSketch(Graphics2D graphics, Dimension size) {
        var g = (Graphics2D) graphics.create();
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        double shrink = Math.min(size.width / room.getWidth(), size.height / room.getHeight());
        g.translate((size.width - room.getWidth() * shrink) / 2, 0);
        g.scale(shrink, shrink);
        g.translate(-room.getX(), -room.getY());
        new ScenePainter(g, view.theme(), scene, scene, 1).paint();
        g.dispose();
    }

    /** Beside the objects or, in half a window, under them if they can spare the height. */
    private static @Nullable Rectangle2D roomForCode(CollectorState state, double width, double height) {
        if (width >= LEAST_WIDTH_FOR_CODE) {
            return new Rectangle2D.Double(width - CODE_WIDTH, 0, CODE_WIDTH, height);
        }
        double spare = Math.min(height / 2, height - 150 - 70.0 * state.areas().size());
        return spare < 4 * LINE ? null : new Rectangle2D.Double(0, height - spare, width, spare);
    }

    private Arrangement arrange(
            GraphLayout places,
            @Nullable ObjectReport report,
            @Nullable BadPointer bad,
            @Nullable CollectorState ofWholeHeap) {
        if (view.fromRoots()) {
            return places.of(view.analysis(), report, bad, room);
        }
        return ofWholeHeap == null
                ? CellLayout.of(graph, view.from(), room)
                : LaneLayout.of(view, ofWholeHeap, report, bad, room);
    }

    private String answerOf(@Nullable ObjectReport report) {
        if (view.isPredicting()) {
            return "Click each object that will survive, and then step on. Picked: "
                    + view.picks().size() + ".";
        } else if (ObjectView.promptOf(heap) == CollectorState.Prompt.ANSWER
                && !view.picks().isEmpty()) {
            List<String> wrong = view.picks().entrySet().stream()
                    .filter(pick -> heap.find(pick.getKey()) == ObjectGraph.NONE)
                    .map(Map.Entry::getValue)
                    .sorted()
                    .toList();
            List<String> missed = objects().stream()
                    .filter(object -> !view.picks().containsKey(heap.identity(object)))
                    .map(object -> ObjectText.brief(heap, object))
                    .toList();
            return (view.picks().size() - wrong.size()) + " of "
                    + Counts.text(view.picks().size(), "pick") + " survived."
                    + (wrong.isEmpty() ? "" : " Picked, but freed: " + String.join(", ", wrong) + ".")
                    + (missed.isEmpty() ? "" : " Not picked: " + String.join(", ", missed) + ".");
        }
        return report == null ? "" : LivenessText.why(report);
    }

    private void line(Graphics2D g, String text, double x, double baseline, int rgb) {
        g.setFont(FONT);
        g.setColor(new Color(rgb));
        g.drawString(
                Paragraph.fitted(text, g.getFontMetrics(), (int) (room.getMaxX() - x)), (float) x, (float) baseline);
    }

    private static String textOf(CollectorState.Worklist list) {
        return Printable.line(list.name() + ": " + (list.size() == 0 ? "empty" : String.join(", ", list.items()))
                + (list.size() > list.items().size()
                        ? " and " + Counts.text(list.size() - list.items().size()) + " more"
                        : ""));
    }

    private static double timesIn(Dimension room, Dimension part) {
        return Math.min(room.getWidth() / part.width, room.getHeight() / part.height);
    }
}
