package org.heapspy.analysis.holders;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.column.Batches;
import org.heapspy.column.IntColumn;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Strength;
import org.jspecify.annotations.Nullable;

/** Sums labelled objects into holders. A small field or a small shared group is merged into the holder above it. */
final class HolderRows {
    /** Well below the threshold for a leak, so that a holder that crosses this size does not seem to leak. */
    static final long LEAST_BYTES = 64 << 10;

    private static final int ENTRIES_PER_INSTANCE = 16;
    private static final List<Strength> STRENGTHS = List.of(Strength.values());

    /** Largest first. */
    final List<Holder> holders;

    /** For each of a holder's named places, the places that lead to it, from the nearest static field, thread or other root. */
    final Map<Holder, List<List<Place>>> routes = new HashMap<>();

    /** By {@link #cellOf}: a position among the holders. */
    final long[] rowOfCell;

    private final HeapAnalysis heap;
    private final ObjectGraph graph;
    private final Roles roles;
    private final Labels labels;
    private final HolderChoice choice;
    private final Cell[] cells;

    /** The objects of one label and strength. */
    private static final class Cell {
        final Labels.Label label;
        final Strength strength;
        final int type;

        /** For a cell that several places hold: by class, the number of its objects whose parents are outside the cell. */
        final Map<Integer, Long> firstShared = new HashMap<>();

        long objects;
        long bytes;
        long nativeBytes;
        long instances;

        Cell(Labels.Label label, Strength strength, int type) {
            this.label = label;
            this.strength = strength;
            this.type = type;
        }

        void add(long size, int ofType) {
            objects++;
            bytes += size;
            instances += ofType == type ? 1 : 0;
        }

        Cell plus(@Nullable Cell other) {
            if (other != null) {
                objects += other.objects;
                bytes += other.bytes;
                instances += other.instances;
                other.firstShared.forEach((ofType, count) -> firstShared.merge(ofType, count, Long::sum));
            }
            return this;
        }

        /** The class of the cell's node. If the cell has no object of that class, the commonest in {@link #firstShared}. */
        int mainType() {
            return instances > 0 || firstShared.isEmpty()
                    ? type
                    : Collections.max(firstShared.entrySet(), Map.Entry.comparingByValue())
                            .getKey();
        }

        long mainInstances() {
            return instances > 0 ? instances : firstShared.getOrDefault(mainType(), 0L);
        }

        long allBytes() {
            return bytes + nativeBytes;
        }
    }

    private record Key(Set<Place> named, boolean andOthers, Strength strength) {}

    HolderRows(HeapAnalysis heap, Labels labels, IntColumn column) {
        this.heap = heap;
        this.labels = labels;
        graph = heap.graph();
        roles = Roles.of(heap);
        choice = labels.choice;
        cells = new Cell[labels.all.size() * STRENGTHS.size()];
        count(column);
        List<Cell> used = Stream.of(cells).filter(Objects::nonNull).toList();
        Map<Key, Long> jointBytes = used.stream()
                .filter(cell -> !cell.label.others().isEmpty())
                .collect(Collectors.groupingBy(this::jointKey, Collectors.summingLong(Cell::allBytes)));
        Predicate<Cell> isJoint =
                cell -> !cell.label.others().isEmpty() && jointBytes.getOrDefault(jointKey(cell), 0L) >= LEAST_BYTES;
        PathTree.Node[] shown =
                shownHolders(used.stream().filter(isJoint.negate()).toList());
        Function<Cell, PathTree.Node> holderOf =
                cell -> isJoint.test(cell) ? choice.holderOf(cell.label.node()) : shown[cell.label.node().id];
        Map<Key, List<Cell>> groups = used.stream()
                .collect(Collectors.groupingBy(
                        cell -> isJoint.test(cell)
                                ? jointKey(cell)
                                : new Key(Set.of(choice.placeOf(holderOf.apply(cell))), false, cell.strength),
                        LinkedHashMap::new,
                        Collectors.toList()));
        long[] entries = entriesByHolder();
        List<Map.Entry<Holder, List<Cell>>> rows = groups.entrySet().stream()
                .map(group ->
                        Map.entry(holderOf(group.getKey(), group.getValue(), holderOf, entries), group.getValue()))
                .sorted(Comparator.comparingLong(row -> -row.getKey().allBytes()))
                .toList();
        holders = rows.stream().map(Map.Entry::getKey).toList();
        Map<Cell, Integer> positions = new HashMap<>();
        IntStream.range(0, rows.size())
                .forEach(row -> rows.get(row).getValue().forEach(cell -> positions.put(cell, row)));
        rowOfCell = Stream.of(cells)
                .mapToLong(cell -> positions.getOrDefault(cell, -1))
                .toArray();
    }

    /** {@code label} is the value in the label column, which counts from 1. */
    @SuppressWarnings("EnumOrdinal")
    static int cellOf(int label, Strength strength) {
        return (label - 1) * STRENGTHS.size() + strength.ordinal();
    }

    private void count(IntColumn column) {
        var buffers = DirectBuffers.of(heap);
        for (Cell[] part : Batches.onEachCore(graph.size(), (from, to) -> count(column, from, to))) {
            for (int at = 0; at < part.length; at++) {
                cells[at] = part[at] == null ? cells[at] : part[at].plus(cells[at]);
            }
        }
        buffers.forEach((object, bytes) ->
                cells[cellOf(column.get(object), heap.paths().strength(object))].nativeBytes += bytes);
    }

    private Cell[] count(IntColumn column, int from, int to) {
        ShortestPaths paths = heap.paths();
        var own = new Cell[cells.length];
        for (int object = from; object < to; object++) {
            int label = column.get(object);
            if (label != 0) {
                Strength strength = paths.strengthOfReached(object);
                int at = cellOf(label, strength);
                if (own[at] == null) {
                    own[at] = newCell(label, strength);
                }
                int type = roles.likeOf(graph.classOf(object));
                own[at].add(graph.bytes(object), type);
                if (own[at].instances == 0
                        && !own[at].label.others().isEmpty()
                        && column.get(paths.parent(object)) != label) {
                    own[at].firstShared.merge(type, 1L, Long::sum);
                }
            }
        }
        return own;
    }

    private Cell newCell(int position, Strength strength) {
        Labels.Label label = labels.all.get(position - 1);
        return new Cell(label, strength, roles.likeOf(graph.classOf(label.node().first)));
    }

    private Key jointKey(Cell cell) {
        return new Key(
                Stream.concat(Stream.of(cell.label.node()), cell.label.others().stream())
                        .map(choice::placeOf)
                        .filter(place -> !place.isGeneric())
                        .collect(Collectors.toSet()),
                cell.label.andMore(),
                cell.strength);
    }

    /** By node: the nearest holder at or above it that is large enough to show. */
    private PathTree.Node[] shownHolders(List<Cell> single) {
        List<PathTree.Node> nodes = labels.tree.nodes;
        long[] left = new long[nodes.size()];
        single.forEach(cell -> left[choice.holderOf(cell.label.node()).id] += cell.allBytes());
        Map<Place, Long> byPlace = single.stream()
                .collect(Collectors.groupingBy(
                        cell -> choice.placeOf(cell.label.node()), Collectors.summingLong(Cell::allBytes)));
        var isShown = new BitSet();
        for (int id = nodes.size() - 1; id >= 0; id--) {
            PathTree.Node node = nodes.get(id);
            if (node.parent == null
                    || (choice.holderOf(node) == node
                            && Math.max(left[id], byPlace.getOrDefault(choice.placeOf(node), 0L)) >= LEAST_BYTES)) {
                isShown.set(id);
            } else {
                left[node.parent.id] += left[id];
            }
        }
        var shown = new PathTree.Node[nodes.size()];
        nodes.forEach(node -> shown[node.id] = isShown.get(node.id) ? node : shown[requireNonNull(node.parent).id]);
        return shown;
    }

    /** The entries of the largest collection that a holder has directly, and not within its entries. */
    private long[] entriesByHolder() {
        long[] entries = new long[labels.tree.nodes.size()];
        for (PathTree.Node node : labels.tree.nodes) {
            if (node.kind == PathTree.Kind.COLLECTION && choice.isSingular(node)) {
                entries[choice.holderOf(node).id] = Math.max(entries[choice.holderOf(node).id], node.entries);
            }
        }
        return entries;
    }

    private Holder holderOf(Key key, List<Cell> own, Function<Cell, PathTree.Node> holderOf, long[] entries) {
        Map<PathTree.Node, Long> bytesByNode = own.stream()
                .collect(Collectors.groupingBy(holderOf, LinkedHashMap::new, Collectors.summingLong(Cell::allBytes)));
        Map<Place, List<PathTree.Node>> nodesByPlace = Stream.concat(
                        bytesByNode.entrySet().stream()
                                .sorted(Map.Entry.<PathTree.Node, Long>comparingByValue()
                                        .reversed())
                                .map(Map.Entry::getKey),
                        own.stream().flatMap(cell -> cell.label.others().stream()))
                .distinct()
                .filter(node -> key.named.contains(choice.placeOf(node)))
                .collect(Collectors.groupingBy(choice::placeOf, Collectors.toList()));
        ToLongFunction<Place> entriesOf = place -> requireNonNull(nodesByPlace.get(place)).stream()
                .mapToLong(node -> entries[node.id])
                .sum();
        // Sort the places, so that their order is the same in each snapshot whichever one the shortest paths take.
        List<Place> named = key.named.stream()
                .sorted(Comparator.comparing((Place place) -> Roles.isJdk(place.className()))
                        .thenComparing(Comparator.comparingLong(entriesOf).reversed())
                        .thenComparing(Place::name))
                .toList();
        List<PathTree.Node> nodes = requireNonNull(nodesByPlace.get(named.get(0)));
        PathTree.Node main = nodes.get(0);
        String mainClass = mainClassOf(own, holderOf);
        long instances = own.stream()
                .filter(cell -> roles.nameOf(cell.mainType()).equals(mainClass))
                .mapToLong(Cell::mainInstances)
                .sum();
        long counted = entriesOf.applyAsLong(named.get(0));
        boolean hasOnlyInsides =
                own.stream().noneMatch(cell -> roles.ofClass(cell.mainType()).hasFields());
        var holder = new Holder(
                named,
                key.andOthers,
                key.strength,
                Math.max(1, nodes.stream().mapToLong(node -> node.places).sum()),
                // One large object may have a table of its own, which says nothing of the whole.
                instances * ENTRIES_PER_INSTANCE < counted && !hasOnlyInsides ? 0 : counted,
                own.stream().mapToLong(cell -> cell.objects).sum(),
                own.stream().mapToLong(cell -> cell.bytes).sum(),
                own.stream().mapToLong(cell -> cell.nativeBytes).sum(),
                mainClass,
                instances,
                main.first,
                nodes.get(nodes.size() - 1).last);
        routes.put(
                holder,
                named.stream()
                        .map(place ->
                                routeTo(requireNonNull(nodesByPlace.get(place)).get(0)))
                        .toList());
        return holder;
    }

    private static List<Place> routeTo(PathTree.Node node) {
        Deque<Place> route = new ArrayDeque<>();
        for (PathTree.Node at = node; at != null; at = at.parent) {
            Optional.ofNullable(at.place).ifPresent(route::push);
        }
        return List.copyOf(route);
    }

    private String mainClassOf(List<Cell> own, Function<Cell, PathTree.Node> holderOf) {
        Map<String, Long> credited = new TreeMap<>();
        Set<PathTree.Node> present = own.stream()
                .filter(cell -> cell.instances > 0)
                .map(cell -> cell.label.node())
                .collect(Collectors.toSet());
        for (Cell cell : own) {
            PathTree.Node item = itemOf(cell.label.node(), holderOf.apply(cell), present);
            int type = item == null ? cell.mainType() : graph.classOf(item.first);
            // A collection's internal classes are the main class only if the holder has nothing else.
            credited.merge(roles.nameOf(type), roles.ofClass(type).hasFields() ? cell.allBytes() : 0, Long::sum);
        }
        return Collections.max(credited.entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    /**
     * The node of the objects that own this node's objects. It prefers nodes with many objects, then the program's
     * classes, then the highest node.
     */
    private PathTree.@Nullable Node itemOf(PathTree.Node node, PathTree.Node holder, Set<PathTree.Node> present) {
        PathTree.Node item = null;
        int best = 0;
        for (PathTree.Node at = node; at != null && at != holder; at = at.parent) {
            if (at.kind == PathTree.Kind.OBJECT && present.contains(at)) {
                int rank = (at.places > holder.places ? 2 : 0) + (roles.of(at.first) == Roles.Role.PROGRAM ? 1 : 0);
                item = rank >= best ? at : item;
                best = Math.max(best, rank);
            }
        }
        return item;
    }
}
