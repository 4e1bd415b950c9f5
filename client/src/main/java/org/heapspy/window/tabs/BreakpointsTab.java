package org.heapspy.window.tabs;

import java.util.ArrayList;
import java.util.List;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import net.miginfocom.swing.MigLayout;
import org.heapspy.session.Session;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Breakpoint;
import org.heapspy.window.kit.BreakpointMaker;
import org.heapspy.window.kit.ScrollingColumn;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;
import org.heapspy.window.time.RunActions;

/** The armed breakpoints. */
public final class BreakpointsTab implements Tab {
    private final Session session;
    private final RunActions acts;
    private final JPanel list = Widgets.named(
            "Breakpoints",
            Widgets.onCanvas(
                    new ScrollingColumn(new MigLayout("insets 8 10 8 10, gap 6 2, wrap 2", "[][grow, fill]"))));
    private final JScrollPane pane = Widgets.scrolling(list);
    private final Watch armed = new Watch();

    public BreakpointsTab(Session session, RunActions acts) {
        this.session = session;
        this.acts = acts;
    }

    @Override
    public String title() {
        return "Breakpoints";
    }

    @Override
    public boolean hasData() {
        return session.hasCourse();
    }

    @Override
    public JComponent content() {
        return pane;
    }

    @Override
    public List<JComponent> controls() {
        return List.of(
                Widgets.menuButton("Add", null, this::additions), acts.findBack.button(), acts.findForward.button());
    }

    @Override
    public void refresh() {
        if (!armed.changed(session.breakpoints())) {
            return;
        }
        list.removeAll();
        for (Breakpoint breakpoint : session.breakpoints()) {
            list.add(new UiAction(
                            "Remove " + breakpoint.label(),
                            () -> session.setBreakpoints(session.breakpoints().stream()
                                    .filter(other -> !other.equals(breakpoint))
                                    .toList()))
                    .icon("close")
                    .button());
            list.add(new JLabel("Stop at " + Printable.line(breakpoint.label())), "wmin 0");
        }
        list.add(
                Widgets.quiet(
                        Widgets.paragraph(
                                session.breakpoints().isEmpty()
                                        ? "No breakpoints. Add one to stop at an event, when tiles change, or when a summary crosses a value."
                                        : "A live VM is stepped one safepoint at a time while a breakpoint is armed, so that it stops exactly there.")),
                "span, width 10:10:, growx");
        list.revalidate();
        list.repaint();
    }

    private List<JComponent> additions() {
        var maker = new BreakpointMaker(session);
        List<JComponent> items = new ArrayList<>(maker.eventItems());
        items.add(acts.breakOnTiles.menuItem());
        items.add(new UiAction(
                        "Break on the summary…",
                        () -> session.activeSpace().ifPresent(space -> maker.askForThreshold(list, space.layout())))
                .menuItem());
        return items;
    }
}
