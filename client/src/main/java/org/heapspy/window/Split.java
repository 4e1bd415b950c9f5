package org.heapspy.window;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Dimension;
import javax.swing.JComponent;
import javax.swing.JSplitPane;
import javax.swing.UIManager;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Update;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** Two panes, of which the second has a remembered size and can be hidden. */
final class Split extends JSplitPane implements View {
    private static final long serialVersionUID = 1;

    private final transient Settings settings;
    private final transient Pane pane;
    private final transient Update dividerUpdate = Update.onChange(this::room, this::placeDivider);

    @NotAnInput
    private boolean placing;

    private record Room(int extent, boolean open) {}

    /** The second pane: its key in the settings, and its size in points and whether it is open until the user changes them. */
    record Pane(String key, int defaultSize, boolean openByDefault, double largestShare) {
        Pane(String key, int defaultSize, boolean openByDefault) {
            this(key, defaultSize, openByDefault, 0.5);
        }
    }

    Split(int orientation, JComponent first, JComponent second, Settings settings, Pane pane) {
        super(orientation, true, first, second);
        this.settings = settings;
        this.pane = pane;
        second.setVisible(isOpen());
        Widgets.withoutPlaybackKeys(Widgets.named(pane.key() + " divider", this));
        first.setMinimumSize(UIScale.scale(new Dimension(300, 160)));
        second.setMinimumSize(UIScale.scale(new Dimension(180, 60)));
        setResizeWeight(1);
        addPropertyChangeListener(DIVIDER_LOCATION_PROPERTY, event -> {
            if (!placing && second.isVisible() && extent() > 0) {
                settings.setNumber(pane.key() + "Size", UIScale.unscale(extent() - getDividerLocation()));
            }
        });
    }

    boolean isOpen() {
        return settings.isOn(pane.key() + "Shown", pane.openByDefault());
    }

    void setOpen(boolean open) {
        settings.setOn(pane.key() + "Shown", open);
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
        dividerUpdate.refresh();
        placing = false;
    }

    private Room room() {
        return new Room(extent(), getRightComponent().isVisible());
    }

    private void placeDivider(Room room) {
        setDividerSize(room.open() ? UIManager.getInt("SplitPane.dividerSize") : 0);
        int wanted = UIScale.scale(settings.number(
                pane.key() + "Size",
                Math.max(
                        pane.defaultSize(), UIScale.unscale(extent()) / (getOrientation() == VERTICAL_SPLIT ? 4 : 6))));
        setDividerLocation(Math.max((int) (extent() * (1 - pane.largestShare())), extent() - wanted));
        super.doLayout();
    }

    private int extent() {
        return getOrientation() == VERTICAL_SPLIT ? getHeight() : getWidth();
    }
}
