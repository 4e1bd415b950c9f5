package org.heapspy.objects;

import java.awt.geom.Dimension2D;
import java.awt.geom.Rectangle2D;
import org.heapspy.model.Counts;
import org.heapspy.model.ObjectGraph;
import org.heapspy.text.ObjectText;

/** A part of a large heap in address order: as many equal cells as fit, for the objects from the start of a tile on. */
final class CellLayout {
    private static final double ZOOM = 0.8;
    private static final int WIDTH = 150;
    private static final int CHANNEL = 22;
    private static final int MARGIN = 8;

    private CellLayout() {}

    static Arrangement of(ObjectGraph graph, long from, double height, Dimension2D room) {
        var arrangement = new Arrangement(ZOOM, room.getWidth() / ZOOM);
        int columns = Math.max(1, (int) (arrangement.width / WIDTH));
        double width = (arrangement.width - 2 * MARGIN) / columns;
        double pitch = height + CHANNEL;
        int covering = graph.at(from);
        int first = covering == ObjectGraph.NONE ? graph.firstFrom(from) : covering;
        int end = Math.min(graph.size(), first + columns * Math.max(1, (int) (room.getHeight() / ZOOM / pitch)));
        for (int object = first; object < end; object++) {
            int column = (object - first) % columns;
            int row = (object - first) / columns;
            arrangement.objects.put(
                    object, new Rectangle2D.Double(MARGIN + column * width, 2 + row * pitch, width - 10, height));
            if (column == 0) {
                arrangement.rows.add(new Arrangement.Row(2 + row * pitch, 2 + row * pitch + height));
            }
        }
        arrangement.note = first == end
                ? "No object lies at or after " + ObjectText.address(from) + "."
                : Counts.text(end - first) + " of " + Counts.text(graph.size(), "object") + ", from "
                        + ObjectText.address(graph.address(first))
                        + graph.extentOf(graph.address(first))
                                .map(extent -> " in tile " + extent.tileOf(graph.address(first)))
                                .orElse("");
        return arrangement;
    }
}
