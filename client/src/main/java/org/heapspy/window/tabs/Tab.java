package org.heapspy.window.tabs;

import java.util.List;
import javax.swing.JComponent;
import org.heapspy.window.kit.View;

/** One of the views under the timeline: its content, and controls that share a line with the tabs. */
public interface Tab extends View {
    String title();

    /** A tab shows only once this holds. */
    boolean hasData();

    JComponent content();

    List<JComponent> controls();
}
