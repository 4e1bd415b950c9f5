package org.heapspy.window.tabs;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.analysis.objects.Dominators;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.model.Bytes;
import org.heapspy.model.ObjectGraph;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.ObjectSelection;
import org.heapspy.session.Tasks;
import org.heapspy.text.ObjectText;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.table.Column;
import org.heapspy.window.table.Rows;
import org.heapspy.window.table.Unit;

/** The dominator tree: the objects that retain most, each opening into those that only it keeps alive. */
public final class ObjectsTab extends TableTab {
    private static final int MOST_ROWS = 500;

    private final ObjectSelection objects;

    public ObjectsTab(ObjectSelection objects, Tasks tasks, Exports exports) {
        super(TabKind.OBJECTS, tasks, exports);
        this.objects = objects;
        table.leadingTo(
                () -> Rows.NONE,
                object -> objects.graph()
                        .filter(graph -> object < graph.size())
                        .ifPresent(graph -> objects.reveal(graph, object)));
    }

    @Override
    public boolean hasData() {
        return objects.hasObjects();
    }

    @Override
    BackgroundWorker.Job<Rows> rows() {
        Optional<HeapAnalysis> analysis = objects.analysis();
        return () -> analysis.map(ObjectsTab::rowsOf)
                .orElse(Rows.of(List.of(), IntStream::empty, "This safepoint has no objects."));
    }

    private static Rows rowsOf(HeapAnalysis analysis) {
        ObjectGraph graph = analysis.graph();
        Dominators tree = analysis.dominators();
        ShortestPaths paths = analysis.paths();
        Rows.Children children = new Rows.Children() {
            @Override
            public IntStream of(int object) {
                return IntStream.of(tree.largestOf(tree.children(object), MOST_ROWS));
            }

            @Override
            public boolean any(int object) {
                return tree.children(object).findAny().isPresent();
            }
        };
        int[] top = children.of(ObjectGraph.NONE).toArray();
        return Rows.of(
                        List.of(
                                Column.words("Object", object -> ObjectText.title(graph, object)),
                                Column.numbers("Retained", Unit.BYTES, tree::retainedBytes),
                                Column.numbers("Size", Unit.BYTES, graph::bytes),
                                Column.words(
                                        "Reached by",
                                        object -> paths.parent(object) == ObjectGraph.NONE
                                                ? ObjectText.of(paths.rootOf(object))
                                                : ObjectText.reference(
                                                        graph, paths.parent(object), paths.referenceTo(object))),
                                Column.words("Address", object -> ObjectText.address(graph.address(object)))),
                        () -> IntStream.of(top),
                        "No root points to an object. Step on.")
                .opening(children)
                .noting(Bytes.text(tree.reachableBytes())
                        + " is reachable. A row opens into what only it keeps alive, up to the " + MOST_ROWS
                        + " largest.");
    }
}
