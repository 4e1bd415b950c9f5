package org.heapspy.browse;

import java.util.Comparator;
import java.util.Set;
import org.heapspy.analysis.inspections.Loaders;
import org.heapspy.analysis.tables.LoaderColumns;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.model.HeapClass;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.heapspy.text.HolderText;
import org.heapspy.text.ObjectText;

/** A class loader, which opens into the classes that it defined: the duplicates first. */
public record LoaderNode(LoaderColumns.Row row) implements Node {
    @Override
    public Line line(Browsing heap) {
        Loaders.Loader loader = row.loader();
        return Line.of(
                        ObjectText.loader(heap.analysis().snapshot(), new HeapClass("", loader.address())),
                        (loader.closed() ? "closed, " : "")
                                + (row.holder() == null ? "" : "held by " + HolderText.name(row.holder())),
                        Line.Opening.ON_REQUEST)
                .counting(loader.classes().size())
                .sized(Readings.UNKNOWN, row.retainedBytes());
    }

    @Override
    public Listing children(Browsing heap) {
        Set<String> duplicates = Set.copyOf(row.loader().duplicates());
        Listing classes = Listing.of(row.loader().classes().stream()
                .sorted(Comparator.comparing((JavaClass type) -> !duplicates.contains(type.name()))
                        .thenComparing(JavaClass::name))
                .map(type -> new ObjectNode(
                        type.name() + (duplicates.contains(type.name()) ? " (duplicate)" : ""), type.object()))
                .toList());
        return object() == ObjectGraph.NONE ? classes : classes.under(new ObjectNode("The loader", object()));
    }

    @Override
    public int object() {
        return row.loader().object();
    }
}
