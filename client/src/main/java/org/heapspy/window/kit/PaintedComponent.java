package org.heapspy.window.kit;

import com.formdev.flatlaf.util.HiDPIUtils;
import com.formdev.flatlaf.util.UIScale;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.event.MouseAdapter;
import java.util.function.Consumer;
import javax.accessibility.Accessible;
import javax.accessibility.AccessibleContext;
import javax.accessibility.AccessibleRole;
import javax.swing.JComponent;
import javax.swing.UIManager;

/** A component that paints itself, with one place for the mouse. */
public abstract class PaintedComponent extends JComponent implements Accessible {
    private static final long serialVersionUID = 1;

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

    protected abstract void draw(Graphics2D g);

    @Override
    protected final void paintComponent(Graphics graphics) {
        var g = (Graphics2D) graphics.create();
        g.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        draw(g);
        g.dispose();
    }

    protected final void listen(MouseAdapter mouse) {
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
    }

    /** Device pixels to one of Swing's. */
    protected final double deviceScale() {
        return UIScale.getSystemScaleFactor(getGraphicsConfiguration());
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
