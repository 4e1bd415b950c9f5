package org.heapspy.window;

import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import net.miginfocom.swing.MigLayout;
import org.heapspy.model.Counts;
import org.heapspy.model.Run;
import org.heapspy.session.Session;
import org.heapspy.session.SourceReader;
import org.heapspy.session.Task;
import org.heapspy.source.RunState;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The source and its state, the latest notice, long work, and the warnings. */
final class StatusBar extends JPanel implements View {
    private static final long serialVersionUID = 1;
    private static final int STEPS = 1000;

    private final transient Session session;
    private final JLabel source = Widgets.quiet(Widgets.label("Source"));
    private final JLabel notice = Widgets.label("Notice");
    private final JLabel work = Widgets.quiet(Widgets.label("Work"));
    private final JProgressBar progress = Widgets.named("Progress", new JProgressBar(0, STEPS));
    private final AbstractButton cancel;
    private final AbstractButton warnings;

    StatusBar(Session session, UiAction showWarnings, UiAction cancelWork) {
        super(new MigLayout("insets 0 10 0 6, fillx, nogrid, hidemode 3, gap 8", "", "[24!]"));
        this.session = session;
        cancel = cancelWork.button();
        warnings = showWarnings.button();
        add(source, "wmax 65%");
        add(notice, "growx, width 0:0:");
        add(work);
        add(progress, "width 120!");
        add(cancel);
        add(warnings);
        Widgets.rule(this, 1, 0);
    }

    static boolean isReading(Session session) {
        return !session.sourceReader().isLive() && session.sourceReader().state() != RunState.ENDED;
    }

    @Override
    public void refresh() {
        SourceReader sourceReader = session.sourceReader();
        String state = !sourceReader.isLive()
                ? "file"
                : sourceReader.state() != RunState.ENDED
                        ? "connected"
                        : session.isNarrated()
                                ? "ended · F5 runs it again"
                                : session.facts().getOrDefault(Run.STATUS, "").equals("ended")
                                        ? "ended"
                                        : "disconnected · F5 reconnects";
        source.setText(session.spec().title() + " · " + state
                + sourceReader
                        .recorder()
                        .status()
                        .map(status -> " · recording to " + status)
                        .orElse(""));
        notice.setText(Printable.line(session.notice()));
        Optional<Task> task = session.task();
        work.setText(task.map(Task::label).orElse(isReading(session) ? "Reading" : ""));
        progress.setValue((int) (STEPS * task.map(Task::share).orElse(sourceReader.progress())));
        Stream.of(work, progress, cancel)
                .forEach(part -> part.setVisible(!work.getText().isEmpty()));
        warnings.setText(Counts.text(sourceReader.warnings().size(), "warning"));
        warnings.setVisible(!sourceReader.warnings().isEmpty());
    }
}
