package org.heapspy.window.tabs;

import com.formdev.flatlaf.FlatClientProperties;
import java.awt.Dimension;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JPanel;
import javax.swing.JTabbedPane;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The tabs, with the controls of the chosen one beside them. Only that one is refreshed. */
public final class Tabs extends JTabbedPane implements View {
    private static final long serialVersionUID = 1;

    private final transient List<Tab> tabs;
    private final transient List<JPanel> controls = new ArrayList<>();

    public Tabs(List<Tab> tabs) {
        this.tabs = tabs;
        Widgets.leavingKeys(Widgets.named("Tabs", this));
        setRequestFocusEnabled(false);
        setTabLayoutPolicy(SCROLL_TAB_LAYOUT);
        setMinimumSize(new Dimension());
        JPanel trailing = Widgets.panel("insets 0 0 0 8, fill, hidemode 3, gap 0", "[right, grow]", "");
        for (Tab tab : tabs) {
            addTab(tab.title(), tab.content());
            JPanel own = Widgets.panel("insets 0, gap 4, hidemode 3", "", "");
            tab.controls().forEach(own::add);
            controls.add(own);
            trailing.add(own, "cell 0 0");
        }
        putClientProperty(FlatClientProperties.TABBED_PANE_TRAILING_COMPONENT, trailing);
    }

    @Override
    public void refresh() {
        for (int tab = 0; tab < tabs.size(); tab++) {
            controls.get(tab).setVisible(tab == getSelectedIndex());
        }
        if (isShowing()) {
            tabs.get(getSelectedIndex()).refresh();
        }
    }
}
