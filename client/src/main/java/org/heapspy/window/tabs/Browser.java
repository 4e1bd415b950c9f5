package org.heapspy.window.tabs;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.tables.ClassColumns;
import org.heapspy.analysis.tables.ObjectColumns;
import org.heapspy.browse.BrowserTree;
import org.heapspy.browse.ClassNode;
import org.heapspy.browse.Line;
import org.heapspy.browse.Node;
import org.heapspy.browse.Opened;
import org.heapspy.browse.PartNode;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.MainPicture;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.RunData;
import org.heapspy.session.Tasks;
import org.heapspy.session.ViewState;
import org.heapspy.table.Column;
import org.heapspy.table.Unit;
import org.heapspy.text.ObjectText;
import org.heapspy.text.ValueText;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;
import org.heapspy.window.table.TableView;
import org.jspecify.annotations.Nullable;

/** Shows a heap's {@link Node}s as a tree in a table, and keeps the table's selection in step with the session's. */
public final class Browser {
    private static final int REMEMBERED_PICKS = 100;

    private final TableView table;
    private final Context context;
    private final AtomicReference<@Nullable BrowserTree> shown = new AtomicReference<>();
    /** The row that was clicked for each recent selection, oldest first, so that going back selects the same row. */
    private final Deque<Map.Entry<Picked, Integer>> picks = new ArrayDeque<>();

    @NotAnInput
    private volatile int pinned = Rows.NONE;

    @NotAnInput
    private volatile @Nullable Node pinnedNode;

    /** What all of a session's browsers share. */
    public record Context(
            RunData runData,
            ObjectSelection objects,
            ViewState viewState,
            Tasks tasks,
            Exports exports,
            BooleanSupplier hidesValues) {}

    private record Picked(OptionalLong identity, Optional<ObjectSelection.Several> several) {}

    /** Builds the columns and rows for one heap. Used on the table's background thread. */
    final class Tree {
        private final BrowserTree tree;
        private final boolean raw;
        private final boolean hidesValues;

        private Tree(BrowserTree tree, boolean raw, boolean hidesValues) {
            this.tree = tree;
            this.raw = raw;
            this.hidesValues = hidesValues;
        }

        ShownColumn name(String title) {
            return ShownColumn.words(title, id -> tree.line(id).name());
        }

        ShownColumn value() {
            return new ShownColumn.Values(
                    "Value",
                    id -> hidesValues ? tree.line(id).plain() : tree.line(id).value(),
                    id -> tree.line(id).plain());
        }

        ShownColumn count(String title) {
            return ShownColumn.numbers(title, Unit.COUNT, id -> tree.line(id).count());
        }

        ShownColumn bytes() {
            return ShownColumn.numbers(ClassColumns.BYTES, id -> tree.line(id).bytes());
        }

        ShownColumn retained() {
            return ShownColumn.numbers(
                    ObjectColumns.RETAINED, id -> tree.line(id).retainedBytes());
        }

        /** A column that is empty except for nodes of the given type. */
        <N extends Node, R> ShownColumn of(Column<R, ?> column, Class<N> type, Function<N, R> row) {
            return ShownColumn.of(
                    column,
                    id -> tree.node(id)
                            .filter(type::isInstance)
                            .map(type::cast)
                            .map(row)
                            .orElse(null));
        }

        /** The id of a top-level row is its index in {@code top}. */
        Rows rows(List<? extends Node> top, List<ShownColumn> columns, String whenEmpty) {
            return rowsWithout(-1, top, columns, whenEmpty);
        }

        private Rows rowsWithout(int position, List<? extends Node> top, List<ShownColumn> columns, String whenEmpty) {
            tree.show(top, raw);
            return Rows.of(columns, () -> IntStream.range(0, top.size()).filter(id -> id != position), whenEmpty)
                    .withChildren(new Children(tree));
        }

        /** Search results get their own ids, so that the usual rows are unchanged when the filter is cleared. */
        Rows found(List<? extends Node> top, List<? extends Node> found, List<ShownColumn> columns, String whenEmpty) {
            tree.show(top, raw);
            int[] ids = found.stream().mapToInt(tree::pin).toArray();
            return Rows.of(columns, () -> IntStream.of(ids), whenEmpty)
                    .withChildren(new Children(tree))
                    .alreadyFiltered();
        }

        /** Moves {@code node}, if present, to the top of the table and opens it. */
        Rows pinning(Optional<Node> node, List<? extends Node> top, List<ShownColumn> columns, String whenEmpty) {
            Rows rows = rowsWithout(node.map(top::indexOf).orElse(-1), top, columns, whenEmpty);
            pinned = node.map(Opened::new).map(tree::pin).orElse(Rows.NONE);
            pinnedNode = node.orElse(null);
            return rows.withPinned(pinned);
        }
    }

    private record Children(BrowserTree tree) implements Rows.Children {
        @Override
        public IntStream of(int id) {
            return tree.children(id);
        }

        @Override
        public boolean any(int id) {
            return tree.line(id).opening() != Line.Opening.NEVER;
        }

        @Override
        public boolean startsOpen(int id) {
            return tree.line(id).opening() == Line.Opening.AT_ONCE;
        }

        @Override
        public boolean standsForMore(int id) {
            return tree.standsForMore(id);
        }

        @Override
        public boolean keepOrder() {
            return true;
        }
    }

    /** {@code otherwise} receives the rows that the user picks while the table shows {@link #plain} rows. */
    Browser(TableView table, Context context, IntConsumer otherwise) {
        this.table = table;
        this.context = context;
        table.syncSelection(this::markedRow, id -> {
            if (shown.get() == null) {
                otherwise.accept(id);
            } else {
                pick(id);
            }
        });
        table.setRowActions(this::actionsFor);
    }

    JComponent content() {
        if (!context.runData.spansTime()) {
            table.openWithArrowKeys();
        }
        return table.content();
    }

    /** Reads the view's state now, and returns a background job that builds the rows. */
    BackgroundWorker.Job<Rows> rows(HeapAnalysis heap, Function<Tree, Rows> rows) {
        boolean raw = context.viewState.showsRawFields();
        boolean hidesValues = context.hidesValues.getAsBoolean();
        Inputs.read(heap::knownDominators);
        return () -> rows.apply(new Tree(
                requireNonNull(
                        shown.updateAndGet(old -> old != null && old.analysis() == heap ? old : new BrowserTree(heap))),
                raw,
                hidesValues));
    }

    /** Wraps a job whose rows are ordinary table rows, not nodes. */
    BackgroundWorker.Job<Rows> plain(BackgroundWorker.Job<Rows> rows) {
        return () -> {
            shown.set(null);
            return rows.run();
        };
    }

    private Picked picked() {
        return new Picked(context.objects.identity(), context.objects.several());
    }

    private int markedRow() {
        ObjectSelection objects = context.objects;
        Node top = pinnedNode;
        if (top != null
                && (top instanceof PartNode node
                        ? objects.selectedPart().equals(Optional.of(node.part()))
                        : top.object() == objects.object())
                && (picks.isEmpty() || !picks.getLast().getKey().equals(picked()))) {
            return pinned;
        }
        return picks.stream()
                .filter(pick -> pick.getKey().equals(picked()))
                .reduce((earlier, later) -> later)
                .map(Map.Entry::getValue)
                .orElse(Rows.NONE);
    }

    private Optional<Node> nodeOf(int id) {
        return Optional.ofNullable(shown.get())
                .filter(tree -> context.objects
                        .snapshot()
                        .filter(heap -> heap == tree.analysis().snapshot() || !(heap instanceof JavaHeap))
                        .isPresent())
                .flatMap(tree -> tree.node(id))
                .map(node -> node instanceof Opened opened ? opened.node() : node);
    }

    private HeapSnapshot heap() {
        return requireNonNull(shown.get()).analysis().snapshot();
    }

    private void pick(int id) {
        nodeOf(id).ifPresent(node -> {
            if (node instanceof PartNode part) {
                context.objects.select(new ObjectSelection.Several.OfPart(part.part()));
            } else if (node instanceof ClassNode type) {
                context.objects.select(
                        new ObjectSelection.Several.OfClass(type.totals().type()));
            } else if (node.object() != ObjectGraph.NONE) {
                context.objects.reveal(heap(), node.object());
            }
            picks.add(Map.entry(picked(), id));
            if (picks.size() > REMEMBERED_PICKS) {
                picks.removeFirst();
            }
        });
    }

    private List<UiAction> actionsFor(int id) {
        Node node = nodeOf(id).orElse(null);
        if (node == null) {
            return List.of();
        }
        HeapSnapshot heap = heap();
        Line line = requireNonNull(shown.get()).line(id);
        int object = node.object();
        List<UiAction> actions = new ArrayList<>();
        if (object != ObjectGraph.NONE) {
            actions.add(new UiAction("Open at the top of the Objects tab", () -> context.objects.browse(heap, object)));
            actions.add(new UiAction("Show among its neighbours", () -> context.viewState.show(MainPicture.OBJECTS)));
            actions.add(new UiAction(
                    "Copy the address",
                    () -> context.exports.copyText(
                            ObjectText.address(heap.graph().address(object)), "Copied the address.")));
        }
        if (heap instanceof JavaHeap
                && (object != ObjectGraph.NONE || node instanceof PartNode || node instanceof ClassNode)) {
            actions.add(new UiAction("Show on the tiles", () -> context.viewState.show(MainPicture.TILES)));
        }
        if (!line.value().equals(line.plain())) {
            actions.add(new UiAction(
                    "Copy the value",
                    () -> context.exports.copyText(
                            (out, progress) ->
                                    out.write(ValueText.whole(heap, object).orElse(line.value())),
                            "Copied the value.")));
        }
        return actions;
    }
}
