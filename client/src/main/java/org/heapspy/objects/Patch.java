package org.heapspy.objects;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import org.jspecify.annotations.Nullable;

/** A shape behind the objects and the text. It is filled unless it has a pen. */
record Patch(Shape shape, int rgb, @Nullable BasicStroke pen) {
    static Patch filled(Shape shape, int rgb) {
        return new Patch(shape, rgb, null);
    }

    static Patch outlined(Shape shape, int rgb, float width) {
        return new Patch(shape, rgb, new BasicStroke(width));
    }

    static Shape rounded(Rectangle2D box, double radius) {
        return new RoundRectangle2D.Double(
                box.getX(), box.getY(), box.getWidth(), box.getHeight(), 2 * radius, 2 * radius);
    }

    void paint(Graphics2D g) {
        g.setColor(new Color(rgb));
        if (pen == null) {
            g.fill(shape);
        } else {
            g.setStroke(pen);
            g.draw(shape);
        }
    }
}
