package org.heapspy.browse;

import java.util.List;
import java.util.stream.Collectors;
import org.heapspy.model.ObjectGraph;

/**
 * A row of a query's result, shown as the objects at its addresses. A single object opens directly into its contents.
 */
public record ResultNode(List<ObjectNode> objects) implements Node {
    @Override
    public Line line(Browsing heap) {
        List<Line> lines = objects.stream().map(object -> object.line(heap)).toList();
        return Line.of(
                        "",
                        lines.stream().map(Line::plain).collect(Collectors.joining(", ")),
                        objects.isEmpty() ? Line.Opening.NEVER : Line.Opening.ON_REQUEST)
                .valued(lines.stream().map(Line::value).collect(Collectors.joining(", ")));
    }

    @Override
    public Listing children(Browsing heap) {
        return objects.size() == 1 ? objects.get(0).children(heap) : Listing.of(objects);
    }

    @Override
    public int object() {
        return objects.isEmpty() ? ObjectGraph.NONE : objects.get(0).object();
    }
}
