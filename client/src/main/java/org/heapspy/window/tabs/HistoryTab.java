package org.heapspy.window.tabs;

import java.util.List;
import javax.swing.JComponent;
import org.heapspy.session.Session;
import org.heapspy.timeline.Span;
import org.heapspy.window.kit.Exports;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.Widgets;

/** Tiles across and time down, for the chosen stream of one space. */
public final class HistoryTab implements Tab {
    private final Session session;
    private final SpaceChoice spaces;
    private final HistoryCanvas canvas;

    public HistoryTab(Session session) {
        this.session = session;
        spaces = new SpaceChoice(session, "Space of the history");
        canvas = new HistoryCanvas(session);
    }

    @Override
    public String title() {
        return "History";
    }

    @Override
    public boolean hasData() {
        return session.hasCourse();
    }

    @Override
    public JComponent content() {
        return canvas;
    }

    @Override
    public List<JComponent> controls() {
        return List.of(
                spaces.component(),
                new UiAction("Zoom the history out", () -> canvas.zoomAtCursor(2))
                        .icon("zoom-out")
                        .button(),
                new UiAction("Zoom the history in", () -> canvas.zoomAtCursor(0.5))
                        .icon("zoom-in")
                        .button(),
                new UiAction("Fit the history", canvas::fit).icon("fit").button(),
                Widgets.menuButton("Export the history", "save", this::exports));
    }

    @Override
    public void refresh() {
        spaces.current().ifPresent(canvas::show);
    }

    private List<JComponent> exports() {
        Span time = canvas.time();
        return spaces.current()
                .map(space -> new Exports(session)
                        .pictureItems(
                                canvas,
                                "history",
                                () -> (pictures, progress) -> pictures.history(space, time, progress)))
                .orElse(List.of());
    }
}
