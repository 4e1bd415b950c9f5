package org.heapspy.objects;

import static java.util.Objects.requireNonNull;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.ObjectReport;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.model.Bytes;
import org.heapspy.model.CollectorState;
import org.heapspy.model.FieldKind;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ObjectTable;
import org.heapspy.model.Root;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.Strength;
import org.heapspy.model.TeachingAids;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Theme;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/** Gives the objects of an arrangement their colours, words and arrows. */
final class SceneBuilder {
    private static final int MOST_ARROWS_OF_ONE = 64;

    private record HoleKey(long address) {}

    private final HeapSnapshot heap;
    private final ObjectGraph graph;
    private final ObjectView view;
    private final Theme theme;
    private final BoxTexts texts;
    private final ObjectColours colours;
    private final Arrangement arrangement;
    private final int selected;
    private final Map<Integer, Integer> nextOnPath = new HashMap<>();
    private final Map<Object, Scene.Box> boxes = new LinkedHashMap<>();
    private final List<Scene.Link> links = new ArrayList<>();
    private final @Nullable Root pathRoot;
    private final @Nullable BadPointer bad;

    SceneBuilder(
            ObjectView view,
            BoxTexts texts,
            @Nullable ObjectReport report,
            @Nullable BadPointer bad,
            Arrangement arrangement) {
        this.bad = bad;
        this.view = view;
        this.texts = texts;
        this.arrangement = arrangement;
        theme = view.theme();
        heap = view.analysis().snapshot();
        graph = heap.graph();
        colours = new ObjectColours(view);
        selected = report == null ? ObjectGraph.NONE : report.object();
        ShortestPaths.Path path = report == null ? null : report.path();
        pathRoot = path == null ? null : path.root();
        for (int step = 1; path != null && step < path.steps().size(); step++) {
            if (arrangement.objects.containsKey(path.steps().get(step - 1).object())) {
                nextOnPath.put(
                        path.steps().get(step - 1).object(),
                        path.steps().get(step).reference());
            }
        }
    }

    /** {@code height} is the available height, in picture units. */
    Scene build(double height) {
        boolean all = arrangement.isGraph
                || (!arrangement.isDense
                        && graph.size() == arrangement.objects.size()
                        && arrangement.objects.keySet().stream()
                                        .filter(object -> !heap.isOldCopy(object))
                                        .count()
                                <= Scene.MOST_WITH_ALL_ARROWS);
        arrangement.objects.forEach((object, place) -> {
            boxes.put(heap.identity(object), boxOf(object, place, texts.of(object)));
            addArrows(object, all);
        });
        arrangement.continuations.forEach((place, object) -> boxes.put(place, boxOf(object, place, BoxText.NONE)));
        arrangement.roots.forEach((position, place) -> addRoot(position, place, all));
        heap.collector().ifPresent(this::addFreeLists);
        if (bad != null) {
            addBadPointer(bad);
        }
        links.removeIf(link -> !boxes.containsKey(link.from()) || !boxes.containsKey(link.to()));
        return new Scene(boxes, route(height / arrangement.zoom), arrangement, legend());
    }

    private List<Scene.Arrow> route(double height) {
        List<Rectangle2D> taken = Stream.concat(
                        boxes.values().stream().map(Scene.Box::place),
                        arrangement.background.labels().stream().map(Label::bounds))
                .toList();
        Map<Object, List<Point2D>> routes = new ArrowRouter(arrangement, taken, height)
                .route(links.stream()
                        .map(link -> {
                            Scene.Box from = requireNonNull(boxes.get(link.from()));
                            return new ArrowRouter.Request(
                                    link,
                                    from.place(),
                                    from.cell(link.field()),
                                    requireNonNull(boxes.get(link.to())).place());
                        })
                        .toList());
        return links.stream()
                .sorted(Comparator.comparing(Scene.Link::style))
                .map(link -> new Scene.Arrow(link, requireNonNull(routes.get(link))))
                .toList();
    }

    private List<ObjectLegend.Entry> legend() {
        String marks = texts.meaningOfMarks(arrangement.objects.keySet());
        return Stream.<Stream<? extends ObjectLegend.Entry>>of(
                        colours.legend(),
                        arrangement.legend.entrySet().stream()
                                .map(entry -> new ObjectLegend.Swatch(entry.getKey(), entry.getValue())),
                        Stream.of(marks)
                                .filter(name -> !name.isEmpty() && !arrangement.isDense)
                                .map(ObjectLegend.Mark::new),
                        Stream.concat(
                                        links.stream().map(Scene.Link::style),
                                        Stream.of(ArrowStyle.WRITTEN)
                                                .filter(style ->
                                                        !view.aids().writes().isEmpty()))
                                .filter(style -> !style.title.isEmpty())
                                .distinct()
                                .sorted()
                                .map(ObjectLegend.Line::new),
                        Stream.of(new ObjectLegend.Note("The number in a box is its new address."))
                                .filter(note -> texts.showsAddresses() && !arrangement.isDense))
                .<ObjectLegend.Entry>flatMap(entries -> entries)
                .toList();
    }

    private void addFreeLists(CollectorState state) {
        Map<Long, Long> bytes = LaneCutter.linkedHoles(state);
        arrangement.holes.forEach((address, place) -> boxes.put(
                new HoleKey(address),
                freeBox(place, theme.of(Meaning.FREE), Bytes.text(requireNonNull(bytes.get(address))))));
        arrangement.freeLists.forEach(
                (name, place) -> boxes.put(List.of(name), freeBox(place, theme.canvas, Printable.line(name))));
        for (TeachingAids.FreeList list : state.aids().freeLists()) {
            Object from = List.of(list.name());
            for (long hole : list.holes()) {
                links.add(new Scene.Link(from, -1, new HoleKey(hole), ArrowStyle.FREE_LIST));
                from = new HoleKey(hole);
            }
        }
    }

    private static Scene.Box freeBox(Rectangle2D place, int fill, String words) {
        String title = Label.width(words, false) + 2 <= place.getWidth() ? words : "free";
        return new Scene.Box(Scene.Kind.FREE, place, fill, Scene.Ring.NONE, BoxText.titled(title));
    }

    private void addBadPointer(BadPointer pointer) {
        Object to =
                arrangement.objects.containsKey(pointer.target()) ? heap.identity(pointer.target()) : Scene.NOWHERE_KEY;
        if (to.equals(Scene.NOWHERE_KEY) && arrangement.nowhere != null) {
            boxes.put(
                    Scene.NOWHERE_KEY,
                    new Scene.Box(
                            Scene.Kind.NOWHERE,
                            arrangement.nowhere,
                            theme.canvas,
                            Scene.Ring.NONE,
                            RootRow.nowhereText(pointer)));
            if (pointer.meant() != ObjectGraph.NONE && pointer.value() != 0) {
                links.add(new Scene.Link(Scene.NOWHERE_KEY, -1, heap.identity(pointer.meant()), ArrowStyle.WENT));
            }
        }
        if (pointer.owner() != ObjectGraph.NONE) {
            links.add(new Scene.Link(heap.identity(pointer.owner()), pointer.position(), to, ArrowStyle.BAD));
        } else if (pointer.position() < graph.roots().size()) {
            links.add(new Scene.Link(Scene.RootKey.of(graph.roots(), pointer.position()), -1, to, ArrowStyle.BAD));
        }
    }

    private void addRoot(int position, Rectangle2D place, boolean all) {
        Root root = graph.roots().get(position);
        boolean isSelected = root.kind().isNamed() && root.name().equals(view.root());
        boolean lit = root.equals(pathRoot);
        boolean written = view.aids().writes().contains(new TeachingAids.Write(TeachingAids.Write.ROOT, position));
        Scene.Ring ring = lit ? Scene.Ring.ON_PATH : Scene.Ring.NONE;
        ArrowStyle style = root.kind() == Root.Kind.POSSIBLE_VARIABLE ? ArrowStyle.AMBIGUOUS : ArrowStyle.PLAIN;
        if (written) {
            ring = Scene.Ring.WRITTEN;
            style = style == ArrowStyle.PLAIN ? ArrowStyle.WRITTEN : style;
        }
        boxes.put(
                Scene.RootKey.of(graph.roots(), position),
                new Scene.Box(
                        Scene.Kind.ROOT,
                        place,
                        theme.chrome,
                        isSelected ? Scene.Ring.SELECTED : ring,
                        BoxText.titled(Arrangement.titleOf(root))));
        int target = arrangement.isGraph ? root.object() : view.pointedAtBy(position);
        if (target != ObjectGraph.NONE
                && (bad == null || !bad.isRoot(position))
                && (all || lit || isSelected || target == selected)) {
            links.add(new Scene.Link(
                    Scene.RootKey.of(graph.roots(), position),
                    -1,
                    heap.identity(target),
                    lit ? ArrowStyle.ON_PATH : style));
        }
    }

    private Scene.Box boxOf(int object, Rectangle2D place, BoxText text) {
        return new Scene.Box(
                Scene.Kind.OBJECT, object, place, colours.of(object), ringOf(object), text, writtenIn(object));
    }

    private Set<Integer> writtenIn(int object) {
        return view.aids().writes().stream()
                .filter(write -> write.owner() == graph.address(object))
                .map(TeachingAids.Write::position)
                .collect(Collectors.toSet());
    }

    private Scene.Ring ringOf(int object) {
        if (view.picks().containsKey(heap.identity(object))) {
            return Scene.Ring.PICKED;
        } else if (object == selected) {
            return Scene.Ring.SELECTED;
        }
        return nextOnPath.containsKey(object) ? Scene.Ring.ON_PATH : Scene.Ring.NONE;
    }

    private void addArrows(int object, boolean all) {
        Set<Integer> written = writtenIn(object);
        if (heap.isOldCopy(object)) {
            int copy = heap instanceof RuntimeHeap listed ? listed.copyOf(object) : heap.find(-heap.identity(object));
            if (copy != ObjectGraph.NONE && (all || copy == selected || object == selected)) {
                links.add(new Scene.Link(heap.identity(object), -1, heap.identity(copy), ArrowStyle.FORWARDING));
            }
        }
        int lit = nextOnPath.getOrDefault(object, -1);
        IntStream.concat(
                        IntStream.range(0, Math.min(MOST_ARROWS_OF_ONE, graph.references(object))),
                        IntStream.of(lit).filter(reference -> reference >= MOST_ARROWS_OF_ONE))
                .filter(reference -> !heap.isOldCopy(object) || written.contains(reference))
                .forEach(reference -> {
                    int target =
                            arrangement.isGraph ? graph.target(object, reference) : heap.pointsAt(object, reference);
                    if (target != ObjectGraph.NONE
                            && (bad == null || !bad.isField(object, reference))
                            && (all || reference == lit || object == selected || target == selected)) {
                        links.add(new Scene.Link(
                                heap.identity(object),
                                reference,
                                heap.identity(target),
                                reference == lit
                                        ? ArrowStyle.ON_PATH
                                        : styleOf(object, reference, written.contains(reference))));
                    }
                });
    }

    /** A weak arrow stays dotted when it is written, since its cell stands out anyway. */
    private ArrowStyle styleOf(int object, int reference, boolean written) {
        if (heap instanceof ObjectTable table && table.fieldKind(object, reference) == FieldKind.VALUE) {
            return ArrowStyle.VALUE;
        } else if (graph.strength(object, reference) != Strength.STRONG) {
            return ArrowStyle.WEAK;
        } else if (written) {
            return ArrowStyle.WRITTEN;
        }
        return colours.looksDead(object) ? ArrowStyle.FROM_GARBAGE : ArrowStyle.PLAIN;
    }
}
