package org.heapspy.browse;

import org.heapspy.analysis.inspections.Waste;
import org.heapspy.text.ObjectText;
import org.heapspy.text.WasteText;

/** One kind of waste in one field, which opens into a few examples. */
public record WasteNode(Waste.Row row) implements Node {
    @Override
    public Line line(Browsing heap) {
        String kind = WasteText.of(row.kind());
        return Line.of(ObjectText.withHiddenReferencesExplained(row.field().name()), kind, Line.Opening.ON_REQUEST)
                .valued(kind + ", such as " + heap.values().brief(object()))
                .counting(row.count());
    }

    @Override
    public Listing children(Browsing heap) {
        return Listing.of(row.examples().stream()
                        .map(object -> ObjectNode.at(heap.graph(), object))
                        .toList())
                .under(Leaf.of("The fix", WasteText.fixFor(row.kind())));
    }

    @Override
    public int object() {
        return row.examples().get(0);
    }
}
