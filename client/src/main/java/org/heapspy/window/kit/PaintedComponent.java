package org.heapspy.window.kit;

import com.formdev.flatlaf.util.HiDPIUtils;
import com.formdev.flatlaf.util.UIScale;
import java.awt.Color;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.event.MouseAdapter;
import java.util.function.Consumer;
import javax.accessibility.Accessible;
import javax.accessibility.AccessibleContext;
import javax.accessibility.AccessibleRole;
import javax.swing.JComponent;
import javax.swing.UIManager;
import org.heapspy.observe.Inputs;

/** A component that paints itself, and is painted again when anything that {@link #draw} has read changes. */
public abstract class PaintedComponent extends JComponent implements Accessible {
    private static final long serialVersionUID = 1;

    private final transient Inputs drawn = new Inputs();
    private final transient FocusRing focusRing = new FocusRing(this);

    protected PaintedComponent(String name) {
        Widgets.named(name, this);
        setFont(UIManager.getFont("medium.font"));
    }

    @Override
    public final AccessibleContext getAccessibleContext() {
        if (accessibleContext == null) {
            accessibleContext = new AccessibleJComponent() {
                private static final long serialVersionUID = 1;

                @Override
                public AccessibleRole getAccessibleRole() {
                    return AccessibleRole.CANVAS;
                }
            };
        }
        return accessibleContext;
    }

    /** Repaints each visible painted component under {@code root} whose inputs have changed. */
    public static void repaintChanged(Component root) {
        if (root instanceof PaintedComponent painted) {
            if (painted.drawn.takeChange()) {
                painted.repaint();
            }
        } else if (root instanceof Container container) {
            for (int child = 0; child < container.getComponentCount(); child++) {
                if (container.getComponent(child).isVisible()) {
                    repaintChanged(container.getComponent(child));
                }
            }
        }
    }

    @Override
    public final int getWidth() {
        return Inputs.read(super::getWidth);
    }

    @Override
    public final int getHeight() {
        return Inputs.read(super::getHeight);
    }

    @Override
    public final Dimension getSize() {
        return new Dimension(getWidth(), getHeight());
    }

    protected abstract void draw(Graphics2D g);

    @Override
    protected final void paintComponent(Graphics graphics) {
        var g = (Graphics2D) graphics.create();
        g.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        Rectangle clip = g.getClipBounds();
        // Painting only a part records the new inputs, so the rest would stay out of date without a full repaint.
        if (clip != null && !clip.contains(getVisibleRect()) && drawn.changed()) {
            repaint();
        }
        drawn.record(() -> draw(g));
        g.dispose();
        focusRing.paint(graphics);
    }

    protected final void fillBackground(Graphics2D g, int rgb) {
        g.setColor(new Color(rgb));
        g.fillRect(0, 0, getWidth(), getHeight());
    }

    protected final void listen(MouseAdapter mouse) {
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
    }

    /** The number of device pixels in one Swing pixel. */
    protected final double deviceScale() {
        return Inputs.read(() -> UIScale.getSystemScaleFactor(getGraphicsConfiguration()));
    }

    protected final int toDevice(int length) {
        return (int) (length * deviceScale());
    }

    /** Paints in device pixels, so that tiles stay even at 125%. */
    protected final void inDevicePixels(Graphics2D g, Consumer<Graphics2D> painting) {
        HiDPIUtils.paintAtScale1x(
                g, 0, 0, getWidth(), getHeight(), (device, x, y, width, height, scale) -> painting.accept(device));
    }
}
