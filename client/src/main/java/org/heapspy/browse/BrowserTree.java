package org.heapspy.browse;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.heapspy.analysis.holders.HolderParts;
import org.heapspy.analysis.inspections.ThreadMemory;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ObjectReport;
import org.heapspy.analysis.objects.RetainedOrder;
import org.heapspy.model.Counts;

/**
 * Gives the rows of a tree of nodes their ids. A top row's id is its position, and any other's is negative and is never
 * used again, even by another tree. A row is loaded before its id is returned, so the Swing thread can look it up
 * without reading the heap.
 */
public final class BrowserTree {
    private static final int FIRST_PAGE = 100;
    private static final int LATER_PAGE = 500;
    private static final int NO_PARENT = Integer.MIN_VALUE;
    private static final AtomicInteger LAST_ID = new AtomicInteger(-1);

    private final HeapAnalysis analysis;
    private final Map<Key, Integer> ids = new ConcurrentHashMap<>();
    private final Map<Integer, Row> rows = new ConcurrentHashMap<>();
    private final Map<Integer, int[]> children = new ConcurrentHashMap<>();
    private volatile List<? extends Node> top = List.of();
    private volatile Browsing browsing;
    private boolean hadDominators;

    /** {@code position} tells equal children apart. */
    private record Key(int parent, int position, Node node) {}

    private record Row(Node node, Line line) {}

    /** Stands for the children of a row that have not been listed yet. Once it is opened, they take its place. */
    private record More(Node parent, int from, int left) implements Node {
        @Override
        public Line line(Browsing heap) {
            return Line.of(Counts.text(left) + " more…", "", Line.Opening.ON_REQUEST);
        }

        @Override
        public Listing children(Browsing heap) {
            return parent.children(heap);
        }
    }

    public BrowserTree(HeapAnalysis analysis) {
        this.analysis = analysis;
        browsing = new Browsing(analysis, false);
    }

    /** Precomputes everything that opening a row would otherwise wait for. */
    public static void prepare(HeapAnalysis heap, DoubleConsumer progress) {
        HolderParts parts = HolderParts.of(heap, share -> {});
        List<Runnable> steps = List.of(
                () -> parts.holders().stream()
                        .findFirst()
                        .ifPresent(largest -> new BrowserTree(heap).warmUp(new PartNode(largest))),
                heap::incoming,
                () -> RetainedOrder.byClass(heap),
                () -> ClassTotals.of(heap),
                () -> ObjectReport.of(heap, 0),
                () -> ThreadMemory.of(heap).groups());
        for (int step = 0; step < steps.size() && heap.graph().size() > 0; step++) {
            progress.accept((double) step / steps.size());
            steps.get(step).run();
        }
    }

    public HeapAnalysis analysis() {
        return analysis;
    }

    /** Sets the top rows. Rows keep their ids, and are read again if anything that they show has changed. */
    public synchronized void show(List<? extends Node> nodes, boolean raw) {
        boolean hasDominators = analysis.knownDominators().isPresent();
        if (nodes != top || raw != browsing.raw() || hasDominators != hadDominators) {
            hadDominators = hasDominators;
            browsing = new Browsing(analysis, raw);
            children.clear();
            for (int id = 0; id < nodes.size(); id++) {
                rows.put(id, rowOf(nodes.get(id)));
            }
            top = nodes;
        }
    }

    /** The id of a top row that is not among those {@linkplain #show shown}. It stays the same for an equal node. */
    public int pin(Node node) {
        return idOf(NO_PARENT, 0, node);
    }

    public Optional<Node> node(int id) {
        return Optional.ofNullable(rows.get(id)).map(Row::node);
    }

    public Line line(int id) {
        return requireNonNull(rows.get(id)).line;
    }

    public boolean standsForMore(int id) {
        return requireNonNull(rows.get(id)).node instanceof More;
    }

    /** This reads the heap, so do not call it on the Swing thread. */
    public IntStream children(int id) {
        int[] known = children.get(id);
        if (known == null) {
            List<Node> nodes = listOrSayWhyNot(requireNonNull(rows.get(id)).node);
            known = IntStream.range(0, nodes.size())
                    .map(position -> idOf(id, position, nodes.get(position)))
                    .toArray();
            children.put(id, known);
        }
        return IntStream.of(known);
    }

    /** Reads the rows that opening a node shows, so that the user's first click does not wait for that code to load and compile. */
    private void warmUp(Node node) {
        children(pin(node))
                .filter(id -> line(id).opening() == Line.Opening.AT_ONCE)
                .forEach(this::children);
    }

    private List<Node> list(Node node) {
        Listing all = node.children(browsing);
        int from = node instanceof More more ? more.from : 0;
        int to = (int) Math.min(all.count(), (long) from + (from == 0 ? FIRST_PAGE : LATER_PAGE));
        List<Node> listed = new ArrayList<>(from == 0 ? all.before() : List.of());
        if (from < to) {
            all.page().between(from, to).forEach(listed::add);
        }
        if (to < all.count()) {
            listed.add(new More(node instanceof More more ? more.parent : node, to, all.count() - to));
        }
        listed.addAll(from == 0 ? all.after() : List.of());
        return listed;
    }

    private int idOf(int parent, int position, Node node) {
        int id = ids.computeIfAbsent(new Key(parent, position, node), key -> LAST_ID.decrementAndGet());
        rows.put(id, rowOf(node));
        return id;
    }

    private Row rowOf(Node node) {
        try {
            return new Row(node, node.line(browsing));
        } catch (UncheckedIOException e) {
            return new Row(node, Line.of("Unreadable", String.valueOf(e.getMessage()), Line.Opening.NEVER));
        }
    }

    private List<Node> listOrSayWhyNot(Node node) {
        try {
            return node.readsContents() ? analysis.whileUnchanged(() -> list(node)) : list(node);
        } catch (UncheckedIOException e) {
            return List.of(Leaf.of("Unreadable", String.valueOf(e.getMessage())));
        }
    }
}
