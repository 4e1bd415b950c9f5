package org.heapspy.window.time;

import com.formdev.flatlaf.util.UIScale;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntConsumer;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSlider;
import net.miginfocom.swing.MigLayout;
import org.heapspy.observe.Update;
import org.heapspy.open.Simulation;
import org.heapspy.session.PlaybackControl;
import org.heapspy.session.RunData;
import org.heapspy.session.SourceState;
import org.heapspy.session.TimelineCursor;
import org.heapspy.source.RunState;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The toolbar: the playback buttons, the speed slider, and the cursor's place in the run. */
public final class Toolbar extends JPanel implements View {
    static final int SLOWEST = -3;
    static final int FASTEST = 8;
    private static final int WIDE = 1080;

    /** A running JVM needs more width, since it has twice as many picture buttons. */
    private static final int WIDE_FOR_JVM = 1400;

    private static final List<String> STEP_SIZES =
            Simulation.STEP_SIZES.stream().map(name -> "By " + name).toList();
    private static final long serialVersionUID = 1;

    private final transient SourceState source;
    private final transient RunData runData;
    private final transient TimelineCursor cursor;
    private final transient PlaybackControl playback;
    private final Chooser stepSize;
    private final AbstractButton play;
    private final transient List<AbstractButton> buttons;
    private final transient List<JComponent> navigation;
    private final JSlider speed = Widgets.named("Speed", new JSlider(SLOWEST, FASTEST, 0));
    private final JLabel speedText = Widgets.quiet(Widgets.label("Speed text"));
    private final JLabel status = Widgets.bold(Widgets.label("Status"));
    private final JLabel position = Widgets.quiet(Widgets.label("Position"));
    private final JLabel liveState = Widgets.label("Live state");
    private final AbstractButton now;
    private final transient Update playUpdate = new Update(this::showPlayIcon);
    private final transient Update liveUpdate = new Update(this::showLiveState);

    /** {@code navigation} replaces the playback buttons for a snapshot. {@code tools} go at the right. */
    public Toolbar(
            SourceState source,
            RunData runData,
            TimelineCursor cursor,
            PlaybackControl playback,
            IntConsumer setStepSize,
            RunActions actions,
            List<JComponent> navigation,
            List<JComponent> tools) {
        super(new MigLayout("insets 4 6 4 8, gap 2, fillx, nogrid, hidemode 3"));
        this.source = source;
        this.runData = runData;
        this.cursor = cursor;
        this.playback = playback;
        stepSize = Widgets.chooser("Step by", setStepSize);
        stepSize.setRequestFocusEnabled(false);
        stepSize.setToolTipText("How far one step of the simulation goes");
        play = actions.play.button();
        now = Widgets.styled(
                "arc: 999; font: bold; background: $heapspy.caution; foreground: $heapspy.canvas; borderWidth: 0; hoverBackground: lighten($heapspy.caution,5%); minimumWidth: 0",
                new UiAction("Now", playback::toEnd).button());
        now.setToolTipText("Return to the present (End)");
        speed.setRequestFocusEnabled(false);
        speed.setToolTipText("The speed of playback and of a simulation");
        speed.addChangeListener(event -> playback.setSpeed(Math.pow(2, speed.getValue())));
        buttons = List.of(
                actions.first.button(), actions.back.button(), play, actions.forward.button(), actions.last.button());
        this.navigation = navigation;
        navigation.forEach(this::add);
        buttons.forEach(this::add);
        add(speed, "width 90!, gapleft 8");
        add(speedText, "width 42!");
        add(stepSize);
        add(status, "wmin 0, gapleft 6");
        add(position, "growx, wmin 0, gapleft 8, shrinkprio 200");
        add(liveState, "wmin pref, gapright 6");
        add(now, "gapright 8");
        tools.forEach(this::add);
        Widgets.rule(this, 0, 1);
    }

    @Override
    public void refresh() {
        Optional<Simulation> simulation = source.simulation();
        // A narrow window hides the speed and the step size to leave room for the status. The menus have both.
        boolean wide =
                getWidth() == 0 || getWidth() >= UIScale.scale(source.spec().isJvm() ? WIDE_FOR_JVM : WIDE);
        stepSize.setVisible(simulation.isPresent() && wide);
        boolean moves = runData.spansTime() || !runData.isSnapshot();
        buttons.forEach(button -> button.setVisible(moves));
        navigation.forEach(button -> button.setVisible(!moves));
        speed.setVisible(wide && moves);
        speedText.setVisible(moves && (wide || playback.speed() != 1));
        simulation.ifPresent(running -> stepSize.setItems(STEP_SIZES, running.stepSize()));
        playUpdate.refresh();
        int power = Math.getExponent(playback.speed());
        speed.setValue(power);
        speedText.setText(power < 0 ? "1/" + (1 << -power) + "×" : (1 << power) + "×");
        String state = stateText();
        status.setText(cursor.frame()
                .map(frame -> moves
                        ? state + " " + MomentText.of(runData.index(), frame)
                        : Printable.name(runData.run().nameOf(frame)))
                .orElse(moves ? state : ""));
        position.setText(cursor.frame()
                .filter(MomentText::namesCollection)
                .map(frame -> "#" + frame.safepoint().index() + " · "
                        + Printable.name(runData.run().nameOf(frame)))
                .orElse(""));
        now.setVisible(playback.isInPast());
        liveUpdate.refresh();
    }

    private void showPlayIcon() {
        play.setIcon(Widgets.icon(playback.isMoving() ? "pause" : "play"));
    }

    private void showLiveState() {
        RunState state = source.state();
        liveState.setVisible(cursor.hasLiveEnd());
        liveState.setText(liveText(cursor.isFollowing(), state));
        Widgets.styled(
                cursor.isFollowing() && state != RunState.ENDED
                        ? "font: bold; foreground: $Component.accentColor"
                        : "foreground: $heapspy.quiet",
                liveState);
    }

    private String liveText(boolean following, RunState state) {
        if (!following) {
            return state == RunState.ENDED ? "run ended" : "VM " + nameOf(state).toLowerCase(Locale.ROOT);
        } else if (state != RunState.ENDED) {
            return "● Live";
        }
        return runData.isSimulated() || source.spec().isJvm() ? "Ended" : "Disconnected";
    }

    private String stateText() {
        if (cursor.isAtEndOfRun()) {
            return "Ended";
        } else if (cursor.isPlaying() || (!cursor.isFollowing() && playback.isMoving())) {
            return "Playing";
        } else if (!cursor.hasLiveEnd()) {
            return cursor.isFollowing() ? "Following" : "Paused";
        } else if (!cursor.isFollowing()) {
            return "Looking back";
        }
        return nameOf(cursor.shownState());
    }

    private static String nameOf(RunState state) {
        return switch (state) {
            case CONNECTING -> "Connecting";
            case RUNNING -> "Running";
            case PAUSING -> "Pausing";
            case PAUSED -> "Paused";
            case ENDED -> "Ended";
        };
    }
}
