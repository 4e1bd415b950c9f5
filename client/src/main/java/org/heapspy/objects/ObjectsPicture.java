package org.heapspy.objects;

import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.ObjectReport;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Counts;
import org.heapspy.model.GcHeader;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.Root;
import org.heapspy.text.LivenessText;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/** A picture of objects and arrows, with a legend, the collector's worklists and code, and why the selected object is alive. */
public final class ObjectsPicture {
    private static final int MARGIN = 10;
    private static final double LINE = 19;
    private static final int LEAST_WIDTH_FOR_CODE = 880;
    private static final int LEAST_CODE_LINES = 3;
    private static final int MOST_TEXT_LINES = 6;
    private static final Dimension USUAL = new Dimension(1180, 500);

    /** The size for half a window, with the code under the objects. */
    private static final Dimension UPRIGHT = new Dimension(640, 640);

    private final ObjectView view;
    private final HeapSnapshot heap;
    private final double scale;
    private final String answer;
    private final Drawing margins = new Drawing();
    private final Rectangle2D room;
    private final Scene scene;

    /** Slow for a large graph. {@code pointSize} is the number of pixels in a point. */
    public ObjectsPicture(ObjectView view, GraphLayout places, Dimension size, double pointSize) {
        heap = view.analysis().snapshot();
        boolean whole = ObjectView.fitsWhole(heap);
        ObjectView.Style style = view.style();
        double least = pointSize * Math.min(1, style.leastZoom() + 0.1);
        scale = Math.max(least, whole ? Math.max(timesIn(size, USUAL), timesIn(size, UPRIGHT)) : 0);
        this.view = view;
        ObjectReport report = reportOn(view, whole);
        answer = PredictionText.of(view).orElseGet(() -> report == null ? "" : LivenessText.why(report));
        Rectangle2D rest = addCode(size.width / scale, size.height / scale);
        boolean narrow = rest.getWidth() < 700;
        double bottom = rest.getMaxY() - addLines(rest, (heap.collector().isPresent() ? 2 : 1) + (narrow ? 1 : 0));
        var texts = new BoxTexts(view);
        BadPointer bad = BadPointer.of(view.corruption(), heap.graph());
        // The legend's height depends on the scene, so rebuild the scene if the legend needs more lines.
        for (int lines = narrow ? 2 : 1; ; ) {
            double top = 10 + lines * ObjectLegend.LINE;
            var tried = new Rectangle2D.Double(MARGIN, top, rest.getWidth() - 2 * MARGIN, Math.max(40, bottom - top));
            Scene made = new SceneBuilder(view, texts, report, bad, arrange(places, texts, report, bad, whole, tried))
                    .build(tried.getHeight());
            int needed = addLegend(made, new Drawing(), tried);
            if (needed <= lines) {
                addLegend(made, margins, tried);
                room = tried;
                scene = made;
                break;
            }
            lines = needed;
        }
    }

    /** The line under the objects. */
    public String answer() {
        return answer;
    }

    public HeapSnapshot snapshot() {
        return heap;
    }

    /** The objects shown, in reading order. */
    public List<Integer> objects() {
        return List.copyOf(scene.arrangement().objects.keySet());
    }

    public OptionalInt objectAt(Point2D point) {
        return scene.boxes().values().stream()
                .filter(box -> box.object() != ObjectGraph.NONE
                        && inPixels(box.place()).contains(point))
                .mapToInt(Scene.Box::object)
                .findFirst();
    }

    /** The name of the root that is drawn there. */
    public Optional<String> rootAt(Point2D point) {
        return scene.arrangement().roots.entrySet().stream()
                .filter(root -> inPixels(root.getValue()).contains(point))
                .map(root -> heap.graph().roots().get(root.getKey()))
                .filter(root -> root.kind().isNamed())
                .map(Root::name)
                .findFirst();
    }

    public Optional<Rectangle2D> boundsOf(int object) {
        return Optional.ofNullable(scene.arrangement().objects.get(object)).map(this::inPixels);
    }

    /** {@code share} is the progress of the transition from the previous picture, from 0 to 1. */
    public void paint(Graphics2D graphics, ObjectsPicture before, double share) {
        Graphics2D g = smooth(graphics);
        g.scale(scale, scale);
        margins.paint(g);
        g.translate(room.getX(), room.getY());
        new ScenePainter(g, view.theme(), scene, before.scene, share * share * (3 - 2 * share)).paint();
        g.dispose();
    }

    /** Only the objects and arrows, shrunk to a size. */
    public void paintSketch(Graphics2D graphics, Dimension size) {
        Graphics2D g = smooth(graphics);
        double shrink = Math.min(size.width / room.getWidth(), size.height / room.getHeight());
        g.translate((size.width - room.getWidth() * shrink) / 2, 0);
        g.scale(shrink, shrink);
        new ScenePainter(g, view.theme(), scene, scene, 1).paint();
        g.dispose();
    }

    Scene scene() {
        return scene;
    }

    private static Graphics2D smooth(Graphics2D graphics) {
        var g = (Graphics2D) graphics.create();
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        g.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        return g;
    }

    /** The report on the selected object or, if none is selected, on a lost object. */
    private static @Nullable ObjectReport reportOn(ObjectView view, boolean whole) {
        HeapSnapshot heap = view.analysis().snapshot();
        int shown = view.selected() != ObjectGraph.NONE || !whole
                ? view.selected()
                : IntStream.range(0, heap.graph().size())
                        .filter(object -> heap.header(object).condition() == GcHeader.Condition.LOST)
                        .findFirst()
                        .orElse(ObjectGraph.NONE);
        return shown == ObjectGraph.NONE || view.isPredicting() ? null : ObjectReport.of(view.analysis(), shown);
    }

    Rectangle2D inPixels(Rectangle2D box) {
        double zoom = scale * scene.arrangement().zoom;
        return new Rectangle2D.Double(
                room.getX() * scale + box.getX() * zoom,
                room.getY() * scale + box.getY() * zoom,
                box.getWidth() * zoom,
                box.getHeight() * zoom);
    }

    /** Draws the code beside the objects or, in a narrow picture, under them. Returns the remaining area. */
    private Rectangle2D addCode(double width, double height) {
        CollectorState state = heap.collector()
                .filter(known -> view.style().showsCode() && !known.code().isEmpty())
                .orElse(null);
        if (state == null) {
            return new Rectangle2D.Double(0, 0, width, height);
        }
        var code = new CodeListing(state, view.theme());
        if (width >= LEAST_WIDTH_FOR_CODE) {
            code.into(margins, new Rectangle2D.Double(width - code.usualWidth(), 0, code.usualWidth(), height));
            return new Rectangle2D.Double(0, 0, width - code.usualWidth(), height);
        }
        int lines = Math.max(LEAST_CODE_LINES, (int) ((height - UPRIGHT.height + 70) / CodeListing.LINE));
        double below = Math.min(lines, state.code().size()) * CodeListing.LINE + CodeListing.PADDING + 0.5;
        code.into(margins, new Rectangle2D.Double(0, height - below, width, below));
        return new Rectangle2D.Double(0, 0, width, height - below);
    }

    /** Draws the collector's worklists and the answer. Returns their height, which is at least {@code usual} lines. */
    private double addLines(Rectangle2D above, int usual) {
        double width = above.getWidth() - 2 * MARGIN;
        List<String> lists = Label.wrapped(
                heap.collector().stream()
                        .flatMap(state -> state.worklists().stream())
                        .map(ObjectsPicture::textOf)
                        .collect(Collectors.joining("   ·   ")),
                width,
                false);
        List<String> lines = Stream.concat(
                        lists.stream(), Label.wrapped(answer.isEmpty() ? hint() : answer, width, false).stream())
                .limit(MOST_TEXT_LINES)
                .toList();
        int last = answer.isEmpty() ? view.theme().quiet : view.theme().caution;
        for (int line = 0; line < lines.size(); line++) {
            margins.add(Label.at(
                    lines.get(line),
                    MARGIN,
                    above.getMaxY() - 2 - (lines.size() - line) * LINE,
                    line < lists.size() ? view.theme().text : last,
                    false));
        }
        return 4 + Math.max(usual, lines.size()) * LINE;
    }

    private String hint() {
        return view.style().isInteractive()
                        && heap instanceof ObjectTable
                        && !view.aids().hidesGarbage()
                ? "Click an object to see why it is alive."
                : "";
    }

    private int addLegend(Scene of, Drawing drawing, Rectangle2D over) {
        String note = of.arrangement().note;
        return ObjectLegend.into(
                drawing,
                Stream.concat(
                                of.legend().stream(),
                                Stream.of(note).filter(text -> !text.isEmpty()).map(ObjectLegend.Note::new))
                        .toList(),
                MARGIN,
                5,
                over.getWidth(),
                view.theme());
    }

    private Arrangement arrange(
            GraphLayout places,
            BoxTexts texts,
            @Nullable ObjectReport report,
            @Nullable BadPointer bad,
            boolean whole,
            Rectangle2D in) {
        var size = new Dimension((int) Math.max(60, in.getWidth()), (int) in.getHeight());
        if (view.fromRoots()) {
            return places.of(view, texts, report, bad, size);
        }
        Root onPath = Optional.ofNullable(report)
                .map(ObjectReport::path)
                .map(ShortestPaths.Path::root)
                .orElse(null);
        return heap.collector()
                .filter(state -> whole)
                .map(state -> new LaneLayout(view, state, texts, onPath, bad, size).arrange())
                .orElseGet(() -> CellLayout.of(heap.graph(), view.from(), texts.height(), size));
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
