package org.heapspy.window.tabs;

import java.util.ArrayList;
import java.util.List;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.heapspy.chart.Plot;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.Session;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Watch;
import org.heapspy.window.kit.Widgets;
import org.jspecify.annotations.Nullable;

/** Heap use, pauses and summaries over time, and the chosen stream at the cursor. */
public final class ChartsTab implements Tab {
    private static final List<String> KINDS = List.of(
            "Used and capacity", "Pause times", "Summaries", "Distribution of values", "Values along the space");
    private static final int SUMMARIES = 2;

    private final Session session;
    private final ChartCanvas canvas;
    private final SpaceChoice spaces;
    private final Chooser kinds;
    private final AbstractButton seriesButton;
    private final JLabel statistics =
            Widgets.styled("font: $medium.font; foreground: $heapspy.quiet", Widgets.label("Pause statistics"));
    private final JPanel content = Widgets.onCanvas(
            Widgets.panel("insets 0 0 2 0, fill, gap 0, wrap", "[fill, 0:0:]", "[grow, fill, 0:0:][]"));
    private final Watch range = new Watch();
    private final BackgroundWorker<String> worker;
    private @Nullable List<Plot.Summaries.Line> lines;
    private int kind;

    public ChartsTab(Session session) {
        this.session = session;
        canvas = new ChartCanvas(session, "Chart");
        spaces = new SpaceChoice(session, "Space of the chart");
        kinds = Widgets.chooser("Kind of chart", chosen -> kind = chosen);
        kinds.offer(KINDS, kind);
        seriesButton = Widgets.menuButton("Series", null, this::seriesItems);
        worker = session.worker("statistics", statistics::setText);
        content.add(canvas);
        content.add(statistics, "gapleft 10");
    }

    @Override
    public String title() {
        return "Charts";
    }

    @Override
    public boolean hasData() {
        return session.hasCourse();
    }

    @Override
    public JComponent content() {
        return content;
    }

    @Override
    public List<JComponent> controls() {
        return List.of(
                seriesButton, spaces.component(), kinds, Widgets.menuButton("Export the chart", "save", this::exports));
    }

    @Override
    public void refresh() {
        seriesButton.setVisible(kind == SUMMARIES);
        spaces.component().setVisible(kind > SUMMARIES);
        session.frame().ifPresent(frame -> canvas.show(plot(frame), frame));
        Span selected = session.selection().time();
        FrameIndex marks = session.timeline().marks().limitedTo(selected);
        if (range.changed(marks.first(), marks.end(), selected)) {
            worker.submit(() ->
                    (selected == null ? "Whole run (drag to select a range): " : "Selected range (Esc clears it): ")
                            + marks.pauses().text());
        }
    }

    private Plot plot(Frame frame) {
        int spaceId = spaces.current().map(Space::id).orElse(ViewOptions.NONE);
        return switch (kind) {
            case 0 -> new Plot.HeapUsed();
            case 1 -> new Plot.Pauses();
            case SUMMARIES -> new Plot.Summaries(lines(frame));
            case 3 -> new Plot.Distribution(spaceId);
            default -> new Plot.AlongSpace(spaceId);
        };
    }

    /** Until the user picks others, the streams that the heap view shows. */
    private List<Plot.Summaries.Line> lines(Frame frame) {
        return lines != null
                ? lines
                : Plot.Summaries.linesIn(
                        frame,
                        (space, stream) -> space.layout().positionOf(stream.id())
                                == session.choices().pick(space.layout()).stream());
    }

    private List<JComponent> seriesItems() {
        return session.frame().stream()
                .flatMap(frame -> Plot.Summaries.linesIn(frame, (space, stream) -> true).stream()
                        .<JComponent>map(line -> new UiAction(line.label(), () -> {
                                    List<Plot.Summaries.Line> changed = new ArrayList<>(lines(frame));
                                    if (!changed.remove(line)) {
                                        changed.add(line);
                                    }
                                    lines = changed;
                                })
                                .checked(() -> lines(frame).contains(line))
                                .menuItem()))
                .toList();
    }

    private List<JComponent> exports() {
        Span time = session.timeRange();
        return session.frame()
                .map(frame -> {
                    Plot plot = plot(frame);
                    return new Exports(session)
                            .pictureItems(
                                    canvas, "chart", () -> (pictures, progress) -> pictures.chart(plot, frame, time));
                })
                .orElse(List.of());
    }
}
