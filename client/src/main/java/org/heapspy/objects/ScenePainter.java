package org.heapspy.objects;

import static java.util.Objects.requireNonNull;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;

/** Paints a scene, or one frame of the transition to it. Boxes move, and changed arrows fade in. */
final class ScenePainter {
    private static final double CORNER = 7;

    private final Graphics2D g;
    private final Theme theme;
    private final Scene scene;
    private final Scene before;
    private final double share;

    ScenePainter(Graphics2D g, Theme theme, Scene scene, Scene before, double share) {
        this.g = g;
        this.theme = theme;
        this.scene = scene;
        this.before = before;
        this.share = share;
    }

    void paint() {
        g.scale(scene.arrangement().zoom, scene.arrangement().zoom);
        scene.arrangement().background.paint(g);
        before.boxes().forEach((key, box) -> {
            if (share < 1 && box.kind() == Scene.Kind.OBJECT && !scene.boxes().containsKey(key)) {
                paintBox(box, placeBefore(box), Rgb.blend(box.fill(), theme.of(Meaning.FREE), share));
            }
        });
        scene.boxes().forEach((key, box) -> {
            Scene.Box earlier = before.boxes().get(key);
            paintBox(
                    box,
                    earlier == null || share >= 1 ? box.place() : between(placeBefore(earlier), box.place()),
                    Rgb.blend(earlier == null ? theme.of(Meaning.FREE) : earlier.fill(), box.fill(), share));
        });
        Set<Scene.Link> unmoved = before.arrows().stream()
                .map(Scene.Arrow::link)
                .filter(this::isUnmoved)
                .collect(Collectors.toSet());
        for (Scene.Arrow arrow : scene.arrows()) {
            double strength = unmoved.contains(arrow.link()) ? 1 : share * share;
            paintArrow(arrow, Rgb.blend(theme.canvas, arrow.link().style().rgb(theme), strength));
        }
    }

    private boolean isUnmoved(Scene.Link link) {
        return Stream.of(link.from(), link.to())
                .allMatch(key -> scene.boxes().containsKey(key)
                        && scene.boxes()
                                .get(key)
                                .place()
                                .equals(placeBefore(
                                        requireNonNull(before.boxes().get(key)))));
    }

    private Rectangle2D placeBefore(Scene.Box box) {
        double zoom = before.arrangement().zoom / scene.arrangement().zoom;
        Rectangle2D place = box.place();
        return new Rectangle2D.Double(
                place.getX() * zoom, place.getY() * zoom, place.getWidth() * zoom, place.getHeight() * zoom);
    }

    private Rectangle2D between(Rectangle2D from, Rectangle2D to) {
        DoubleBinaryOperator mix = (start, end) -> start + (end - start) * share;
        return new Rectangle2D.Double(
                mix.applyAsDouble(from.getX(), to.getX()),
                mix.applyAsDouble(from.getY(), to.getY()),
                mix.applyAsDouble(from.getWidth(), to.getWidth()),
                to.getHeight());
    }

    private void paintBox(Scene.Box box, Rectangle2D place, int fill) {
        BoxDrawing.of(
                        new Scene.Box(box.kind(), box.object(), place, fill, box.ring(), box.text(), box.written()),
                        theme)
                .paint(g);
    }

    private void paintArrow(Scene.Arrow arrow, int rgb) {
        List<Point2D> corners = new ArrayList<>(arrow.corners());
        BasicStroke pen = arrow.link().style().pen;
        Point2D tip = corners.remove(corners.size() - 1);
        Point2D last = corners.get(corners.size() - 1);
        double length = Math.min(5.5 + 1.5 * pen.getLineWidth(), Math.max(5, tip.distance(last)));
        corners.add(towards(tip, last, length - 1));
        new Patch(withRoundCorners(corners), rgb, pen).paint(g);
        var head = new Path2D.Double();
        head.moveTo(0, 0);
        head.lineTo(-length, -length * 0.48);
        head.lineTo(-length, length * 0.48);
        AffineTransform turned = AffineTransform.getTranslateInstance(tip.getX(), tip.getY());
        turned.rotate(tip.getX() - last.getX(), tip.getY() - last.getY());
        g.fill(turned.createTransformedShape(head));
        // Put the dot just outside its box, so that it is visible on a black box too.
        Point2D dot = towards(corners.get(0), corners.get(1), 1.5);
        g.fill(new Ellipse2D.Double(dot.getX() - 2.8, dot.getY() - 2.8, 5.6, 5.6));
    }

    private static Shape withRoundCorners(List<Point2D> corners) {
        var path = new Path2D.Double();
        path.moveTo(corners.get(0).getX(), corners.get(0).getY());
        for (int at = 1; at < corners.size() - 1; at++) {
            Point2D corner = corners.get(at);
            double radius = Math.min(
                    CORNER, Math.min(corner.distance(corners.get(at - 1)), corner.distance(corners.get(at + 1))) / 2);
            Point2D from = towards(corner, corners.get(at - 1), radius);
            Point2D to = towards(corner, corners.get(at + 1), radius);
            path.lineTo(from.getX(), from.getY());
            path.quadTo(corner.getX(), corner.getY(), to.getX(), to.getY());
        }
        path.lineTo(
                corners.get(corners.size() - 1).getX(),
                corners.get(corners.size() - 1).getY());
        return path;
    }

    private static Point2D towards(Point2D from, Point2D to, double distance) {
        double part = Math.min(1, distance / Math.max(1e-9, from.distance(to)));
        return new Point2D.Double(
                from.getX() + (to.getX() - from.getX()) * part, from.getY() + (to.getY() - from.getY()) * part);
    }
}
