package org.heapspy.window.tabs;

import java.util.List;
import java.util.stream.Stream;
import javax.swing.JComponent;
import org.heapspy.session.MainPicture;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.Tasks;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.UiAction;

/** Tiles across and time down, for the chosen stream of one space. */
public final class HistoryTab implements Tab {
    private final RunData runData;
    private final ViewState viewState;
    private final Exports exports;
    private final SpaceChoice spaces;
    private final HistoryCanvas canvas;

    public HistoryTab(
            RunData runData,
            TimelineCursor cursor,
            Selection selection,
            ViewState viewState,
            Tasks tasks,
            Exports exports) {
        this.runData = runData;
        this.viewState = viewState;
        this.exports = exports;
        spaces = new SpaceChoice(cursor, selection);
        canvas = new HistoryCanvas(runData, cursor, selection, viewState, tasks);
    }

    @Override
    public TabKind kind() {
        return TabKind.HISTORY;
    }

    @Override
    public boolean hasData() {
        return runData.spansTime() && viewState.picture() != MainPicture.CHART;
    }

    @Override
    public JComponent content() {
        return canvas;
    }

    @Override
    public List<JComponent> controls() {
        return List.of(
                new UiAction("Zoom the history out", () -> canvas.zoomAtCursor(2))
                        .icon("zoom-out")
                        .button(),
                new UiAction("Zoom the history in", () -> canvas.zoomAtCursor(0.5))
                        .icon("zoom-in")
                        .button());
    }

    @Override
    public List<JComponent> menuItems() {
        return Stream.concat(
                        Stream.of(spaces.menu(), new UiAction("Fit the history", canvas::fit).menuItem()),
                        exports().stream())
                .toList();
    }

    @Override
    public void refresh() {
        spaces.current().ifPresent(canvas::show);
    }

    private List<JComponent> exports() {
        Span time = canvas.time();
        return spaces.current()
                .map(space -> exports.pictureItems(
                        canvas, "history", () -> (pictures, progress) -> pictures.history(space, time, progress)))
                .orElse(List.of());
    }
}
