package org.heapspy.window.tabs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.heapspy.chart.Plot;
import org.heapspy.chart.TimeBase;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.ViewOptions;
import org.heapspy.session.BackgroundWorker;
import org.heapspy.session.MainPicture;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.PauseText;
import org.heapspy.timeline.ClockTime;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.Chooser;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;

/** Heap use, pauses and summaries over time, and the chosen stream at the cursor. */
public final class ChartsTab extends Tab {
    private enum Kind {
        HEAP_USE("Used and capacity"),
        USED_AFTER("Used after collections"),
        PAUSES("Pauses and stalls"),
        OVERHEAD("Time paused"),
        RATES("Allocation and promotion"),
        LIVE_SET("Live set"),
        METASPACE("Metaspace"),
        SUMMARIES("Summaries"),
        DISTRIBUTION("Distribution of values"),
        ALONG_SPACE("Values along the space");

        private final String title;

        Kind(String title) {
            this.title = title;
        }
    }

    private final RunData runData;
    private final TimelineCursor cursor;
    private final Selection selection;
    private final ViewState viewState;
    private final Exports exports;
    private final ChartCanvas canvas;
    private final SpaceChoice spaces;
    private final Chooser kinds;
    private final Property<TimeBase> timeBase = new Property<>(TimeBase.UPTIME);
    private final JLabel statistics = Widgets.note("Pause statistics");
    private final JPanel content = Widgets.onCanvas(
            Widgets.panel("insets 0 0 2 0, fill, gap 0, wrap", "[fill, 0:0:]", "[grow, fill, 0:0:][]"));
    private final Update statisticsUpdate = new Update(this::requestStatistics);
    private final BackgroundWorker<String> worker;
    private final Property<Optional<List<Plot.Summaries.Line>>> chosenLines = new Property<>(Optional.empty());
    private final Property<Kind> kind = new Property<>(Kind.HEAP_USE);

    public ChartsTab(
            RunData runData,
            TimelineCursor cursor,
            Selection selection,
            ViewState viewState,
            Tasks tasks,
            Exports exports) {
        super(TabKind.CHARTS);
        this.runData = runData;
        this.cursor = cursor;
        this.selection = selection;
        this.viewState = viewState;
        this.exports = exports;
        canvas = new ChartCanvas(runData, cursor, selection, viewState, tasks, "Chart");
        spaces = new SpaceChoice(cursor, selection);
        kinds = Widgets.chooser("Kind of chart", chosen -> kind.set(Kind.values()[chosen]));
        // If the main picture already charts heap use, start with a different chart.
        kind.set(viewState.picture() == MainPicture.CHART ? Kind.USED_AFTER : Kind.HEAP_USE);
        kinds.setItems(
                Stream.of(Kind.values()).map(each -> each.title).toList(),
                kind.get().ordinal());

        worker = tasks.worker("statistics", statistics::setText);
        content.add(canvas);
        content.add(statistics, "gapleft 10");
    }

    @Override
    public boolean hasData() {
        return runData.spansTime() || runData.hasStalls();
    }

    @Override
    JComponent content() {
        return content;
    }

    @Override
    List<JComponent> controls() {
        return List.of(kinds);
    }

    @Override
    List<JComponent> menuItems() {
        JComponent choice = switch (kind.get()) {
            case DISTRIBUTION, ALONG_SPACE -> spaces.menu();
            case SUMMARIES -> Widgets.submenu("Series", seriesItems());
            case HEAP_USE, USED_AFTER, PAUSES, OVERHEAD, RATES, LIVE_SET, METASPACE ->
                new UiAction("Clock time", this::toggleClock)
                        .checked(() -> timeBase.get() == TimeBase.CLOCK)
                        .when(() -> new ClockTime(runData.index()).isKnown())
                        .menuItem();
        };
        return Stream.concat(Stream.of(choice), exports().stream()).toList();
    }

    @Override
    public void refresh() {

        canvas.show(plot(), timeBase.get());
        statisticsUpdate.refresh();
    }

    private void toggleClock() {
        timeBase.set(timeBase.get() == TimeBase.CLOCK ? TimeBase.UPTIME : TimeBase.CLOCK);
    }

    private void requestStatistics() {
        Span selected = selection.time();
        RunIndex index = selection.index();
        worker.submit(
                () -> (selected == null ? "Whole run (drag to select a range): " : "Selected range (Esc clears it): ")
                        + PauseText.of(index.pauses()));
    }

    private Plot plot() {
        int spaceId = spaces.current().map(Space::id).orElse(ViewOptions.NONE);
        return switch (kind.get()) {
            case HEAP_USE -> new Plot.HeapUsed();
            case USED_AFTER -> new Plot.UsedAfter();
            case PAUSES -> new Plot.Pauses();
            case OVERHEAD -> new Plot.Overhead();
            case RATES -> new Plot.Rates();
            case LIVE_SET -> new Plot.LiveSet();
            case METASPACE -> new Plot.Metaspace();
            case SUMMARIES -> new Plot.Summaries(cursor.frame().map(this::lines).orElse(List.of()));
            case DISTRIBUTION -> new Plot.Distribution(spaceId);
            case ALONG_SPACE -> new Plot.AlongSpace(spaceId);
        };
    }

    /** The summaries to chart. By default they are those of the streams that colour the tiles. */
    private List<Plot.Summaries.Line> lines(Frame frame) {
        return chosenLines
                .get()
                .orElseGet(() -> Plot.Summaries.linesIn(
                        frame,
                        (space, stream) -> space.layout().positionOf(stream.id())
                                == viewState.options().pick(space.layout()).stream()));
    }

    private List<JComponent> seriesItems() {
        return cursor.frame().stream()
                .flatMap(frame -> Plot.Summaries.linesIn(frame, (space, stream) -> true).stream()
                        .<JComponent>map(line -> new UiAction(line.label(), () -> {
                                    List<Plot.Summaries.Line> changed = new ArrayList<>(lines(frame));
                                    if (!changed.remove(line)) {
                                        changed.add(line);
                                    }
                                    chosenLines.set(Optional.of(changed));
                                })
                                .checked(() -> lines(frame).contains(line))
                                .menuItem()))
                .toList();
    }

    private List<JComponent> exports() {
        Span time = selection.timeRange();
        Plot plot = plot();
        Frame frame = cursor.frame().orElse(null);
        TimeBase base = timeBase.get();
        return exports.pictureItems(canvas, "chart", (pictures, progress) -> pictures.chart(plot, frame, time, base));
    }
}
