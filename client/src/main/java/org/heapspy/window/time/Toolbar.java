package org.heapspy.window.time;

import com.formdev.flatlaf.util.UIScale;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSlider;
import net.miginfocom.swing.MigLayout;
import org.heapspy.session.PlaybackControl;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.session.TimelineCursor;
import org.heapspy.sim.SimSettings;
import org.heapspy.sim.SimSource;
import org.heapspy.sim.StepSize;
import org.heapspy.source.RunState;
import org.heapspy.text.NumberText;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;

/** The toolbar: the transport buttons, the speed, and where and when the picture is. */
public final class Toolbar extends JPanel implements View {
    static final int SLOWEST = -3;
    static final int FASTEST = 8;
    private static final int ROOMY = 1080;
    private static final List<String> STRIDES = Arrays.stream(StepSize.values())
            .map(each -> "By " + SimSettings.nameOf(each))
            .toList();
    private static final long serialVersionUID = 1;

    private final transient Session session;
    private final transient PlaybackControl player;
    private final Chooser stride;
    private final AbstractButton play;
    private final JSlider speed = Widgets.named("Speed", new JSlider(SLOWEST, FASTEST, 0));
    private final JLabel speedText = Widgets.quiet(Widgets.label("Speed text"));
    private final JLabel status = Widgets.bold(Widgets.label("Status"));
    private final AbstractButton tense;
    private final transient Watch moving = new Watch();
    private final transient Watch present = new Watch();

    /** {@code tools} go at the right. */
    public Toolbar(SessionGroup stage, Session session, RunActions acts, List<JComponent> tools) {
        super(new MigLayout("insets 4 6 4 8, gap 2, fillx, nogrid, hidemode 3"));
        this.session = session;
        player = stage.player();
        stride = Widgets.chooser("Step by", chosen -> stage.stepBy(StepSize.values()[chosen]));
        stride.setRequestFocusEnabled(false);
        stride.setToolTipText("How far apart the simulation's next safepoints lie");
        play = acts.play.button();
        tense = new UiAction("Present or past", player::toEnd).button();
        tense.setToolTipText("Return to the present (End)");
        tense.setVisible(session.cursor().hasPresent());
        speed.setRequestFocusEnabled(false);
        speed.setToolTipText("The speed of playback and of a simulation");
        speed.addChangeListener(event -> player.setSpeed(Math.pow(2, speed.getValue())));
        Stream.of(acts.first.button(), acts.back.button(), play, acts.forward.button(), acts.last.button())
                .forEach(this::add);
        add(speed, "width 90!, gapleft 8");
        add(speedText, "width 42!");
        add(stride);
        add(status, "growx, width 0:0:, gapleft 6");
        add(tense, "gapright 8");
        tools.forEach(this::add);
        Widgets.rule(this, 0, 1);
    }

    @Override
    public void refresh() {
        TimelineCursor cursor = session.cursor();
        Optional<SimSource> simulation = session.sourceReader().simulation();
        // In a narrow window the status matters more, and the menus have the rest.
        boolean roomy = getWidth() == 0 || getWidth() >= UIScale.scale(ROOMY);
        stride.setVisible(simulation.isPresent() && roomy);
        speed.setVisible(roomy);
        simulation.ifPresent(running -> stride.offer(STRIDES, running.stride().ordinal()));
        if (moving.changed(player.isMoving())) {
            play.setIcon(Widgets.icon(player.isMoving() ? "pause" : "play"));
        }
        int power = Math.getExponent(player.speed());
        speed.setValue(power);
        speedText.setText(power < 0 ? "1/" + (1 << -power) + "×" : (1 << power) + "×");
        status.setText(statusText(cursor));
        RunState state = session.sourceReader().state();
        if (present.changed(cursor.isFollowing(), state)) {
            tense.setText(tenseText(cursor.isFollowing(), state));
            String colour = tenseColour(cursor.isFollowing(), state);
            Widgets.styled(
                    "arc: 999; font: bold; background: $Panel.background; foreground: " + colour + "; borderColor: "
                            + colour,
                    tense);
        }
    }

    private String tenseText(boolean following, RunState state) {
        if (!following) {
            return "Past · "
                    + (state == RunState.ENDED
                            ? "run ended"
                            : "VM " + state.name().toLowerCase(Locale.ROOT));
        } else if (state != RunState.ENDED) {
            return "● Live";
        }
        return session.isNarrated() || session.spec().isJvm() ? "Ended" : "Disconnected";
    }

    private static String tenseColour(boolean following, RunState state) {
        if (!following) {
            return "$heapspy.caution";
        }
        return state == RunState.ENDED ? "$heapspy.quiet" : "$Component.accentColor";
    }

    private String statusText(TimelineCursor cursor) {
        String state = stateText(cursor);
        return session.frame()
                .map(frame -> state + " at " + NumberText.moment(session.run(), frame))
                .orElse(state);
    }

    private String stateText(TimelineCursor cursor) {
        RunState state = session.sourceReader().state();
        if (cursor.isAtEndOfRun()) {
            return "Ended";
        } else if (cursor.isPlaying() || (!cursor.isFollowing() && player.isMoving())) {
            return "Playing";
        } else if (!cursor.hasPresent()) {
            return "Paused";
        } else if (!cursor.isFollowing()) {
            return "Looking back";
        }
        return state.name().charAt(0) + state.name().substring(1).toLowerCase(Locale.ROOT);
    }
}
