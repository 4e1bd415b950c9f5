package org.heapspy.window.tabs;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.HolderParts;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.browse.HeapSearch;
import org.heapspy.browse.Node;
import org.heapspy.browse.PartNode;
import org.heapspy.session.HeapWork;
import org.heapspy.session.RunData;
import org.heapspy.text.HolderText;
import org.heapspy.window.table.ShownColumn;

/** The places in the program that hold the heap's memory. The filter also searches the whole heap. */
public final class HoldersTab extends BrowserTab {
    private final RunData runData;

    public HoldersTab(Browser.Context context) {
        super(TabKind.HOLDERS, context, HeapWork.Stage.PARTS);
        runData = context.runData();
    }

    @Override
    public boolean hasData() {
        return objects.offersHolders();
    }

    @Override
    boolean opensFirst() {
        return runData.isSnapshot();
    }

    @Override
    List<? extends Node> top(HeapAnalysis heap) {
        return HolderParts.of(heap, share -> {}).holders().stream()
                .map(PartNode::new)
                .toList();
    }

    @Override
    Optional<List<? extends Node>> search(HeapAnalysis heap, String typed, BooleanSupplier isObsolete) {
        return Optional.of(Stream.<Node>concat(
                        HolderParts.of(heap, share -> {}).holders().stream()
                                .filter(part -> (HolderText.name(part.holder()) + " "
                                                + HolderText.summary(part.holder()))
                                        .toLowerCase(Locale.ROOT)
                                        .contains(typed))
                                .map(PartNode::new),
                        HeapSearch.find(heap, typed, isObsolete).stream())
                .toList());
    }

    @Override
    boolean pins(Node node) {
        return node instanceof PartNode;
    }

    @Override
    List<ShownColumn> columns(Browser.Tree tree) {
        return List.of(tree.name("Holder"), tree.value(), tree.count("Count"), tree.retained());
    }

    @Override
    String note(HeapAnalysis heap) {
        return heap.hasExactSizes() ? "" : "Part of the heap is missing, so these sizes are uncertain.";
    }

    @Override
    String whenEmpty() {
        return "No root points to an object.";
    }
}
