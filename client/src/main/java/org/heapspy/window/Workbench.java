package org.heapspy.window;

import com.formdev.flatlaf.util.UIScale;
import java.awt.BorderLayout;
import java.awt.Color;
import java.util.List;
import java.util.stream.IntStream;
import javax.swing.BorderFactory;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import org.heapspy.paint.Theme;
import org.heapspy.session.Session;
import org.heapspy.window.heap.Arrangement;
import org.heapspy.window.heap.HeapPanel;
import org.heapspy.window.inspector.Inspector;
import org.heapspy.window.kit.Act;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;
import org.heapspy.window.tabs.BreakpointsTab;
import org.heapspy.window.tabs.ChartsTab;
import org.heapspy.window.tabs.EventsTab;
import org.heapspy.window.tabs.HistoryTab;
import org.heapspy.window.tabs.SafepointsTab;
import org.heapspy.window.tabs.Tabs;
import org.heapspy.window.tabs.TilesTab;
import org.heapspy.window.time.RunActs;
import org.heapspy.window.time.TimelinePanel;
import org.heapspy.window.time.Transport;

/** All the views of one session, laid out. */
final class Workbench extends JPanel implements View {
    private static final long serialVersionUID = 1;

    final HeapPanel heap;
    final Tabs tabs;
    final Split inspectorSplit;
    final Split tabsSplit;
    final transient RunActs runActs;
    final transient SessionActs acts;
    private final transient Session session;
    private final transient List<View> views;
    private final JScrollPane heapPane;
    private final transient Watch inPast = new Watch();

    Workbench(Session session, Arrangement arrangement, Settings settings) {
        super(new BorderLayout());
        this.session = session;
        runActs = new RunActs(session);
        heap = new HeapPanel(session, arrangement);
        heapPane = Widgets.scrolling(heap);
        var inspector = new Inspector(session);
        var timeline = new TimelinePanel(session);
        tabs = new Tabs(List.of(
                new HistoryTab(session),
                new ChartsTab(session),
                new TilesTab(session),
                new SafepointsTab(session),
                new EventsTab(session),
                new BreakpointsTab(session, runActs)));
        tabs.setSelectedIndex(Math.max(0, Math.min(tabs.getTabCount() - 1, settings.number("tab", 0))));
        tabs.addChangeListener(event -> settings.setNumber("tab", tabs.getSelectedIndex()));

        var upper = new JPanel(new BorderLayout());
        upper.add(heapPane);
        upper.add(timeline, BorderLayout.SOUTH);
        tabsSplit = new Split(JSplitPane.VERTICAL_SPLIT, upper, tabs, settings, "tabs", 170);
        inspectorSplit = new Split(
                JSplitPane.HORIZONTAL_SPLIT, tabsSplit, Widgets.scrolling(inspector), settings, "inspector", 300);
        acts = new SessionActs(session, arrangement, settings, heap);
        var transport = new Transport(session, runActs, acts.tools());
        var status = new StatusBar(session, acts.warnings, acts.cancelWork);
        add(transport, BorderLayout.NORTH);
        add(inspectorSplit);
        add(status, BorderLayout.SOUTH);
        views = List.of(transport, heap, inspector, timeline, tabs, status, tabsSplit, inspectorSplit, acts);
    }

    /** The acts that show and hide the panes. */
    void fillPanes(MenuBuilder menu) {
        menu.add(
                new Act("Inspector", () -> inspectorSplit.setOpen(!inspectorSplit.isOpen()))
                        .key("I")
                        .checked(inspectorSplit::isOpen),
                new Act("Tabs", () -> tabsSplit.setOpen(!tabsSplit.isOpen()))
                        .key("T")
                        .checked(tabsSplit::isOpen));
        IntStream.range(0, tabs.getTabCount())
                .forEach(tab -> menu.add(new Act(tabs.getTitleAt(tab) + " tab", () -> {
                            tabsSplit.setOpen(true);
                            tabs.setSelectedIndex(tab);
                        })
                        .key("menu " + (tab + 1))));
    }

    @Override
    public void refresh() {
        views.forEach(View::refresh);
        boolean past = session.intake().isLive() && !session.playhead().isFollowing();
        if (inPast.changed(past)) {
            Theme theme = session.choices().theme();
            heapPane.setBorder(
                    BorderFactory.createLineBorder(new Color(past ? theme.caution : theme.canvas), UIScale.scale(2)));
        }
    }
}
