package org.heapspy.objects;

import java.awt.geom.Rectangle2D;
import org.heapspy.model.Counts;
import org.heapspy.model.ObjectGraph;
import org.heapspy.text.ObjectText;

/** A part of a large heap in address order: as many equal cells as fit, for the objects from the start of a tile on. */
final class CellLayout {
    private static final int WIDTH = 112;
    private static final int HEIGHT = 38;
    private static final int PITCH = 52;

    private CellLayout() {}

    static Arrangement of(ObjectGraph graph, long from, Rectangle2D room) {
        var arrangement = new Arrangement();
        int columns = Math.max(1, (int) (room.getWidth() / WIDTH));
        double width = room.getWidth() / columns;
        int covering = graph.at(from);
        int first = covering == ObjectGraph.NONE ? graph.firstFrom(from) : covering;
        int end = Math.min(graph.size(), first + columns * Math.max(1, (int) (room.getHeight() / PITCH)));
        for (int object = first; object < end; object++) {
            int column = (object - first) % columns;
            int row = (object - first) / columns;
            arrangement.objects.put(
                    object,
                    new Rectangle2D.Double(
                            room.getX() + column * width, room.getY() + 4 + row * PITCH, width - 5, HEIGHT));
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
