package org.heapspy.window;

import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import net.miginfocom.swing.MigLayout;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Counts;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.HeapWork;
import org.heapspy.session.Notices;
import org.heapspy.session.RunData;
import org.heapspy.session.SourceState;
import org.heapspy.session.Task;
import org.heapspy.session.Tasks;
import org.heapspy.source.RunState;
import org.heapspy.text.LivenessText;
import org.heapspy.text.Printable;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The source and its state, the latest notice, long work, and the warnings. */
final class StatusBar extends JPanel implements View {
    private static final long serialVersionUID = 1;
    private static final int STEPS = 1000;

    private final transient SourceState source;
    private final transient RunData runData;
    private final transient HeapWork heapWork;
    private final transient Tasks tasks;
    private final transient Notices notices;
    private final JLabel sourceLabel = Widgets.quiet(Widgets.label("Source"));
    private final JLabel strengths = Widgets.label("Heap by strength");
    private final JLabel notice = Widgets.label("Notice");
    private final JLabel work = Widgets.quiet(Widgets.label("Work"));
    private final JProgressBar progress = Widgets.named("Progress", new JProgressBar(0, STEPS));
    private final AbstractButton cancel;
    private final AbstractButton stopFollowing;
    private final AbstractButton warnings;

    StatusBar(
            SourceState source,
            RunData runData,
            HeapWork heapWork,
            Tasks tasks,
            Notices notices,
            UiAction showWarnings,
            UiAction cancelWork) {
        super(new MigLayout("insets 0 10 0 6, fillx, nogrid, hidemode 3, gap 8", "", "[24!]"));
        this.source = source;
        this.runData = runData;
        this.heapWork = heapWork;
        this.tasks = tasks;
        this.notices = notices;
        cancel = cancelWork.button();
        stopFollowing = Widgets.styled(
                "buttonType: toolBarButton; foreground: $Component.accentColor; toolbar.margin: 1,6,1,6",
                new UiAction("Stop following", source::disconnect).button());
        warnings = showWarnings.button();
        add(sourceLabel, "wmax 65%");
        add(stopFollowing);
        add(strengths, "wmin 0, gapleft 12");
        add(notice, "growx, width 0:0:, gapleft 20");
        add(work);
        add(progress, "width 120!");
        add(cancel);
        add(warnings);
        Widgets.rule(this, 1, 0);
    }

    @Override
    public void refresh() {
        sourceLabel.setText(source.spec().title() + " · " + stateText()
                + source.recordingStatus()
                        .map(status -> " · recording to " + status)
                        .orElse(""));
        strengths.setText(heapWork.after(HeapWork.Stage.HOLDERS)
                .flatMap(HeapAnalysis::knownTotals)
                .map(LivenessText::of)
                .orElse(""));
        strengths.setVisible(!strengths.getText().isEmpty());
        notice.setText(Printable.line(notices.latest()));
        boolean following = source.minutesSinceLogWritten().isPresent();
        stopFollowing.setVisible(following);
        Optional<Task> task = tasks.current();
        work.setText(task.map(Task::label)
                .orElse(
                        source.isReadingFile() && !following && !(source.spec() instanceof SourceSpec.StandardInput)
                                ? "Reading"
                                : ""));
        progress.setValue((int) (STEPS * task.map(Task::share).orElse(source.progress())));
        Stream.of(work, progress, cancel)
                .forEach(part -> part.setVisible(!work.getText().isEmpty()));
        warnings.setText(Counts.text(source.warnings().size(), "warning"));
        warnings.setVisible(!source.warnings().isEmpty());
    }

    private static String followingText(long quietMinutes) {
        return quietMinutes < 1
                ? "following as it is written"
                : "following · last written " + Counts.text(quietMinutes, "minute") + " ago";
    }

    private String stateText() {
        if (!source.isLive()) {
            if (source.spec() instanceof SourceSpec.StandardInput) {
                return source.state() == RunState.ENDED ? "ended" : "reading";
            }
            return source.minutesSinceLogWritten()
                    .map(StatusBar::followingText)
                    .orElse(source.spec().isScripted() ? "scenario" : "file");
        } else if (source.state() != RunState.ENDED) {
            return "connected";
        } else if (runData.isSimulated()) {
            return "ended · F5 runs it again";
        }
        if (source.hasServerGone()) {
            return (runData.hasProgramEnded() ? "ended" : "disconnected") + " · it reconnects when the server is back";
        }
        return runData.hasProgramEnded() ? "ended" : "disconnected · F5 reconnects";
    }
}
