package org.heapspy.window.inspector;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntUnaryOperator;
import org.heapspy.observe.Property;
import org.heapspy.paint.Theme;
import org.heapspy.window.kit.PaintedComponent;

/** A small bar chart of one of a tile's values over the last safepoints. The cursor's safepoint is at the right. */
final class Sparkline extends PaintedComponent {
    private static final long serialVersionUID = 1;

    private final transient Property<double[]> values = new Property<>(new double[0]);
    private final transient Property<IntUnaryOperator> rgb = new Property<>(value -> 0);
    private final transient Property<Integer> baseline = new Property<>(0);

    Sparkline(int stream) {
        super("History of value " + stream);
        setPreferredSize(UIScale.scale(new Dimension(TileHistory.LENGTH, 13)));
        setToolTipText("This value over the last " + TileHistory.LENGTH + " safepoints, up to the cursor");
    }

    void show(double[] shown, IntUnaryOperator colour, Theme theme) {
        values.set(shown);
        rgb.set(colour);
        baseline.set(theme.line);
    }

    @Override
    protected void draw(Graphics2D g) {
        double[] points = values.get();
        int width = getWidth();
        int fullHeight = getHeight();
        DoubleSummaryStatistics extent =
                Arrays.stream(points).filter(Double::isFinite).summaryStatistics();
        double least = Math.min(0, extent.getMin());
        double range = Math.max(1, extent.getMax() - least);
        g.setColor(new Color(baseline.get()));
        g.fillRect(0, fullHeight - 1, width, 1);

        for (int i = 0; i < points.length; i++) {
            g.setColor(new Color(rgb.get().applyAsInt((int) points[i])));
            int slot = TileHistory.LENGTH - points.length + i;
            int left = slot * width / TileHistory.LENGTH;
            int height = Double.isNaN(points[i]) ? 0 : 1 + (int) ((points[i] - least) / range * (fullHeight - 1));
            g.fillRect(
                    left, fullHeight - height, Math.max(1, (slot + 1) * width / TileHistory.LENGTH - left - 1), height);
        }
    }
}
