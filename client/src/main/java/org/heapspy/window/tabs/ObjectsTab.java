package org.heapspy.window.tabs;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.heapspy.analysis.objects.FoldedTree;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.browse.DominatorNode;
import org.heapspy.browse.HeapSearch;
import org.heapspy.browse.Node;
import org.heapspy.browse.ObjectNode;
import org.heapspy.model.Bytes;
import org.heapspy.session.HeapWork;
import org.heapspy.window.table.ShownColumn;

/** The dominator tree, largest first. An object's children are those that only it keeps alive. The filter searches the whole heap. */
public final class ObjectsTab extends BrowserTab {
    private static final int MOST_ROWS = 500;

    public ObjectsTab(Browser.Context context) {
        super(TabKind.OBJECTS, context, HeapWork.Stage.RETAINED_SIZES);
    }

    @Override
    public boolean hasData() {
        return objects.offersObjects() || objects.frozen().isSampled();
    }

    @Override
    Optional<HeapAnalysis> heap() {
        return objects.analysis()
                .filter(HeapAnalysis::hasRoots)
                .filter(heap -> heap.isSmall()
                        || heap.snapshot().followsObjects()
                        || super.heap().isPresent());
    }

    @Override
    List<? extends Node> top(HeapAnalysis heap) {
        return DominatorNode.under(new FoldedTree(heap, MOST_ROWS), FoldedTree.TOP);
    }

    @Override
    Optional<List<? extends Node>> search(HeapAnalysis heap, String typed, BooleanSupplier isObsolete) {
        return Optional.of(HeapSearch.find(heap, typed, isObsolete));
    }

    @Override
    boolean pins(Node node) {
        return node instanceof ObjectNode;
    }

    @Override
    List<ShownColumn> columns(Browser.Tree tree) {
        return List.of(tree.name("Object"), tree.value(), tree.count("Count"), tree.bytes(), tree.retained());
    }

    @Override
    String note(HeapAnalysis heap) {
        return Bytes.text(heap.dominators().reachableBytes()) + " is reachable. "
                + (heap.hasExactSizes() ? "" : "Part of the heap is missing, so retained sizes are uncertain. ")
                + "Open a row to see what only that object keeps alive, up to the " + MOST_ROWS + " largest.";
    }

    @Override
    String whenEmpty() {
        return "No root points to an object. Step to a later safepoint.";
    }
}
