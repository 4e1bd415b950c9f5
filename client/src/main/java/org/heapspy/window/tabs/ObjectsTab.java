package org.heapspy.window.tabs;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import org.heapspy.analysis.objects.FoldedTree;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.analysis.tables.ObjectColumns;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.HeapWork;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.Tasks;
import org.heapspy.text.ObjectText;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.ShownColumn;
import org.jspecify.annotations.Nullable;

/** The dominator tree: the objects that retain most, each opening into those that only it keeps alive. */
public final class ObjectsTab extends TableTab {
    private static final int MOST_ROWS = 500;

    private final ObjectSelection objects;

    /** That of the rows, with its heap. */
    private final AtomicReference<Map.@Nullable Entry<HeapSnapshot, FoldedTree>> shown = new AtomicReference<>();

    public ObjectsTab(ObjectSelection objects, Tasks tasks, Exports exports) {
        super(TabKind.OBJECTS, tasks, exports);
        this.objects = objects;
        table.leadingTo(
                () -> Rows.NONE,
                row -> Optional.ofNullable(shown.get())
                        .ifPresent(tree -> tree.getValue()
                                .objectOf(row)
                                .ifPresent(object -> objects.reveal(tree.getKey(), object))));
    }

    @Override
    public boolean hasData() {
        return objects.hasObjects() || objects.frozen().isSampled();
    }

    @Override
    List<JComponent> choices() {
        return List.of(new UiAction("Work out the retained sizes", objects.work()::start)
                .when(objects.work()::canStart)
                .menuItem());
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        Optional<HeapAnalysis> analysis = objects.analysis()
                .filter(HeapAnalysis::hasRoots)
                .filter(heap -> heap.isSmall() || !objects.work().isPending(HeapWork.Stage.RETAINED_SIZES));
        String whenEmpty = objects.work().isPending(HeapWork.Stage.RETAINED_SIZES)
                ? "The retained sizes are not known yet. If that work was cancelled, this tab's menu starts it again."
                : objects.frozen().whyNoObjects();
        return () -> analysis.map(this::rowsOf).orElse(Rows.of(List.of(), IntStream::empty, whenEmpty));
    }

    private Rows rowsOf(HeapAnalysis analysis) {
        HeapSnapshot heap = analysis.snapshot();
        var tree = new FoldedTree(analysis, MOST_ROWS);
        int[] top = tree.children(FoldedTree.TOP).toArray();
        shown.set(Map.entry(heap, tree));
        Rows.Children children = new Rows.Children() {
            @Override
            public IntStream of(int row) {
                return tree.children(row);
            }

            @Override
            public boolean any(int row) {
                return tree.node(row).hasChildren();
            }
        };
        Map<Integer, String> reachedBy = new ConcurrentHashMap<>();
        // A run has no one object to speak for it.
        IntFunction<ObjectColumns.@Nullable Row> first = row -> tree.node(row).kind() == FoldedTree.Kind.RUN
                ? null
                : new ObjectColumns.Row(null, analysis, tree.node(row).object());
        return Rows.of(
                        List.of(
                                ShownColumn.words("Object", row -> titleOf(heap, tree.node(row))),
                                ShownColumn.of(
                                        ObjectColumns.RETAINED.reading(FoldedTree.Node::retainedBytes), tree::node),
                                ShownColumn.of(ObjectColumns.BYTES.reading(FoldedTree.Node::bytes), tree::node),
                                ShownColumn.words(
                                        "Reached by",
                                        row -> reachedBy.computeIfAbsent(
                                                row, key -> reachedBy(analysis, tree.node(row)))),
                                ShownColumn.of(ObjectColumns.ADDRESS, first)),
                        () -> IntStream.of(top),
                        "No root points to an object. Step on.")
                .opening(children)
                .noting(Bytes.text(analysis.dominators().reachableBytes()) + " is reachable. "
                        + (analysis.hasExactSizes()
                                ? ""
                                : "Part of the heap is missing, so retained sizes are uncertain. ")
                        + "A row opens into what only it keeps alive, up to the " + MOST_ROWS + " largest.");
    }

    private static String titleOf(HeapSnapshot heap, FoldedTree.Node node) {
        String title = ObjectText.title(heap, node.object());
        return switch (node.kind()) {
            case OBJECT -> title;
            case CHAIN -> Counts.text(node.count()) + " × " + title + ", in a chain";
            case RUN -> Counts.text(node.count()) + " × " + title;
        };
    }

    private static String reachedBy(HeapAnalysis analysis, FoldedTree.Node node) {
        ShortestPaths paths = analysis.paths();
        int object = node.object();
        if (node.kind() == FoldedTree.Kind.RUN) {
            return "";
        }
        return paths.parent(object) == ObjectGraph.NONE
                ? ObjectText.of(paths.rootOf(object))
                : ObjectText.reference(analysis.snapshot(), paths.parent(object), paths.referenceTo(object));
    }
}
