package org.heapspy.window.tabs;

import java.util.ArrayList;
import java.util.List;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import net.miginfocom.swing.MigLayout;
import org.heapspy.export.Captures;
import org.heapspy.observe.Update;
import org.heapspy.session.Breakpoints;
import org.heapspy.session.Capturing;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.text.Printable;
import org.heapspy.timeline.Breakpoint;
import org.heapspy.window.kit.BreakpointMaker;
import org.heapspy.window.kit.Dialogs;
import org.heapspy.window.kit.ScrollingColumn;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;
import org.heapspy.window.time.BreakpointActions;

/** The armed breakpoints. */
public final class BreakpointsTab extends Tab {
    private final RunData runData;
    private final Selection selection;
    private final Breakpoints breakpoints;
    private final BreakpointMaker breakpointMaker;
    private final BreakpointActions actions;
    private final boolean isJvm;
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
            BreakpointActions actions,
            boolean isJvm) {
        super(TabKind.BREAKPOINTS);
        this.isJvm = isJvm;
        this.runData = runData;
        this.selection = selection;
        this.breakpoints = breakpoints;
        this.breakpointMaker = breakpointMaker;
        this.actions = actions;
    }

    @Override
    public boolean hasData() {
        return runData.spansTime();
    }

    @Override
    JComponent content() {
        return pane;
    }

    @Override
    List<JComponent> controls() {
        JComponent add = Widgets.menuButton("Add", null, this::addMenuItems);
        return isJvm ? List.of(add, Widgets.menuButton("At a hit", null, this::hitMenuItems)) : List.of(add);
    }

    @Override
    List<JComponent> menuItems() {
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
            list.add(
                    new JLabel((breakpoints.capturing().isPresent() ? "Capture at " : "Stop at ")
                            + Printable.line(breakpoint.label())),
                    "wmin 0");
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
                                        : breakpoints
                                                .capturing()
                                                .map(BreakpointsTab::noteOn)
                                                .orElse(
                                                        "A live VM is stepped one safepoint at a time while a breakpoint is armed, so that it stops exactly there."))),
                "span, width 10:10:, growx");
        list.revalidate();
        list.repaint();
    }

    private static String noteOn(Capturing capturing) {
        return "The JVM runs on. A hit saves the run" + (capturing.withDumps ? " and a dump" : "") + " in "
                + Printable.line(capturing.folder.toString()) + ", at most " + Captures.USUAL_COUNT + " times and "
                + Captures.USUAL_GAP.toSeconds() + " s apart.";
    }

    private List<JComponent> hitMenuItems() {
        return List.of(
                new UiAction("Freeze the JVM", breakpoints::stopAtHits)
                        .checked(() -> breakpoints.capturing().isEmpty())
                        .menuItem(),
                captureItem("Capture and continue…", false),
                captureItem("Capture with a dump, and continue…", true));
    }

    private JComponent captureItem(String name, boolean withDumps) {
        return new UiAction(
                        name,
                        () -> Dialogs.folderToOpen(list, "The folder for the captures")
                                .ifPresent(folder -> breakpoints.captureAtHits(folder, withDumps)))
                .checked(() -> breakpoints
                        .capturing()
                        .filter(now -> now.withDumps == withDumps)
                        .isPresent())
                .menuItem();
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
