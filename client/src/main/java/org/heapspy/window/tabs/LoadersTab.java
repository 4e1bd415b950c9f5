package org.heapspy.window.tabs;

import java.util.List;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.tables.LoaderColumns;
import org.heapspy.browse.LoaderNode;
import org.heapspy.browse.Node;
import org.heapspy.session.HeapWork;
import org.heapspy.window.table.ShownColumn;

/** The class loaders, with their holders and their classes. */
public final class LoadersTab extends BrowserTab {
    public LoadersTab(Browser.Context context) {
        super(TabKind.LOADERS, context, HeapWork.Stage.RETAINED_SIZES);
    }

    @Override
    List<? extends Node> top(HeapAnalysis heap) {
        return LoaderColumns.rows(heap).map(LoaderNode::new).toList();
    }

    @Override
    List<ShownColumn> columns(Browser.Tree tree) {
        return List.of(
                tree.name("Loader"),
                tree.value(),
                tree.count("Classes"),
                tree.of(LoaderColumns.DUPLICATES, LoaderNode.class, LoaderNode::row),
                tree.retained());
    }

    @Override
    String note(HeapAnalysis heap) {
        return "A duplicate is a class that another loader defines too.";
    }

    @Override
    String whenEmpty() {
        return "This snapshot names no class loader.";
    }
}
