package org.heapspy.objects;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.CubicCurve2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;

/** The course of an arrow between two boxes. {@code along} is the share of its box's width at which it starts. */
final class ArrowCurves {
    private ArrowCurves() {}

    /** A field's arrow leaves from below. Within a row it swings under the boxes, deeper the further it goes. */
    static CubicCurve2D betweenRows(Rectangle2D from, double along, Rectangle2D to, boolean ofField) {
        double x = from.getX() + along * from.getWidth();
        double end = to.getX() + Math.min(to.getWidth() / 2, to.getHeight() * (x < to.getX() ? 0.2 : 0.36));
        double swing = Math.min(from.getHeight() * 1.25, 9 + 2.3 * Math.sqrt(Math.abs(end - x)));
        if (to.getY() > from.getMaxY()) {
            double bend = Math.max(14, (to.getY() - from.getMaxY()) * 0.6);
            return new CubicCurve2D.Double(
                    x, from.getMaxY(), x, from.getMaxY() + bend, end, to.getY() - bend, end, to.getY());
        } else if (ofField) {
            return new CubicCurve2D.Double(
                    x, from.getMaxY(), x, from.getMaxY() + swing, end, to.getMaxY() + swing, end, to.getMaxY());
        } else if (to.getMaxY() < from.getY()) {
            return new CubicCurve2D.Double(
                    x, from.getY(), x, from.getY() - swing, end, to.getMaxY() + swing, end, to.getMaxY());
        }
        return new CubicCurve2D.Double(x, from.getY(), x, from.getY() - swing, end, to.getY() - swing, end, to.getY());
    }

    static CubicCurve2D sideways(Rectangle2D from, double along, Rectangle2D to) {
        if (to.getX() <= from.getMaxX()
                || (to.getX() - from.getMaxX() > 1.5 * from.getWidth() && Math.abs(to.getY() - from.getY()) < 1)) {
            return betweenRows(from, along, to, true);
        }
        double y = from.getCenterY() + (along - 0.5) * from.getHeight() * -0.6 * Math.signum(from.getY() - to.getY());
        double bend = (to.getX() - from.getMaxX()) * 0.6;
        return new CubicCurve2D.Double(
                from.getMaxX(),
                y,
                from.getMaxX() + bend,
                y,
                to.getX() - bend,
                to.getCenterY(),
                to.getX(),
                to.getCenterY());
    }

    static Shape head(CubicCurve2D curve, double length) {
        var head = new Path2D.Double();
        head.moveTo(0, 0);
        head.lineTo(-length, -length * 0.45);
        head.lineTo(-length, length * 0.45);
        // The curve may still be turning in its last pixels, so the head follows a chord and not the tangent.
        var last = new CubicCurve2D.Double();
        curve.subdivide(null, last);
        last.subdivide(null, last);
        last.subdivide(null, last);
        AffineTransform turned = AffineTransform.getTranslateInstance(curve.getX2(), curve.getY2());
        turned.rotate(curve.getX2() - last.getCtrlX1(), curve.getY2() - last.getCtrlY1());
        return turned.createTransformedShape(head);
    }
}
