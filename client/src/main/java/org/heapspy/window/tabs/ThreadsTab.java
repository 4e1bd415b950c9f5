package org.heapspy.window.tabs;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.browse.Node;
import org.heapspy.browse.ThreadNode;
import org.heapspy.session.HeapWork;
import org.heapspy.window.table.ShownColumn;

/** The threads, grouped by identical stacks, with their frames and local variables. */
public final class ThreadsTab extends BrowserTab {
    public ThreadsTab(Browser.Context context) {
        super(TabKind.THREADS, context, HeapWork.Stage.RETAINED_SIZES);
    }

    @Override
    List<? extends Node> top(HeapAnalysis heap) {
        return ThreadNode.folded(heap);
    }

    @Override
    Optional<List<? extends Node>> search(HeapAnalysis heap, String typed, BooleanSupplier isObsolete) {
        return Optional.of(ThreadNode.matching(heap, List.of(typed.split(" +"))));
    }

    @Override
    List<ShownColumn> columns(Browser.Tree tree) {
        return List.of(tree.name("Thread"), tree.value(), tree.count("Count"), tree.retained());
    }

    @Override
    String note(HeapAnalysis heap) {
        return "";
    }

    @Override
    String whenEmpty() {
        return "This snapshot has no threads.";
    }
}
