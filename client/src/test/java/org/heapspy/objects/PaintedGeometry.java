package org.heapspy.objects;

import java.awt.Graphics;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import org.apache.batik.ext.awt.g2d.DefaultGraphics2D;
import org.apache.batik.ext.awt.g2d.GraphicContext;

/** Paints a picture into nothing, and notes each text as it lands on the screen. */
final class PaintedGeometry extends DefaultGraphics2D {
    /** {@code ink} is the box around its letters. */
    record Text(String words, Rectangle2D ink, double pixels) {}

    final List<Text> texts;

    PaintedGeometry() {
        super(false);
        gc = new GraphicContext();
        texts = new ArrayList<>();
    }

    private PaintedGeometry(PaintedGeometry original) {
        super(original);
        texts = original.texts;
    }

    @Override
    public Graphics create() {
        return new PaintedGeometry(this);
    }

    @Override
    public void drawString(String words, float x, float y) {
        Shape letters = getFont()
                .createGlyphVector(new FontRenderContext(null, true, true), words)
                .getOutline(x, y);
        if (!words.isBlank()) {
            texts.add(new Text(
                    words,
                    getTransform().createTransformedShape(letters).getBounds2D(),
                    getFont().getSize2D() * Math.sqrt(Math.abs(getTransform().getDeterminant()))));
        }
    }

    @Override
    public void draw(Shape shape) {}

    @Override
    public void fill(Shape shape) {}

    @Override
    public void dispose() {}
}
