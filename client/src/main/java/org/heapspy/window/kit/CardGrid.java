package org.heapspy.window.kit;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Dimension;
import java.awt.EventQueue;
import javax.swing.JPanel;

/** Lays out cards of equal size, in as many columns as fit. */
public final class CardGrid extends JPanel {
    private static final long serialVersionUID = 1;
    private static final int GAP = 10;

    private final Dimension least;

    /** {@code least} is a card's smallest size, in points. */
    public CardGrid(Dimension least) {
        super(null);
        this.least = UIScale.scale(least);
        setOpaque(false);
    }

    @Override
    public void setBounds(int x, int y, int width, int height) {
        int rows = rows();
        super.setBounds(x, y, width, height);
        if (rows != rows()) {
            EventQueue.invokeLater(this::revalidate);
        }
    }

    @Override
    public Dimension getPreferredSize() {
        return new Dimension(least.width, rows() * (least.height + gap()) - gap());
    }

    @Override
    public Dimension getMinimumSize() {
        return getPreferredSize();
    }

    @Override
    public void doLayout() {
        int columns = (getComponentCount() + rows() - 1) / rows();
        for (int card = 0; card < getComponentCount(); card++) {
            int left = card % columns * (getWidth() + gap()) / columns;
            int right = (card % columns + 1) * (getWidth() + gap()) / columns - gap();
            getComponent(card).setBounds(left, card / columns * (least.height + gap()), right - left, least.height);
        }
    }

    private int rows() {
        int fitting = Math.max(1, (getWidth() + gap()) / (least.width + gap()));
        return Math.max(1, (getComponentCount() + fitting - 1) / fitting);
    }

    private static int gap() {
        return UIScale.scale(GAP);
    }
}
