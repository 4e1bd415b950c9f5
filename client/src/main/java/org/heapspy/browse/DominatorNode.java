package org.heapspy.browse;

import java.util.List;
import org.heapspy.analysis.objects.FoldedTree;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.ShortestPaths;
import org.heapspy.model.Counts;
import org.heapspy.model.ObjectGraph;
import org.heapspy.text.ObjectText;

/** A node of the dominator tree, which opens into what only it keeps alive. */
public record DominatorNode(FoldedTree tree, int id) implements Node {
    public static List<Node> under(FoldedTree tree, int id) {
        return tree.children(id)
                .<Node>mapToObj(child -> new DominatorNode(tree, child))
                .toList();
    }

    @Override
    public Line line(Browsing heap) {
        FoldedTree.Node node = tree.node(id);
        String title = ObjectText.title(heap.analysis().snapshot(), node.object());
        String via = node.kind() == FoldedTree.Kind.RUN ? "" : reachedBy(heap.analysis(), node.object());
        Line line = Line.of(
                        switch (node.kind()) {
                            case OBJECT -> title;
                            case CHAIN -> Counts.text(node.count()) + " × " + title + ", in a chain";
                            case RUN -> Counts.text(node.count()) + " × " + title;
                        },
                        via,
                        node.hasChildren() || hasFields(heap) ? Line.Opening.ON_REQUEST : Line.Opening.NEVER)
                .sized(node.bytes(), node.retainedBytes());
        return hasFields(heap) && !heap.analysis().snapshot().isClass(object())
                ? line.valued(
                        via + " = " + new ObjectNode("", object()).line(heap).value())
                : line;
    }

    @Override
    public Listing children(Browsing heap) {
        Listing retained = Listing.of(under(tree, id));
        return hasFields(heap) ? retained.under(new ObjectNode("Its fields", object())) : retained;
    }

    @Override
    public boolean readsContents() {
        return false;
    }

    @Override
    public int object() {
        return tree.node(id).object();
    }

    private boolean hasFields(Browsing heap) {
        return heap.isJava() && tree.node(id).kind() == FoldedTree.Kind.OBJECT;
    }

    private static String reachedBy(HeapAnalysis analysis, int object) {
        ShortestPaths paths = analysis.paths();
        return paths.parent(object) == ObjectGraph.NONE
                ? ObjectText.of(paths.rootOf(object))
                : ObjectText.reference(analysis.snapshot(), paths.parent(object), paths.referenceTo(object));
    }
}
