package org.heapspy.window.tabs;

import java.util.ArrayList;
import java.util.List;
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
public final class HistoryTab extends Tab {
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
        super(TabKind.HISTORY);
        this.runData = runData;
        this.viewState = viewState;
        this.exports = exports;
        spaces = new SpaceChoice(cursor, selection);
        canvas = new HistoryCanvas(runData, cursor, selection, viewState, tasks);
    }

    @Override
    public boolean hasData() {
        return runData.spansTime() && viewState.picture() != MainPicture.CHART;
    }

    @Override
    JComponent content() {
        return canvas;
    }

    @Override
    List<JComponent> controls() {
        return List.of(
                new UiAction("Zoom the history out", () -> canvas.zoomAtCursor(2))
                        .icon("zoom-out")
                        .button(),
                new UiAction("Zoom the history in", () -> canvas.zoomAtCursor(0.5))
                        .icon("zoom-in")
                        .button());
    }

    @Override
    List<JComponent> menuItems() {
        List<JComponent> items =
                new ArrayList<>(List.of(spaces.menu(), new UiAction("Fit the history", canvas::fit).menuItem()));
        Span time = canvas.time();
        spaces.current()
                .ifPresent(space -> items.addAll(exports.pictureItems(
                        canvas, "history", (pictures, progress) -> pictures.history(space, time, progress))));
        return items;
    }

    @Override
    public void refresh() {
        spaces.current().ifPresent(canvas::show);
    }
}
