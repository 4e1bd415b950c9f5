package org.heapspy.window.tabs;

import java.util.ArrayList;
import java.util.List;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import net.miginfocom.swing.MigLayout;
import org.heapspy.observe.Update;
import org.heapspy.session.Breakpoints;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Breakpoint;
import org.heapspy.window.kit.BreakpointMaker;
import org.heapspy.window.kit.ScrollingColumn;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;
import org.heapspy.window.time.BreakpointActions;

/** The armed breakpoints. */
public final class BreakpointsTab implements Tab {
    private final RunData runData;
    private final Selection selection;
    private final Breakpoints breakpoints;
    private final BreakpointMaker breakpointMaker;
    private final BreakpointActions actions;
    private final JPanel list = Widgets.named(
            "Breakpoints",
            Widgets.onCanvas(
                    new ScrollingColumn(new MigLayout("insets 8 10 8 10, gap 6 2, wrap 3", "[][]12[grow, fill]"))));
    private final JScrollPane pane = Widgets.scrolling(list);
    private final Update update = new Update(this::showBreakpoints);

    public BreakpointsTab(
            RunData runData,
            Selection selection,
            Breakpoints breakpoints,
            BreakpointMaker breakpointMaker,
            BreakpointActions actions) {
        this.runData = runData;
        this.selection = selection;
        this.breakpoints = breakpoints;
        this.breakpointMaker = breakpointMaker;
        this.actions = actions;
    }

    @Override
    public TabKind kind() {
        return TabKind.BREAKPOINTS;
    }

    @Override
    public boolean hasData() {
        return runData.spansTime();
    }

    @Override
    public JComponent content() {
        return pane;
    }

    @Override
    public List<JComponent> controls() {
        return List.of(Widgets.menuButton("Add", null, this::addMenuItems));
    }

    @Override
    public List<JComponent> menuItems() {
        return List.of(actions.findBack.menuItem(), actions.findForward.menuItem());
    }

    @Override
    public void refresh() {
        update.refresh();
    }

    private void showBreakpoints() {
        list.removeAll();
        for (Breakpoint breakpoint : breakpoints.all()) {
            list.add(new UiAction("Remove " + breakpoint.label(), () -> breakpoints.remove(breakpoint))
                    .icon("close")
                    .button());
            list.add(new JLabel("Stop at " + Printable.line(breakpoint.label())), "wmin 0");
            String written = breakpoint.condition().text();
            list.add(
                    Widgets.quiet(Widgets.named(
                            "Condition of " + breakpoint.label(),
                            new JLabel(written.equals(breakpoint.label()) ? "" : Printable.line(written)))),
                    "width 0:0:");
        }
        list.add(
                Widgets.quiet(
                        Widgets.paragraph(
                                breakpoints.all().isEmpty()
                                        ? "No breakpoints. Add one to stop at an event, on a condition, when tiles change, or when a summary crosses a value."
                                        : "A live VM is stepped one safepoint at a time while a breakpoint is armed, so that it stops exactly there.")),
                "span, width 10:10:, growx");
        list.revalidate();
        list.repaint();
    }

    private List<JComponent> addMenuItems() {

        List<JComponent> items = new ArrayList<>(breakpointMaker.eventItems());
        items.add(actions.askForCondition.menuItem());
        items.add(actions.breakOnTiles.menuItem());
        items.add(new UiAction(
                        "Break on the summary…",
                        () -> selection
                                .activeSpace()
                                .ifPresent(space -> breakpointMaker.askForThreshold(list, space.layout())))
                .menuItem());
        return items;
    }
}
