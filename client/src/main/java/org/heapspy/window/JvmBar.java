package org.heapspy.window;

import java.awt.Color;
import javax.swing.JLabel;
import javax.swing.JPanel;
import net.miginfocom.swing.MigLayout;
import org.heapspy.observe.Update;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.session.Breakpoints;
import org.heapspy.session.RunData;
import org.heapspy.session.SourceState;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.source.RunState;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** Says whether a JVM's application runs or is frozen. It is always there, so that the heap does not jump at a pause. */
final class JvmBar extends JPanel implements View {
    private static final long serialVersionUID = 1;
    private final transient SourceState source;
    private final transient RunData runData;
    private final transient TimelineCursor cursor;
    private final transient ViewState viewState;
    private final transient Breakpoints breakpoints;
    private final JLabel text = Widgets.label("Application");
    private final transient Update update = new Update(this::showState);

    JvmBar(SourceState source, RunData runData, TimelineCursor cursor, ViewState viewState, Breakpoints breakpoints) {
        super(new MigLayout("insets 5 12 5 8, fillx", "[0:0:, grow, fill]"));
        this.source = source;
        this.runData = runData;
        this.cursor = cursor;
        this.viewState = viewState;
        this.breakpoints = breakpoints;
        add(text);
    }

    @Override
    public void refresh() {
        update.refresh();
    }

    private void showState() {
        boolean frozen = source.state() == RunState.PAUSED;
        Theme theme = viewState.theme();
        text.setText(Printable.line(stateText()));
        text.setToolTipText(text.getText());
        Widgets.styled(frozen ? "font: bold" : "foreground: $heapspy.quiet", text);
        setBackground(new Color(frozen ? Rgb.blend(theme.chrome, theme.caution, 0.3) : theme.chrome));
    }

    private String stateText() {
        return switch (source.state()) {
            case PAUSED ->
                cursor.isFollowing()
                        ? "The application is frozen inside this GC safepoint. Space resumes it, and → runs it to the next."
                        : "The application is frozen, and you see an earlier picture. End returns to the present, and F9 resumes.";
            case PAUSING -> "The application runs until its next collection, and will freeze there.";
            case ENDED ->
                runData.hasProgramEnded()
                        ? "The application has ended."
                        : "Detached. The application runs on, and F5 attaches again.";
            default -> runningText();
        };
    }

    private String runningText() {
        if (!source.obstacle().isEmpty()) {
            return "Watching only. " + source.obstacle();
        } else if (!breakpoints.all().isEmpty()) {
            return "The application is running. Each collection is checked for breakpoints.";
        }
        return "The application is running. " + (cursor.isFollowing() ? "Space" : "F7")
                + " freezes it at its next collection.";
    }
}
