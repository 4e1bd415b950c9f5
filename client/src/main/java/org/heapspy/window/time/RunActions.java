package org.heapspy.window.time;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import javax.swing.JComponent;
import org.heapspy.open.Simulation;
import org.heapspy.session.Notices;
import org.heapspy.session.PlaybackControl;
import org.heapspy.session.RunData;
import org.heapspy.session.SourceState;
import org.heapspy.session.TimelineCursor;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;

/** The actions that move the cursor and control the VM. */
public final class RunActions {
    public final UiAction first;
    public final UiAction back;
    public final UiAction play;
    public final UiAction forward;
    public final UiAction last;

    private final SourceState source;
    private final RunData runData;
    private final TimelineCursor cursor;

    private final Notices notices;

    private final PlaybackControl playback;
    private final IntConsumer setStepSize;
    private final BooleanSupplier openNextLesson;

    public RunActions(
            SourceState source,
            RunData runData,
            TimelineCursor cursor,
            Notices notices,
            PlaybackControl playback,
            IntConsumer setStepSize,
            BooleanSupplier openNextLesson) {
        this.openNextLesson = openNextLesson;
        this.source = source;
        this.runData = runData;
        this.cursor = cursor;

        this.notices = notices;

        this.playback = playback;
        this.setStepSize = setStepSize;

        BooleanSupplier canMove = () -> playback != cursor || runData.span().size() > 1 || source.isConnected();
        BooleanSupplier canControl = () -> canMove.getAsBoolean() && !cursor.isAtUncontrollableVm();
        first = new UiAction("First safepoint", playback::toStart)
                .key("HOME")
                .icon("first")
                .when(canMove);
        back = new UiAction("Step back", playback::back)
                .key("LEFT")
                .icon("back")
                .when(playback::canStepBack);
        play = new UiAction("Pause or play", playback::togglePlay)
                .key("SPACE")
                .icon("play")
                .when(canControl);
        forward = new UiAction("Step", playback::forward)
                .key("RIGHT")
                .icon("step")
                .when(canControl);
        last = new UiAction("Latest safepoint", playback::toEnd)
                .key("END")
                .icon("last")
                .when(canMove);
    }

    public void fill(MenuBuilder menu) {
        menu.add(play, forward, back, first, last)
                .submenu(
                        "With a clicker",
                        () -> List.of(
                                new UiAction("Step, for a clicker", this::stepOrGoOn)
                                        .key("PAGE_DOWN")
                                        .menuItem(),
                                new UiAction("Step back, for a clicker", back::perform)
                                        .key("PAGE_UP")
                                        .menuItem()))
                .separator()
                .add(
                        new UiAction("Pause the VM", playback::pauseVm)
                                .key("F7")
                                .when(playback::canPauseVm),
                        new UiAction("Resume the VM", playback::resumeVm)
                                .key("F9")
                                .when(playback::canResumeVm),
                        new UiAction("Ask the server for objects", () -> source.askForObjects(!source.asksForObjects()))
                                .checked(source::asksForObjects)
                                .when(source::canListObjects),
                        new UiAction("Faster", () -> changeSpeed(2)).key("typed ]"),
                        new UiAction("Slower", () -> changeSpeed(0.5)).key("typed ["))
                .separator()
                .add(
                        new UiAction("Next event of this kind", () -> jump(currentEvent(), 1)).key("menu RIGHT"),
                        new UiAction("Previous event of this kind", () -> jump(currentEvent(), -1)).key("menu LEFT"))
                .submenu("Step the simulation by", this::stepSizeItems)
                .submenu("Next event", () -> jumps(1))
                .submenu("Previous event", () -> jumps(-1));
    }

    private void stepOrGoOn() {
        if (!openNextLesson.getAsBoolean()) {
            forward.perform();
        }
    }

    private void changeSpeed(double by) {
        playback.setSpeed(
                Math.max(Math.pow(2, Toolbar.SLOWEST), Math.min(Math.pow(2, Toolbar.FASTEST), playback.speed() * by)));
    }

    private List<JComponent> stepSizeItems() {
        return source.simulation().isPresent() ? Widgets.items(Simulation.STEP_SIZES, "By ", setStepSize) : List.of();
    }

    private int currentEvent() {
        return cursor.frame().map(frame -> frame.safepoint().event()).orElse(0);
    }

    private List<JComponent> jumps(int direction) {
        return Widgets.items(runData.run().events(), "", event -> jump(event, direction));
    }

    private void jump(int event, int direction) {
        runData.frameIndex()
                .nextOf(event, cursor.position(), direction)
                .ifPresentOrElse(
                        cursor::moveTo,
                        () -> notices.show(
                                "There is no such event " + (direction > 0 ? "after" : "before") + " this safepoint."));
    }
}
