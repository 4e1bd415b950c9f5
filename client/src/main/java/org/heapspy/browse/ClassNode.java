package org.heapspy.browse;

import java.util.Optional;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.RetainedOrder;
import org.heapspy.text.ObjectText;

/** A class, which opens into its instances: those that retain most first. */
public record ClassNode(ClassTotals totals) implements Node {
    @Override
    public Line line(Browsing heap) {
        return Line.of(
                        totals.name(),
                        Optional.of(ObjectText.loader(heap.analysis().snapshot(), totals.type()))
                                .filter(loader -> totals.type().loader() > 0)
                                .map("loaded by "::concat)
                                .orElse(""),
                        heap.analysis().hasRoots() ? Line.Opening.ON_REQUEST : Line.Opening.NEVER)
                .counting(totals.instances())
                .sized(totals.bytes(), totals.retainedBytes());
    }

    @Override
    public Listing children(Browsing heap) {
        RetainedOrder.Groups groups = RetainedOrder.byClass(heap.analysis());
        int type = heap.graph().classes().indexOf(totals.type());
        return Listing.of(groups.size(type), position -> ObjectNode.at(heap.graph(), groups.get(type, position)));
    }
}
