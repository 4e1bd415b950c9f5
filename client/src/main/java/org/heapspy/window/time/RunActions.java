package org.heapspy.window.time;

import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import org.heapspy.session.PlaybackControl;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.session.TimelineCursor;
import org.heapspy.sim.SimSettings;
import org.heapspy.sim.StepSize;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.BreakpointMaker;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;

/** What can be done to the cursor, the VM and the breakpoints. */
public final class RunActions {
    public final UiAction first;
    public final UiAction back;
    public final UiAction play;
    public final UiAction forward;
    public final UiAction last;
    public final UiAction findBack;
    public final UiAction findForward;
    public final UiAction breakOnTiles;

    private final Session session;
    private final TimelineCursor cursor;
    private final PlaybackControl player;
    private final SessionGroup stage;
    private final BreakpointMaker maker;

    public RunActions(Session session, SessionGroup stage) {
        this.stage = stage;
        player = stage.player();
        this.session = session;
        cursor = session.cursor();
        maker = new BreakpointMaker(session);

        BooleanSupplier canMove = () -> player != cursor
                || session.timeline().span().size() > 1
                || session.sourceReader().control().isPresent();
        BooleanSupplier canSteer = () -> canMove.getAsBoolean() && !cursor.isOnlyWatching();
        first = new UiAction("First safepoint", player::toStart)
                .key("HOME")
                .icon("first")
                .when(canMove);
        back = new UiAction("Step back", player::back).key("LEFT").icon("back").when(player::hasPast);
        play = new UiAction("Pause or play", player::togglePlay)
                .key("SPACE")
                .icon("play")
                .when(canSteer);
        forward =
                new UiAction("Step", player::forward).key("RIGHT").icon("step").when(canSteer);
        last = new UiAction("Latest safepoint", player::toEnd)
                .key("END")
                .icon("last")
                .when(canMove);
        findBack = new UiAction("Previous breakpoint hit", () -> session.search(session.breakpoints(), false))
                .key("shift F8")
                .when(() -> !session.breakpoints().isEmpty());
        findForward = new UiAction("Next breakpoint hit", () -> session.search(session.breakpoints(), true))
                .key("F8")
                .when(() -> !session.breakpoints().isEmpty());
        breakOnTiles = new UiAction(
                        "Break when the tiles change", () -> maker.onTiles().ifPresent(session::addBreakpoint))
                .key("B")
                .when(() -> session.selection().tile() != null
                        || session.selection().hasMarkers());
    }

    public void fill(MenuBuilder menu) {
        menu.add(play, forward, back, first, last)
                .separator()
                .add(
                        new UiAction("Pause the VM", player::pauseVm).key("F7").when(player::canPauseVm),
                        new UiAction("Resume the VM", player::resumeVm)
                                .key("F9")
                                .when(player::canResumeVm),
                        new UiAction("Faster", () -> changeSpeed(2)).key("CLOSE_BRACKET"),
                        new UiAction("Slower", () -> changeSpeed(0.5)).key("OPEN_BRACKET"))
                .separator()
                .add(
                        new UiAction("Next event of this kind", () -> jump(currentEvent(), 1)).key("menu RIGHT"),
                        new UiAction("Previous event of this kind", () -> jump(currentEvent(), -1)).key("menu LEFT"))
                .submenu("Step the simulation by", this::strides)
                .submenu("Next event", () -> jumps(1))
                .submenu("Previous event", () -> jumps(-1))
                .separator()
                .add(breakOnTiles)
                .submenu("Break at an event", maker::eventItems)
                .add(
                        findForward,
                        findBack,
                        new UiAction(
                                        "When did the tile last change?",
                                        () -> maker.onSelectedTile()
                                                .ifPresent(change -> session.search(List.of(change), false)))
                                .key("W")
                                .when(() -> session.selection().tile() != null));
    }

    private void changeSpeed(double by) {
        player.setSpeed(
                Math.max(Math.pow(2, Toolbar.SLOWEST), Math.min(Math.pow(2, Toolbar.FASTEST), player.speed() * by)));
    }

    private List<JComponent> strides() {
        return Arrays.stream(StepSize.values())
                .filter(stride -> session.sourceReader().simulation().isPresent())
                .<JComponent>map(stride ->
                        new UiAction("By " + SimSettings.nameOf(stride), () -> stage.stepBy(stride)).menuItem())
                .toList();
    }

    private int currentEvent() {
        return session.frame().map(frame -> frame.safepoint().event()).orElse(0);
    }

    private List<JComponent> jumps(int direction) {
        List<String> events = session.run().events();
        return IntStream.range(0, events.size())
                .<JComponent>mapToObj(event ->
                        new UiAction(Printable.name(events.get(event)), () -> jump(event, direction)).menuItem())
                .toList();
    }

    private void jump(int event, int direction) {
        session.timeline()
                .marks()
                .nextOf(event, cursor.position(), direction)
                .ifPresentOrElse(
                        cursor::moveTo,
                        () -> session.tell(
                                "There is no such event " + (direction > 0 ? "after" : "before") + " this safepoint."));
    }
}
