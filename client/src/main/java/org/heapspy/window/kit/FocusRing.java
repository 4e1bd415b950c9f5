package org.heapspy.window.kit;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Graphics;
import java.awt.event.FocusEvent;
import java.awt.event.FocusListener;
import javax.swing.JComponent;
import javax.swing.UIManager;

/** Outlines a picture that has received the focus by the Tab key. A click does not show the ring. */
public final class FocusRing implements FocusListener {
    private final JComponent owner;
    private boolean shown;

    public FocusRing(JComponent owner) {
        this.owner = owner;
        owner.addFocusListener(this);
    }

    @Override
    public void focusGained(FocusEvent event) {
        show(event.getCause() == FocusEvent.Cause.TRAVERSAL_FORWARD
                || event.getCause() == FocusEvent.Cause.TRAVERSAL_BACKWARD);
    }

    @Override
    public void focusLost(FocusEvent event) {
        show(false);
    }

    public void paint(Graphics g) {
        g.setColor(UIManager.getColor("heapspy.accent"));
        for (int inset = 0; shown && inset < UIScale.scale(2); inset++) {
            g.drawRect(inset, inset, owner.getWidth() - 1 - 2 * inset, owner.getHeight() - 1 - 2 * inset);
        }
    }

    private void show(boolean wanted) {
        if (shown != wanted) {
            shown = wanted;
            owner.repaint();
        }
    }
}
