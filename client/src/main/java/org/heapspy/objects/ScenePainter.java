package org.heapspy.objects;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.CubicCurve2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.heapspy.model.ObjectGraph;
import org.heapspy.paint.Meaning;
import org.heapspy.paint.Paragraph;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;

/** Paints a scene, or a moment on the way to it from another. */
final class ScenePainter {
    private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    private static final double LEAST_HEIGHT_FOR_FIELDS = 26;
    private static final double FIELDS_SHARE = 0.34;
    /** Names and numbers are kept whole. Longer titles are classes, which are cut. */
    private static final int LONGEST_WHOLE_TITLE = 6;

    private static final double LARGEST_TITLE_POINTS = 18;
    private static final double LONG_TITLE_POINTS = 11;
    private static final double LEAST_POINTS = 7.5;

    private final Graphics2D g;
    private final Theme theme;
    private final Scene scene;
    private final Scene before;
    private final double share;
    /** Drawn last and on their own ground, so that no arrow strikes one out. */
    private final List<Runnable> texts = new ArrayList<>();

    private final double titlePoints;

    ScenePainter(Graphics2D g, Theme theme, Scene scene, Scene before, double share) {
        this.g = g;
        this.theme = theme;
        this.scene = scene;
        this.before = before;
        this.share = share;
        List<Scene.Box> objects = scene.boxes().values().stream()
                .filter(box -> box.object() != ObjectGraph.NONE)
                .toList();
        titlePoints = objects.stream().anyMatch(box -> box.title().length() > LONGEST_WHOLE_TITLE)
                ? LONG_TITLE_POINTS
                : Math.max(
                        LEAST_POINTS,
                        objects.stream()
                                .mapToDouble(box -> pointsToFit(
                                        box.title(), box.place().getWidth() - 3, LARGEST_TITLE_POINTS, true))
                                .min()
                                .orElse(LARGEST_TITLE_POINTS));
    }

    void paint() {
        g.setStroke(new BasicStroke(1));
        for (Arrangement.Patch patch : scene.arrangement().patches) {
            g.setColor(new Color(patch.rgb()));
            if (patch.filled()) {
                g.fill(patch.shape());
            } else {
                g.draw(patch.shape());
            }
        }
        before.boxes().forEach((key, box) -> {
            if (share < 1 && !scene.boxes().containsKey(key)) {
                paintBox(box, box.place(), Rgb.blend(box.fill(), theme.of(Meaning.FREE), share));
            }
        });
        texts.clear();
        scene.boxes()
                .forEach((key, box) -> paintBox(
                        box,
                        placeOf(key, box),
                        Rgb.blend(
                                Optional.ofNullable(before.boxes().get(key))
                                        .map(Scene.Box::fill)
                                        .orElse(theme.of(Meaning.FREE)),
                                box.fill(),
                                share)));
        scene.arrows().stream()
                .sorted(Comparator.comparing(arrow -> isBold(arrow.stroke())))
                .forEach(this::paintArrow);
        texts.forEach(Runnable::run);
        for (Arrangement.Label label : scene.arrangement().labels) {
            g.setFont(FONT.deriveFont(label.bold() ? Font.BOLD : Font.PLAIN));
            g.setColor(new Color(label.rgb()));
            g.drawString(
                    label.text(),
                    (float) (label.x() - label.share() * g.getFontMetrics().stringWidth(label.text())),
                    (float) label.y());
        }
    }

    private Rectangle2D placeOf(Object key, Scene.Box box) {
        Rectangle2D from = before.boxes().getOrDefault(key, box).place();
        Rectangle2D to = box.place();
        return new Rectangle2D.Double(
                between(from.getX(), to.getX()),
                between(from.getY(), to.getY()),
                between(from.getWidth(), to.getWidth()),
                between(from.getHeight(), to.getHeight()));
    }

    private double between(double from, double to) {
        return from + (to - from) * share;
    }

    private void paintBox(Scene.Box box, Rectangle2D place, int fill) {
        boolean root = box.object() == ObjectGraph.NONE && box.ring() != Scene.Ring.NOWHERE;
        double round = root ? place.getHeight() : place.getHeight() / 6;
        var shape = new RoundRectangle2D.Double(
                place.getX(), place.getY(), place.getWidth(), place.getHeight(), round, round);
        g.setColor(new Color(fill));
        g.fill(shape);
        if (root || box.ring() != Scene.Ring.NONE || box.fill() == theme.of(Meaning.WHITE)) {
            g.setColor(new Color(
                    switch (box.ring()) {
                        case NONE -> theme.quiet;
                        case ON_PATH, PICKED -> theme.caution;
                        case SELECTED -> theme.text;
                        case NOWHERE -> theme.of(Meaning.TROUBLE);
                    }));
            g.setStroke(
                    box.ring() == Scene.Ring.NOWHERE
                            ? dashed(1.6f)
                            : new BasicStroke(box.ring() == Scene.Ring.NONE ? 1 : 2.5f));
            g.draw(shape);
        }
        double height = place.getHeight() * (hasFields(box, place) ? 1 - FIELDS_SHARE : 1);
        boolean badged = !box.badge().isEmpty() && place.getHeight() >= LEAST_HEIGHT_FOR_FIELDS;
        double small = Math.min(10, height * 0.36);
        text(
                (box.ring() == Scene.Ring.PICKED ? "✓" : "") + box.title(),
                place.getCenterX(),
                place.getY() + (badged ? (height - small) / 2 + 1 : height / 2),
                place.getWidth() - 3,
                Math.min(
                        box.object() == ObjectGraph.NONE
                                ? pointsToFit(
                                        box.title(),
                                        place.getWidth() - 3,
                                        box.title().length() > 4 ? 12 : 18,
                                        !root)
                                : titlePoints,
                        height * (badged ? 0.52 : 0.7)),
                !root,
                fill);
        if (badged) {
            text(
                    box.badge(),
                    place.getCenterX(),
                    place.getY() + height - small / 2 - 1.5,
                    place.getWidth() - 2,
                    pointsToFit(box.badge(), place.getWidth() - 2, small, false),
                    false,
                    fill);
        }
        if (hasFields(box, place)) {
            paintFields(box, place, fill);
        }
    }

    private void paintFields(Scene.Box box, Rectangle2D place, int fill) {
        double width = place.getWidth() / box.fields().size();
        double top = place.getMaxY() - place.getHeight() * FIELDS_SHARE;
        g.setStroke(new BasicStroke(0.7f));
        for (int field = 0; field < box.fields().size(); field++) {
            double x = place.getX() + field * width;
            g.setColor(new Color(Rgb.blend(fill, theme.inkOn(fill), 0.4)));
            g.draw(new Line2D.Double(x, top, x + width, top));
            if (field > 0) {
                g.draw(new Line2D.Double(x, top, x, place.getMaxY()));
            }
            text(
                    box.fields().get(field),
                    x + width / 2,
                    (top + place.getMaxY()) / 2 - 0.5,
                    width - 1,
                    Math.min(10, place.getHeight() * 0.25),
                    false,
                    fill);
        }
    }

    private double pointsToFit(String text, double width, double most, boolean bold) {
        double wide = FONT.deriveFont(bold ? Font.BOLD : Font.PLAIN, (float) most)
                .getStringBounds(text, g.getFontRenderContext())
                .getWidth();
        return Math.max(Math.min(most, LEAST_POINTS), Math.min(most, most * width / Math.max(1, wide)));
    }

    /** Centred, and cut to fit. It is left out where it could not be read. */
    private void text(String text, double x, double y, double width, double points, boolean bold, int ground) {
        if (points >= 6 && !text.isEmpty()) {
            texts.add(() -> {
                g.setFont(FONT.deriveFont(bold ? Font.BOLD : Font.PLAIN, (float) points));
                String shown = g.getFont()
                                        .getStringBounds(text, g.getFontRenderContext())
                                        .getWidth()
                                <= width + 1
                        ? text
                        : Paragraph.fitted(text, g.getFontMetrics(), (int) width);
                double wide = g.getFont()
                        .getStringBounds(shown, g.getFontRenderContext())
                        .getWidth();
                g.setColor(new Color(ground));
                g.fill(new Rectangle2D.Double(x - wide / 2, y - points * 0.45, wide, points * 0.95));
                g.setColor(new Color(theme.inkOn(ground)));
                g.drawString(shown, (float) (x - wide / 2), (float) (y + points * 0.36));
            });
        }
    }

    private static boolean hasFields(Scene.Box box, Rectangle2D place) {
        return !box.fields().isEmpty() && place.getHeight() >= LEAST_HEIGHT_FOR_FIELDS;
    }

    private void paintArrow(Scene.Arrow arrow) {
        Scene.Box source = scene.boxes().get(arrow.from());
        Scene.Box target = scene.boxes().get(arrow.to());
        if (source == null || target == null) {
            return;
        }
        Rectangle2D from = placeOf(arrow.from(), source);
        Rectangle2D to = placeOf(arrow.to(), target);
        double along = arrow.field() >= 0 && arrow.field() < source.fields().size()
                ? (arrow.field() + 0.5) / source.fields().size()
                : 0.5;
        CubicCurve2D curve = scene.arrangement().sideways
                ? ArrowCurves.sideways(from, along, to)
                : ArrowCurves.betweenRows(from, along, to, arrow.field() >= 0);
        g.setColor(new Color(
                switch (arrow.stroke()) {
                    case PLAIN -> Rgb.blend(theme.canvas, theme.text, 0.8);
                    case FAINT -> Rgb.blend(theme.canvas, theme.text, 0.36);
                    case LIT -> theme.caution;
                    case FORWARDING -> theme.accent;
                    case BAD -> theme.of(Meaning.TROUBLE);
                }));
        float pen = isBold(arrow.stroke()) ? 2.4f : 1.3f;
        g.setStroke(
                arrow.stroke() == Scene.Stroke.FORWARDING
                        ? dashed(pen)
                        : new BasicStroke(pen, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND));
        g.draw(curve);
        g.fill(new Ellipse2D.Double(curve.getX1() - 2.2, curve.getY1() - 2.2, 4.4, 4.4));
        g.fill(ArrowCurves.head(curve, 5 + 1.6 * pen));
    }

    private static boolean isBold(Scene.Stroke stroke) {
        return stroke == Scene.Stroke.LIT || stroke == Scene.Stroke.BAD;
    }

    private static BasicStroke dashed(float pen) {
        return new BasicStroke(pen, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {4, 3}, 0);
    }
}
