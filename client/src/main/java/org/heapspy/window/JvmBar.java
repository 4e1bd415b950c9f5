package org.heapspy.window;

import java.awt.Color;
import javax.swing.JLabel;
import javax.swing.JPanel;
import net.miginfocom.swing.MigLayout;
import org.heapspy.model.Run;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.session.Session;
import org.heapspy.source.RunState;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;

/** Says whether a JVM's application runs or is frozen. It is always there, so that the heap does not jump at a pause. */
final class JvmBar extends JPanel implements View {
    private static final long serialVersionUID = 1;
    private final transient Session session;
    private final JLabel text = Widgets.label("Application");
    private final transient Watch shown = new Watch();

    JvmBar(Session session) {
        super(new MigLayout("insets 5 12 5 8, fillx", "[0:0:, grow, fill]"));
        this.session = session;
        add(text);
    }

    @Override
    public void refresh() {
        RunState state = session.sourceReader().state();
        String obstacle = session.sourceReader().obstacle();
        boolean stepped = !session.breakpoints().isEmpty();
        String status = session.facts().getOrDefault(Run.STATUS, "");
        boolean past = !session.cursor().isFollowing();
        if (shown.changed(state, obstacle, stepped, status, past)) {
            Theme theme = session.choices().theme();
            text.setText(Printable.line(
                    switch (state) {
                        case PAUSED ->
                            past
                                    ? "The application is frozen, and you see an earlier picture. End returns to the present, and F9 resumes."
                                    : "The application is frozen inside this GC safepoint. Space resumes it, and → runs it to the next.";
                        case PAUSING -> "The application runs until its next collection, and will freeze there.";
                        case ENDED ->
                            status.equals("ended")
                                    ? "The application has ended."
                                    : "Detached. The application runs on, and F5 attaches again.";
                        default ->
                            !obstacle.isEmpty()
                                    ? "Watching only. " + obstacle
                                    : "The application is running. "
                                            + (stepped
                                                    ? "Each collection is checked for breakpoints."
                                                    : (past ? "F7" : "Space") + " freezes it at its next collection.");
                    }));
            text.setToolTipText(text.getText());
            Widgets.styled(state == RunState.PAUSED ? "font: bold" : "foreground: $heapspy.quiet", text);
            setBackground(
                    new Color(state == RunState.PAUSED ? Rgb.blend(theme.chrome, theme.caution, 0.3) : theme.chrome));
        }
    }
}
