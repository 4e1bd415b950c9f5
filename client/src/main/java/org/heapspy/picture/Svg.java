package org.heapspy.picture;

import static java.util.Objects.requireNonNullElse;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.awt.image.ImageObserver;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/** Paints into SVG. Tiles are always painted as pixels, so this class converts images back into rectangles. */
final class Svg extends SVGGraphics2D {
    private final Dimension size;

    Svg(Dimension size) {
        super(context(), false);
        this.size = size;
        setSVGCanvasSize(size);
    }

    private Svg(Svg original) {
        super(original);
        size = original.size;
    }

    @Override
    public Graphics create() {
        return new Svg(this);
    }

    void write(Writer out) throws IOException {
        Element root = getRoot();
        root.setAttribute("viewBox", "0 0 " + size.width + " " + size.height);
        stream(root, out, true, false);
    }

    @Override
    public boolean drawImage(Image image, int x, int y, int width, int height, @Nullable ImageObserver observer) {
        var pixels = (BufferedImage) image;
        var g = (Graphics2D) create();
        g.translate(x, y);
        g.scale((double) width / pixels.getWidth(), (double) height / pixels.getHeight());
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_OFF);
        shapesOf(pixels).forEach((rgb, shape) -> {
            g.setColor(new Color(rgb));
            g.fill(shape);
        });
        g.dispose();
        return true;
    }

    /** A shape for each colour, in which a run of pixels that repeats in the rows below is one rectangle. */
    private static Map<Integer, Path2D> shapesOf(BufferedImage image) {
        record Stretch(int from, int to, int rgb) {}
        Map<Integer, Path2D> shapes = new LinkedHashMap<>();
        Map<Stretch, Integer> tops = new LinkedHashMap<>();
        for (int y = 0; y <= image.getHeight(); y++) {
            int[] row = y == image.getHeight()
                    ? new int[0]
                    : image.getRGB(0, y, image.getWidth(), 1, null, 0, image.getWidth());
            Map<Stretch, Integer> continued = new LinkedHashMap<>();
            for (int from = 0, to = 1; to <= row.length; to++) {
                if (to == row.length || row[to] != row[from]) {
                    var stretch = new Stretch(from, to, row[from]);
                    continued.put(stretch, requireNonNullElse(tops.remove(stretch), y));
                    from = to;
                }
            }
            int bottom = y;
            tops.forEach((ended, top) -> shapes.computeIfAbsent(ended.rgb(), rgb -> new Path2D.Float())
                    .append(new Rectangle(ended.from(), top, ended.to() - ended.from(), bottom - top), false));
            tops = continued;
        }
        return shapes;
    }

    private static SVGGeneratorContext context() {
        try {
            SVGGeneratorContext context = SVGGeneratorContext.createDefault(
                    DocumentBuilderFactory.newInstance().newDocumentBuilder().newDocument());
            context.setComment(null);
            context.setPrecision(3);
            return context;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }
}
