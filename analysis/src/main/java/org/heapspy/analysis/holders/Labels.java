package org.heapspy.analysis.holders;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.column.Batches;
import org.heapspy.column.Bits;
import org.heapspy.column.IntColumn;
import org.heapspy.column.LongMap;
import org.heapspy.model.ObjectGraph;

/**
 * Gives each object that has a path a label: its node of the path tree, and the other places that hold it too. A
 * reference from another holder marks its target as shared, and the mark spreads to everything that the target reaches
 * within its holder.
 */
final class Labels {
    /** Further places are shown as "others". */
    private static final int MOST_NAMED = 3;

    private static final int MOST_LABELS = 1_000_000;
    private static final int RECENT_CROSSINGS = 256;
    private static final int DEEPEST_PART = 8;
    private static final int SAMPLE_STRIDE = 1009;

    /** {@code others} are holders' nodes, each of a different place. */
    record Label(PathTree.Node node, List<PathTree.Node> others, boolean andMore) {}

    final List<Label> all = new ArrayList<>();
    final PathTree tree;
    final HolderChoice choice;

    private final ObjectGraph graph;
    private final ShortestPaths paths;
    private final Places places;
    private final Roles roles;

    /** By object: a position in {@link #all} plus 1, or 0 for one with no path. */
    private final IntColumn column;

    private final Map<Label, Integer> positions = new HashMap<>();
    private final Map<Place, Integer> placeIds = new HashMap<>();
    private final int placeOfClasses;
    private int[] placeOfLabel = new int[0];
    private final LongMap joined = new LongMap();
    private long lastJoin = -1;
    private int lastJoined;
    private IntColumn pending;
    private long pendingCount;

    Labels(HeapAnalysis heap, IntColumn column, DoubleConsumer progress) {
        this.column = column;
        graph = heap.graph();
        paths = heap.paths();
        places = Places.of(heap);
        roles = Roles.of(heap);

        pending = graph.store().ints(0);
        tree = new PathTree(heap);
        new TreeBuilder(heap, tree, column).addAll(share -> progress.accept(0.5 * share));
        choice = new HolderChoice(tree, graph);
        List.copyOf(tree.nodes).forEach(node -> positionOf(new Label(node, List.of(), false)));
        placeOfClasses = placeIds.getOrDefault(Places.CLASSES, -1);
        BitSet crossing = findCrossings();
        progress.accept(0.8);
        crossing.stream().forEach(this::markTargetsOf);
        spread();
    }

    /**
     * The objects that point into another holder. Repeats of the same label and target are mostly skipped, since
     * millions of objects may point to one constant.
     */
    private BitSet findCrossings() {
        long[] found = new long[graph.size() / Long.SIZE + 1];
        Bits inMainPlace = objectsInMainPlace();
        Batches.inParallel(graph.size(), (from, to) -> {
            long[] seen = new long[RECENT_CROSSINGS];
            for (int object = from; object < to; object++) {
                int own = column.get(object) - 1;
                for (long first = graph.firstSlot(object),
                                slot = first,
                                end = own < 0 ? first : graph.firstSlot(object + 1);
                        slot < end;
                        slot++) {
                    int target = graph.strongTargetIn(slot);
                    // The bit sets rule out most references, which avoids a cache miss on the target's label.
                    if (target == ObjectGraph.NONE
                            || (target >= 0
                                    && (!paths.isShared(target)
                                            || (inMainPlace.get(object) && inMainPlace.get(target))))) {
                        continue;
                    }
                    target = graph.targetIn(slot);
                    if (crosses(object, own, target)) {
                        long way = (long) own << Integer.SIZE | target;
                        int place = (int) (slot - first + own) & (RECENT_CROSSINGS - 1);
                        if (seen[place] != way || places.mayAnchor(object)) {
                            found[object / Long.SIZE] |= 1L << object;
                        }
                        seen[place] = way;
                    }
                }
            }
        });
        return BitSet.valueOf(found);
    }

    /** The objects of the most common place in a sample, except those whose references can be anchors. */
    private Bits objectsInMainPlace() {
        int[] counts = new int[placeIds.size()];
        for (long position = 0; position < paths.reached(); position += SAMPLE_STRIDE) {
            counts[placeOfLabel[column.get(paths.inOrder((int) position)) - 1]]++;
        }
        int main = IntStream.range(0, counts.length)
                .reduce((best, place) -> counts[place] > counts[best] ? place : best)
                .orElse(-1);
        Bits inMain = Bits.scratch(graph.store(), graph.size());
        Batches.inParallel(graph.size(), (from, to) -> {
            for (int object = from; object < to; object++) {
                int label = column.get(object) - 1;
                if (label >= 0 && placeOfLabel[label] == main && !places.mayAnchor(object)) {
                    inMain.set(object);
                }
            }
        });
        return inMain;
    }

    private boolean crosses(int object, int label, int target) {
        int theirs = column.get(target) - 1;
        if (theirs < 0 || (placeOfLabel[theirs] == placeOfLabel[label] && !places.mayAnchor(object))) {
            return false;
        }
        int parent = paths.parent(target);
        // Thousands of small static fields share constants. Such a constant stays part of the object that holds it.
        return parent != object
                && (placeOfLabel[label] != placeOfClasses
                        || parent == ObjectGraph.NONE
                        || column.get(parent) != theirs + 1);
    }

    private void markTargetsOf(int object) {
        int own = column.get(object) - 1;
        for (long first = graph.firstSlot(object), slot = first, end = graph.firstSlot(object + 1);
                slot < end;
                slot++) {
            int target = graph.targetIn(slot);
            if (target != ObjectGraph.NONE
                    && crosses(object, own, target)
                    && canBeShared(target)
                    && paths.explains(object, slot)) {
                mark(target, choice.holderOf(stepFrom(object, (int) (slot - first), all.get(own).node)));
            }
        }
    }

    /** A small part of a single object has no node of its own, so its reference counts for the nearest field of the program's. */
    private PathTree.Node stepFrom(int object, int reference, PathTree.Node node) {
        if (node.kind != PathTree.Kind.OBJECT || !choice.isSingular(node) || places.mayAnchor(object)) {
            return tree.stepOf(node, object, reference, false);
        }
        int owner = object;
        int part = ObjectGraph.NONE;
        for (int steps = 0;
                steps < DEEPEST_PART
                        && roles.of(owner) != Roles.Role.PROGRAM
                        && !places.isClass(owner)
                        && paths.parent(owner) != ObjectGraph.NONE
                        && all.get(column.get(paths.parent(owner)) - 1).node == node;
                steps++) {
            part = owner;
            owner = paths.parent(owner);
        }
        return tree.stepOf(node, owner, part == ObjectGraph.NONE ? reference : paths.referenceTo(part), true);
    }

    /** A root and a class start holders of their own. */
    private boolean canBeShared(int object) {
        return paths.parent(object) != ObjectGraph.NONE && !places.isClass(object);
    }

    private void spread() {
        while (pendingCount > 0) {
            int object = pending.get(--pendingCount);
            int own = column.get(object) - 1;
            Label label = all.get(own);
            for (long slot = graph.firstSlot(object), end = graph.firstSlot(object + 1); slot < end; slot++) {
                int target = graph.strongTargetIn(slot);
                if (target < 0 || !canBeShared(target) || !paths.explains(object, slot)) {
                    continue;
                }
                int theirs = column.get(target) - 1;
                // A field of the JDK's, such as an executor's queue, is better named by whoever holds its owner.
                if (placeOfLabel[theirs] == placeOfLabel[own]
                        || (paths.parent(target) == object
                                && roles.of(object).hasFields()
                                && choice.placeOf(all.get(theirs).node).isGeneric())) {
                    for (PathTree.Node other : label.others) {
                        mark(target, other);
                    }
                }
            }
        }
    }

    private void mark(int object, PathTree.Node holder) {
        int old = column.get(object) - 1;
        long key = (long) old << Integer.SIZE | holder.id;
        if (key != lastJoin) {
            if (joined.get(key) == LongMap.ABSENT) {
                joined.put(key, all.size() < MOST_LABELS ? positionOf(join(all.get(old), holder)) : old);
            }
            lastJoin = key;
            lastJoined = (int) joined.get(key);
        }
        if (lastJoined != old) {
            column.set(object, lastJoined + 1);
            pending = pending.withRoom(pendingCount + 1, graph.store());
            pending.set(pendingCount++, object);
        }
    }

    private Label join(Label label, PathTree.Node holder) {
        Place place = choice.placeOf(holder);
        // Ignore a local variable, which only borrows an object that has another holder. Also ignore a place below,
        // whose back pointer holds nothing alone, and a place above, which holds the object through this holder anyway.
        if (label.andMore
                || place.isGeneric()
                || place.kind() == Place.Kind.LOCAL_VARIABLE
                || isAtOrUnder(holder, choice.placeOf(label.node))
                || isAtOrUnder(label.node, place)
                || label.others.stream().map(choice::placeOf).anyMatch(place::equals)) {
            return label;
        } else if (label.others.size() + 1 == MOST_NAMED) {
            return new Label(label.node, label.others, true);
        }
        return new Label(
                label.node,
                Stream.concat(label.others.stream(), Stream.of(holder))
                        .sorted(Comparator.comparing(node -> node.id))
                        .toList(),
                false);
    }

    private boolean isAtOrUnder(PathTree.Node node, Place place) {
        for (PathTree.Node at = node; at != null; at = choice.holderOf(at).parent) {
            if (choice.placeOf(at).equals(place)) {
                // A thread or a root is above everything it reaches, so being under such a generic place does not
                // count.
                return at == node || !place.isGeneric();
            }
        }
        return false;
    }

    private int positionOf(Label label) {
        return positions.computeIfAbsent(label, key -> {
            if (all.size() == placeOfLabel.length) {
                placeOfLabel = Arrays.copyOf(placeOfLabel, 2 * all.size() + 16);
            }
            placeOfLabel[all.size()] = placeIds.computeIfAbsent(choice.placeOf(label.node), place -> placeIds.size());
            all.add(label);
            return all.size() - 1;
        });
    }
}
