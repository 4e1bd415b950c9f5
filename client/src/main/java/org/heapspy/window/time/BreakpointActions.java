package org.heapspy.window.time;

import java.util.List;
import java.util.Optional;
import org.heapspy.analysis.conditions.Watch;
import org.heapspy.session.Breakpoints;
import org.heapspy.session.Selection;
import org.heapspy.window.kit.BreakpointMaker;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.WatchActions;

/** The actions that set breakpoints and search for their hits. */
public final class BreakpointActions {
    public final UiAction findBack;
    public final UiAction findForward;
    public final UiAction breakOnTiles;
    public final UiAction askForCondition;

    private final Selection selection;
    private final Breakpoints breakpoints;
    private final BreakpointMaker breakpointMaker;
    private final WatchActions watches;

    public BreakpointActions(
            Selection selection,
            Breakpoints breakpoints,
            BreakpointMaker breakpointMaker,
            WatchActions watches,
            ConditionDialog conditions) {
        this.watches = watches;
        askForCondition = new UiAction("Highlight, break or find by a condition…", conditions::show).key("menu F");
        this.selection = selection;
        this.breakpoints = breakpoints;
        this.breakpointMaker = breakpointMaker;
        findBack = new UiAction("Previous breakpoint hit", () -> breakpoints.search(breakpoints.all(), false))
                .key("shift F8")
                .when(() -> !breakpoints.all().isEmpty());
        findForward = new UiAction("Next breakpoint hit", () -> breakpoints.search(breakpoints.all(), true))
                .key("F8")
                .when(() -> !breakpoints.all().isEmpty());
        breakOnTiles = new UiAction(
                        "Break when the tiles change",
                        () -> breakpointMaker.onTiles().ifPresent(breakpoints::add))
                .key("B")
                .when(() -> selection.tile() != null || selection.hasMarkers());
    }

    public void fill(MenuBuilder menu) {
        menu.add(
                        askForCondition,
                        breakOnTiles,
                        new UiAction(
                                        "Break when the object or pointer changes",
                                        () -> watched().ifPresent(watches::breakOn))
                                .key("shift B")
                                .when(() -> watched().isPresent()))
                .submenu("Break at an event", breakpointMaker::eventItems)
                .add(
                        findForward,
                        findBack,
                        new UiAction(
                                        "When did the tile last change?",
                                        () -> breakpointMaker
                                                .onSelectedTile()
                                                .ifPresent(change -> breakpoints.search(List.of(change), false)))
                                .key("W")
                                .when(() -> selection.tile() != null),
                        new UiAction(
                                        "When did the object or pointer last change?",
                                        () -> watched().ifPresent(watches::goToLastChange))
                                .key("shift W")
                                .when(() -> watched().isPresent()));
    }

    private Optional<Watch> watched() {
        return watches.objects().watched();
    }
}
