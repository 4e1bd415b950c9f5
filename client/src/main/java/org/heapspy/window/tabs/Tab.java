package org.heapspy.window.tabs;

import java.util.List;
import javax.swing.JComponent;
import org.heapspy.window.kit.View;

/** One of the views under the timeline. */
public abstract class Tab implements View {
    private final TabKind kind;

    Tab(TabKind kind) {
        this.kind = kind;
    }

    public final TabKind kind() {
        return kind;
    }

    /** A tab is shown only while it has data. */
    public abstract boolean hasData();

    /** Whether this tab should be selected at first, unless the user has chosen another for this source. */
    boolean opensFirst() {
        return false;
    }

    /** Called once, when the tab is first selected. */
    abstract JComponent content();

    /** The controls beside the tab titles. Called once, when the tab is first selected. */
    List<JComponent> controls() {
        return List.of();
    }

    /** Called each time that the tab's menu opens. */
    abstract List<JComponent> menuItems();
}
