package org.heapspy.window.inspector;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.heapspy.paint.Theme;
import org.heapspy.window.kit.PaintedComponent;

/** One value of a tile over the safepoints that lead up to the cursor, which is at the right. */
final class Sparkline extends PaintedComponent {
    private static final long serialVersionUID = 1;

    private double[] values = new double[0];
    private int rgb;
    private int baseline;

    Sparkline(int stream) {
        super("History of value " + stream);
        setPreferredSize(UIScale.scale(new Dimension(TileHistory.LENGTH, 13)));
        setToolTipText("This value over the last " + TileHistory.LENGTH + " safepoints, up to the cursor");
    }

    void show(double[] shown, int colour, Theme theme) {
        values = shown;
        rgb = theme.legible(colour);
        baseline = theme.line;
        repaint();
    }

    @Override
    protected void draw(Graphics2D g) {
        DoubleSummaryStatistics extent =
                Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
        double least = Math.min(0, extent.getMin());
        double range = Math.max(1, extent.getMax() - least);
        g.setColor(new Color(baseline));
        g.fillRect(0, getHeight() - 1, getWidth(), 1);
        g.setColor(new Color(rgb));
        for (int i = 0; i < values.length; i++) {
            int slot = TileHistory.LENGTH - values.length + i;
            int left = slot * getWidth() / TileHistory.LENGTH;
            int height = Double.isNaN(values[i]) ? 0 : 1 + (int) ((values[i] - least) / range * (getHeight() - 1));
            g.fillRect(
                    left,
                    getHeight() - height,
                    Math.max(1, (slot + 1) * getWidth() / TileHistory.LENGTH - left - 1),
                    height);
        }
    }
}
