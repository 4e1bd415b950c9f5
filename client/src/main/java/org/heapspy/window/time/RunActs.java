package org.heapspy.window.time;

import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import org.heapspy.session.Player;
import org.heapspy.session.Playhead;
import org.heapspy.session.Session;
import org.heapspy.session.Stage;
import org.heapspy.sim.SimSettings;
import org.heapspy.sim.Stride;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Act;
import org.heapspy.window.kit.BreakpointMaker;
import org.heapspy.window.kit.MenuBuilder;

/** What can be done to the cursor, the VM and the breakpoints. */
public final class RunActs {
    public final Act first;
    public final Act back;
    public final Act play;
    public final Act forward;
    public final Act last;
    public final Act findBack;
    public final Act findForward;
    public final Act breakOnTiles;

    private final Session session;
    private final Playhead playhead;
    private final Player player;
    private final Stage stage;
    private final BreakpointMaker maker;

    public RunActs(Session session, Stage stage) {
        this.stage = stage;
        player = stage.player();
        this.session = session;
        playhead = session.playhead();
        maker = new BreakpointMaker(session);

        BooleanSupplier canMove = () -> player != playhead
                || session.timeline().span().size() > 1
                || session.intake().control().isPresent();
        BooleanSupplier canSteer = () -> canMove.getAsBoolean() && !playhead.isOnlyWatching();
        first = new Act("First safepoint", player::toStart)
                .key("HOME")
                .icon("first")
                .when(canMove);
        back = new Act("Step back", player::back).key("LEFT").icon("back").when(player::hasPast);
        play = new Act("Pause or play", player::togglePlay)
                .key("SPACE")
                .icon("play")
                .when(canSteer);
        forward = new Act("Step", player::forward).key("RIGHT").icon("step").when(canSteer);
        last = new Act("Latest safepoint", player::toEnd)
                .key("END")
                .icon("last")
                .when(canMove);
        findBack = new Act("Previous breakpoint hit", () -> session.search(session.breakpoints(), false))
                .key("shift F8")
                .when(() -> !session.breakpoints().isEmpty());
        findForward = new Act("Next breakpoint hit", () -> session.search(session.breakpoints(), true))
                .key("F8")
                .when(() -> !session.breakpoints().isEmpty());
        breakOnTiles = new Act(
                        "Break when the tiles change", () -> maker.onTiles().ifPresent(session::addBreakpoint))
                .key("B")
                .when(() -> session.selection().tile() != null
                        || session.selection().hasMarkers());
    }

    public void fill(MenuBuilder menu) {
        menu.add(play, forward, back, first, last)
                .separator()
                .add(
                        new Act("Pause the VM", player::pauseVm).key("F7").when(player::canPauseVm),
                        new Act("Resume the VM", player::resumeVm).key("F9").when(player::canResumeVm),
                        new Act("Faster", () -> changeSpeed(2)).key("CLOSE_BRACKET"),
                        new Act("Slower", () -> changeSpeed(0.5)).key("OPEN_BRACKET"))
                .separator()
                .add(
                        new Act("Next event of this kind", () -> jump(currentEvent(), 1)).key("menu RIGHT"),
                        new Act("Previous event of this kind", () -> jump(currentEvent(), -1)).key("menu LEFT"))
                .submenu("Step the simulation by", this::strides)
                .submenu("Next event", () -> jumps(1))
                .submenu("Previous event", () -> jumps(-1))
                .separator()
                .add(breakOnTiles)
                .submenu("Break at an event", maker::eventItems)
                .add(
                        findForward,
                        findBack,
                        new Act(
                                        "When did the tile last change?",
                                        () -> maker.onSelectedTile()
                                                .ifPresent(change -> session.search(List.of(change), false)))
                                .key("W")
                                .when(() -> session.selection().tile() != null));
    }

    private void changeSpeed(double by) {
        player.setSpeed(Math.max(
                Math.pow(2, Transport.SLOWEST), Math.min(Math.pow(2, Transport.FASTEST), player.speed() * by)));
    }

    private List<JComponent> strides() {
        return Arrays.stream(Stride.values())
                .filter(stride -> session.intake().simulation().isPresent())
                .<JComponent>map(
                        stride -> new Act("By " + SimSettings.nameOf(stride), () -> stage.stepBy(stride)).menuItem())
                .toList();
    }

    private int currentEvent() {
        return session.frame().map(frame -> frame.safepoint().event()).orElse(0);
    }

    private List<JComponent> jumps(int direction) {
        List<String> events = session.run().events();
        return IntStream.range(0, events.size())
                .<JComponent>mapToObj(
                        event -> new Act(Printable.name(events.get(event)), () -> jump(event, direction)).menuItem())
                .toList();
    }

    private void jump(int event, int direction) {
        session.timeline()
                .marks()
                .nextOf(event, playhead.position(), direction)
                .ifPresentOrElse(
                        playhead::moveTo,
                        () -> session.tell(
                                "There is no such event " + (direction > 0 ? "after" : "before") + " this safepoint."));
    }
}
