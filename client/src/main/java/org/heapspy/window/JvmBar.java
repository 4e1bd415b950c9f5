package org.heapspy.window;

import java.awt.Color;
import java.time.Duration;
import javax.swing.AbstractButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import net.miginfocom.swing.MigLayout;
import org.heapspy.model.Frame;
import org.heapspy.model.Omission;
import org.heapspy.model.Readings;
import org.heapspy.observe.Update;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;
import org.heapspy.run.LeakHunt;
import org.heapspy.session.Breakpoints;
import org.heapspy.session.FrozenObjects;
import org.heapspy.session.Leaks;
import org.heapspy.session.MainPicture;
import org.heapspy.session.RunData;
import org.heapspy.session.SourceState;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.source.FrozenHeap;
import org.heapspy.source.RunState;
import org.heapspy.source.Warning;
import org.heapspy.text.FreezeText;
import org.heapspy.text.Printable;
import org.heapspy.text.WarningText;
import org.heapspy.window.kit.MenuBuilder;
import org.heapspy.window.kit.UiAction;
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
    private final transient FrozenObjects frozen;
    private final transient UiAction readAll;
    private final AbstractButton readAllButton;
    private final transient UiAction findLeaks;
    private final JLabel text = Widgets.label("Application");
    private final transient Update update = new Update(this::showState);

    JvmBar(
            SourceState source,
            RunData runData,
            TimelineCursor cursor,
            ViewState viewState,
            Breakpoints breakpoints,
            FrozenObjects frozen,
            Leaks leaks) {
        super(new MigLayout("insets 0 12 0 8, fillx, hidemode 3", "[0:0:, grow, fill][]", "[26!]"));
        this.source = source;
        this.runData = runData;
        this.cursor = cursor;
        this.viewState = viewState;
        this.breakpoints = breakpoints;
        this.frozen = frozen;
        readAll = new UiAction("Read all objects", frozen::readAll).when(frozen::canReadAll);
        readAllButton = readAll.button();
        add(text);
        add(readAllButton, "hmax 22");
        findLeaks = new UiAction("Find leaks", () -> leaks.search(LeakHunt.USUAL_SPAN)).when(leaks::canSearch);
        add(findLeaks.button(), "hmax 22");
    }

    @Override
    public void refresh() {
        readAll.refresh();
        findLeaks.refresh();
        readAllButton.setVisible(frozen.canReadAll());
        update.refresh();
    }

    private void showState() {
        boolean paused = cursor.shownState() == RunState.PAUSED;
        Theme theme = viewState.theme();
        text.setText(Printable.line(stateText()));
        text.setToolTipText(text.getText());
        Widgets.styled(paused ? "font: bold" : "foreground: $heapspy.quiet", text);
        setBackground(new Color(paused ? Rgb.blend(theme.chrome, theme.caution, 0.3) : theme.chrome));
    }

    private String stateText() {
        return switch (cursor.shownState()) {
            case PAUSED -> "The application has been frozen for " + frozenTime() + ". " + frozenAdvice();
            case PAUSING ->
                frozen.isSampled()
                        ? "The application runs until its next VM safepoint or collection, and will freeze there."
                        : "The application runs until its next collection, and will freeze there.";
            case ENDED ->
                runData.hasProgramEnded()
                        ? "The application has ended."
                        : "Detached. The application runs on, and F5 attaches again.";
            default -> runningText();
        };
    }

    private String frozenTime() {
        long seconds = source.secondsPaused();
        return seconds < 60 ? seconds + " s" : seconds / 60 + " min " + seconds % 60 + " s";
    }

    private String frozenAdvice() {
        if (!cursor.isFollowing()) {
            return "You see an earlier picture. End returns to the present, and F9 resumes.";
        } else if (!frozen.isSampled()) {
            return "Space resumes it, and → runs it to the next GC safepoint.";
        }
        boolean before = cursor.frame()
                .filter(frame -> frame.readings().phase() == Readings.Phase.BEFORE)
                .isPresent();
        String keys = "Space resumes it, and → " + (before ? "steps over this GC. " : "runs to the next GC. ");
        boolean inPart = cursor.frame()
                .map(Frame::objects)
                .filter(heap -> heap.omissions().contains(Omission.UNREAD_OBJECTS))
                .isPresent();
        return keys
                + frozen.heap()
                        .flatMap(FrozenHeap::obstacle)
                        .map(FreezeText::of)
                        .orElse(inPart ? WarningText.of(Warning.of(Warning.Kind.HEAP_WALKED_IN_PART)) : zoomAdvice());
    }

    private String runningText() {
        if (!source.obstacle().isEmpty()) {
            return "Watching only. " + source.obstacle();
        } else if (!breakpoints.all().isEmpty()) {
            return "The application is running. Each collection is checked for breakpoints"
                    + (breakpoints.capturing().isPresent() ? ", and a hit is captured." : ".");
        }
        return "The application is running. " + (cursor.isFollowing() ? "Space" : "F7")
                + (frozen.isSampled() ? " freezes it at once." : " freezes it at its next collection.");
    }

    private String zoomAdvice() {
        return viewState.picture() == MainPicture.TILES ? "Zoom in for objects." : "";
    }

    /** The button's search, for other lengths of time. */
    static void fill(MenuBuilder menu, Leaks leaks) {
        menu.separator()
                .add(
                        searchIn("10 s", Duration.ofSeconds(10), leaks),
                        searchIn("1 min", LeakHunt.USUAL_SPAN, leaks),
                        searchIn("5 min", Duration.ofMinutes(5), leaks));
    }

    private static UiAction searchIn(String time, Duration span, Leaks leaks) {
        return new UiAction("Find leaks in " + time, () -> leaks.search(span)).when(leaks::canSearch);
    }
}
