package org.heapspy.window.tabs;

import java.util.List;
import javax.swing.JComponent;
import org.heapspy.window.kit.View;

/** One of the views under the timeline. */
public interface Tab extends View {
    TabKind kind();

    /** A tab shows only once this holds. */
    boolean hasData();

    /** Whether it has something to say first, unless the user has chosen another tab for this source. */
    default boolean leads() {
        return false;
    }

    /** Asked for once, as the controls are, when the tab is first chosen. */
    JComponent content();

    /** What shares a line with the tabs' titles. All else goes in the menu. */
    List<JComponent> controls();

    /** Asked for each time that the tab's menu opens. */
    List<JComponent> menuItems();
}
