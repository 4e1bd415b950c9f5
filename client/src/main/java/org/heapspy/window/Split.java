package org.heapspy.window;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Dimension;
import javax.swing.JComponent;
import javax.swing.JSplitPane;
import javax.swing.UIManager;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;

/** Two panes, of which the second has a remembered size and can be hidden. */
final class Split extends JSplitPane implements View {
    private static final long serialVersionUID = 1;

    private final transient Settings settings;
    private final String key;
    private final int usual;
    private final boolean usuallyOpen;
    private final transient Watch room = new Watch();
    private boolean placing;

    /** {@code usual} is the second pane's size in points. */
    Split(
            int orientation,
            JComponent first,
            JComponent second,
            Settings settings,
            String key,
            int usual,
            boolean usuallyOpen) {
        super(orientation, true, first, second);
        this.settings = settings;
        this.key = key;
        this.usual = usual;
        this.usuallyOpen = usuallyOpen;
        second.setVisible(isOpen());
        Widgets.leavingKeys(Widgets.named(key + " divider", this));
        first.setMinimumSize(UIScale.scale(new Dimension(300, 160)));
        second.setMinimumSize(UIScale.scale(new Dimension(180, 60)));
        setResizeWeight(1);
        addPropertyChangeListener(DIVIDER_LOCATION_PROPERTY, event -> {
            if (!placing && second.isVisible() && extent() > 0) {
                settings.setNumber(key + "Size", UIScale.unscale(extent() - getDividerLocation()));
            }
        });
    }

    boolean isOpen() {
        return settings.isOn(key + "Shown", usuallyOpen);
    }

    void setOpen(boolean open) {
        settings.setOn(key + "Shown", open);
    }

    @Override
    public void refresh() {
        if (getRightComponent().isVisible() != isOpen()) {
            getRightComponent().setVisible(isOpen());
            revalidate();
        }
    }

    @Override
    public void doLayout() {
        placing = true;
        super.doLayout();
        if (room.changed(extent(), getRightComponent().isVisible())) {
            setDividerSize(getRightComponent().isVisible() ? UIManager.getInt("SplitPane.dividerSize") : 0);
            int wanted = UIScale.scale(settings.number(
                    key + "Size",
                    Math.max(usual, UIScale.unscale(extent()) / (getOrientation() == VERTICAL_SPLIT ? 4 : 6))));
            setDividerLocation(Math.max(extent() / 2, extent() - wanted));
            super.doLayout();
        }
        placing = false;
    }

    private int extent() {
        return getOrientation() == VERTICAL_SPLIT ? getHeight() : getWidth();
    }
}
