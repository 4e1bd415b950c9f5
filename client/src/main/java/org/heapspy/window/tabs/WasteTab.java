package org.heapspy.window.tabs;

import java.util.List;
import org.heapspy.analysis.inspections.Waste;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.tables.WasteColumns;
import org.heapspy.browse.Node;
import org.heapspy.browse.WasteNode;
import org.heapspy.session.HeapWork;
import org.heapspy.window.table.ShownColumn;

/** The fields that waste memory, each with its fix and some examples. */
public final class WasteTab extends BrowserTab {
    public WasteTab(Browser.Context context) {
        super(TabKind.WASTE, context, HeapWork.Stage.WASTE);
    }

    @Override
    List<? extends Node> top(HeapAnalysis heap) {
        return Waste.of(heap, share -> {}).rows().stream().map(WasteNode::new).toList();
    }

    @Override
    List<ShownColumn> columns(Browser.Tree tree) {
        return List.of(
                tree.name("Field"),
                tree.value(),
                tree.count("Count"),
                tree.of(WasteColumns.SAVABLE, WasteNode.class, WasteNode::row));
    }

    @Override
    String note(HeapAnalysis heap) {
        return "Open a row to see its fix and some examples.";
    }

    @Override
    String whenEmpty() {
        return "No field wastes memory.";
    }
}
