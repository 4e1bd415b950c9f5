package org.heapspy.objects;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.ObjectReport;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.model.Bytes;
import org.heapspy.model.Corruption;
import org.heapspy.model.GcHeader;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.heapspy.model.Root;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.Strength;
import org.heapspy.paint.Meaning;
import org.heapspy.text.LivenessText;
import org.heapspy.text.ObjectText;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;

/** Gives the objects of an arrangement their colours, words and arrows. */
final class SceneBuilder {
    private static final int MOST_ARROWS_OF_ONE = 64;

    private static final String NOWHERE = "nowhere";

    private record RootKey(String name, int position) {}

    private final HeapSnapshot heap;
    private final ObjectGraph graph;
    private final ShortestPaths paths;
    private final ObjectView view;
    private final Arrangement arrangement;
    private final int selected;
    private final boolean isMarking;
    private final Map<Integer, Integer> nextOnPath = new HashMap<>();
    private final Map<Object, Scene.Box> boxes = new LinkedHashMap<>();
    private final List<Scene.Arrow> arrows = new ArrayList<>();
    private final Map<Meaning, String> meanings = new EnumMap<>(Meaning.class);
    private final @Nullable Root pathRoot;
    private final @Nullable BadPointer bad;

    SceneBuilder(ObjectView view, @Nullable ObjectReport report, @Nullable BadPointer bad, Arrangement arrangement) {
        this.bad = bad;
        this.view = view;
        this.arrangement = arrangement;
        heap = view.analysis().snapshot();
        graph = heap.graph();
        paths = view.analysis().paths();
        isMarking = heap instanceof RuntimeHeap
                && IntStream.range(0, graph.size())
                        .anyMatch(object -> heap.header(object).colour() != GcHeader.Colour.WHITE);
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

    Scene build() {
        boolean all = arrangement.sideways
                || (graph.size() == arrangement.objects.size()
                        && arrangement.objects.keySet().stream()
                                        .filter(object -> !heap.isOldCopy(object))
                                        .count()
                                <= Scene.MOST_WITH_ALL_ARROWS);
        List<Root> roots = graph.roots();
        arrangement.objects.forEach((object, place) -> {
            boxes.put(heap.identity(object), boxOf(object, place));
            addArrows(object, all);
        });
        arrangement.continuations.forEach((place, object) -> boxes.put(
                place,
                new Scene.Box(object, place, view.theme().of(meaningOf(object)), ringOf(object), "", "", List.of())));
        arrangement.roots.forEach((position, place) -> addRoot(roots.get(position), position, place, all));
        Map<String, Integer> legend = new LinkedHashMap<>();
        if (bad != null) {
            addBadPointer(bad);
            legend.put("bad pointer", view.theme().of(Meaning.TROUBLE));
            if (arrows.stream().anyMatch(arrow -> arrow.from().equals(NOWHERE))) {
                legend.put("dashed: where its object went", view.theme().accent);
            }
        }
        meanings.forEach((meaning, name) -> legend.put(name, view.theme().of(meaning)));
        legend.putAll(arrangement.legend);
        return new Scene(boxes, arrows, arrangement, legend);
    }

    private void addBadPointer(BadPointer pointer) {
        Object to = arrangement.objects.containsKey(pointer.target()) ? heap.identity(pointer.target()) : NOWHERE;
        if (to.equals(NOWHERE) && arrangement.nowhere != null) {
            boxes.put(
                    NOWHERE,
                    new Scene.Box(
                            ObjectGraph.NONE,
                            arrangement.nowhere,
                            view.theme().canvas,
                            Scene.Ring.NOWHERE,
                            pointer.value() == 0 ? "null" : "no object",
                            pointer.value() == 0 ? "" : ObjectText.briefAddress(pointer.value()),
                            List.of()));
            if (pointer.meant() != ObjectGraph.NONE && pointer.value() != 0) {
                arrows.add(new Scene.Arrow(NOWHERE, -1, heap.identity(pointer.meant()), Scene.Stroke.FORWARDING));
            }
        }
        if (pointer.owner() != ObjectGraph.NONE) {
            arrows.add(new Scene.Arrow(heap.identity(pointer.owner()), pointer.position(), to, Scene.Stroke.BAD));
        } else if (pointer.position() < graph.roots().size()) {
            arrows.add(new Scene.Arrow(
                    keyOf(graph.roots().get(pointer.position()), pointer.position()), -1, to, Scene.Stroke.BAD));
        }
    }

    private static RootKey keyOf(Root root, int position) {
        return new RootKey(root.name(), root.kind().isNamed() ? 0 : position);
    }

    private void addRoot(Root root, int position, Rectangle2D place, boolean all) {
        boolean variable = root.kind().isNamed();
        RootKey key = keyOf(root, position);
        boolean isSelected = variable && root.name().equals(view.root());
        boolean lit = root.equals(pathRoot);
        boxes.put(
                key,
                new Scene.Box(
                        ObjectGraph.NONE,
                        place,
                        view.theme().chrome,
                        ringOfRoot(isSelected, lit),
                        variable ? Printable.line(root.name()) : ObjectText.of(root),
                        "",
                        List.of()));
        int target = heap instanceof RuntimeHeap listed && !arrangement.sideways
                ? listed.target(listed.roots().get(position))
                : root.object();
        if (target != ObjectGraph.NONE
                && (bad == null || !bad.isRoot(position))
                && (all || lit || isSelected || target == selected)) {
            arrows.add(new Scene.Arrow(key, -1, heap.identity(target), lit ? Scene.Stroke.LIT : Scene.Stroke.PLAIN));
        }
    }

    private static Scene.Ring ringOfRoot(boolean isSelected, boolean isOnPath) {
        if (isSelected) {
            return Scene.Ring.SELECTED;
        }
        return isOnPath ? Scene.Ring.ON_PATH : Scene.Ring.NONE;
    }

    private Scene.Box boxOf(int object, Rectangle2D place) {
        GcHeader header = heap.header(object);
        boolean showsFields = header.condition() != GcHeader.Condition.OLD_COPY
                && heap.followsObjects()
                && graph.references(object) <= Scene.MOST_FIELDS;
        return new Scene.Box(
                object,
                place,
                view.theme().of(meaningOf(object)),
                ringOf(object),
                heap.isClass(object) ? ObjectText.title(heap, object) : ObjectText.brief(heap, object),
                badgeOf(object, header),
                IntStream.range(0, showsFields ? graph.references(object) : 0)
                        .mapToObj(field -> Printable.line(graph.referenceName(object, field)))
                        .toList());
    }

    private String badgeOf(int object, GcHeader header) {
        if (header.count() != Readings.UNKNOWN) {
            return "count " + header.count();
        } else if (header.forwarding() != Readings.UNKNOWN) {
            return "→…%04x".formatted(header.forwarding() & 0xffff);
        } else if (heap instanceof RuntimeHeap) {
            return ObjectText.briefAddress(graph.address(object));
        } else if (heap.number(object) == Readings.UNKNOWN) {
            return Bytes.text(graph.bytes(object)) + (header.age() > 0 ? " · age " + header.age() : "");
        }
        return header.age() > 0 ? "age " + header.age() : "";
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
        GcHeader header = heap.header(object);
        if (header.condition() == GcHeader.Condition.OLD_COPY) {
            int copy = heap instanceof RuntimeHeap listed ? listed.copyOf(object) : heap.find(-heap.identity(object));
            if (copy != ObjectGraph.NONE && (all || copy == selected || object == selected)) {
                arrows.add(new Scene.Arrow(heap.identity(object), -1, heap.identity(copy), Scene.Stroke.FORWARDING));
            }
            return;
        }
        int lit = nextOnPath.getOrDefault(object, -1);
        IntStream.concat(
                        IntStream.range(0, Math.min(MOST_ARROWS_OF_ONE, graph.references(object))),
                        IntStream.of(lit).filter(reference -> reference >= MOST_ARROWS_OF_ONE))
                .forEach(reference -> {
                    int target =
                            arrangement.sideways ? graph.target(object, reference) : heap.pointsAt(object, reference);
                    if (target != ObjectGraph.NONE
                            && (bad == null || !bad.isField(object, reference))
                            && (all || reference == lit || object == selected || target == selected)) {
                        arrows.add(new Scene.Arrow(
                                heap.identity(object),
                                reference,
                                heap.identity(target),
                                reference == lit ? Scene.Stroke.LIT : strokeOf(object, reference)));
                    }
                });
    }

    private Scene.Stroke strokeOf(int object, int reference) {
        return isLive(object) && graph.strength(object, reference) == Strength.STRONG
                ? Scene.Stroke.PLAIN
                : Scene.Stroke.FAINT;
    }

    /** While the class predicts, nothing may give the answer away. */
    private boolean showsLiveness() {
        return !view.isPredicting() && view.analysis().hasRoots();
    }

    private boolean isLive(int object) {
        return !showsLiveness() || paths.hasPath(object);
    }

    private Meaning meaningOf(int object) {
        GcHeader header = heap.header(object);
        Corruption found = view.corruption();
        if (found != null
                && found.pointer() == null
                && Stream.of(found.target(), found.other())
                        .anyMatch(seen -> seen != null && seen.address() == graph.address(object))) {
            return named(Meaning.TROUBLE, "at fault");
        } else if (header.condition() != GcHeader.Condition.SOUND) {
            return header.condition() == GcHeader.Condition.LOST
                    ? named(Meaning.TROUBLE, "lost")
                    : named(Meaning.FORWARDED, "forwarded");
        } else if (header.colour() == GcHeader.Colour.GREY) {
            return named(Meaning.GREY, "grey");
        } else if (header.colour() == GcHeader.Colour.BLACK) {
            return isLive(object) ? named(Meaning.BLACK, "black") : named(Meaning.FLOATING_GARBAGE, "floating garbage");
        } else if (isMarking) {
            return named(Meaning.WHITE, "white");
        } else if (!isLive(object)) {
            return named(Meaning.GARBAGE, LivenessText.withoutPath(view.analysis()));
        }
        return switch (header.generation()) {
            case NONE -> named(Meaning.USED, showsLiveness() ? "live" : "object");
            case EDEN -> named(Meaning.YOUNG, "young");
            case SURVIVOR -> named(Meaning.SURVIVOR, "survivor");
            case OLD -> named(Meaning.OLD, "old");
            case LARGE -> named(Meaning.HUMONGOUS, "large");
        };
    }

    private Meaning named(Meaning meaning, String name) {
        meanings.put(meaning, name);
        return meaning;
    }
}
