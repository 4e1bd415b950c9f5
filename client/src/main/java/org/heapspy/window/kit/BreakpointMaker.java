package org.heapspy.window.kit;

import java.awt.Component;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import javax.swing.JComponent;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.session.Breakpoints;
import org.heapspy.session.RunData;
import org.heapspy.session.Selection;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.Printable;
import org.heapspy.text.TileText;
import org.heapspy.timeline.Breakpoint;

/** Creates breakpoints from the selection, or by asking the user. */
public final class BreakpointMaker {
    private final RunData runData;
    private final TimelineCursor cursor;
    private final Selection selection;
    private final ViewState viewState;
    private final Breakpoints breakpoints;

    public BreakpointMaker(
            RunData runData, TimelineCursor cursor, Selection selection, ViewState viewState, Breakpoints breakpoints) {
        this.runData = runData;
        this.cursor = cursor;
        this.selection = selection;
        this.viewState = viewState;
        this.breakpoints = breakpoints;
    }

    /** A breakpoint on the marked tiles of the active space or, if none are marked, on the selected tile. */
    public Optional<Breakpoint> onTiles() {
        return selection.activeSpace().flatMap(space -> {
            BitSet marked = selection.markers(space.id());
            return marked.isEmpty()
                    ? onSelectedTile()
                    : Optional.of(new Breakpoint(
                            space.layout().name() + ": any of " + Counts.text(marked.cardinality(), "marked tile")
                                    + " changes",
                            Condition.tilesChange(space.layout(), marked),
                            runData.timeline()));
        });
    }

    public Optional<Breakpoint> onSelectedTile() {
        Selection.Tile tile = selection.tile();
        if (tile == null) {
            return Optional.empty();
        }
        var one = new BitSet();
        one.set(tile.index());
        return selection
                .activeSpace()
                .map(space -> new Breakpoint(
                        space.layout().name() + ": " + TileText.title(space.layout(), tile.index()) + " changes",
                        Condition.tilesChange(space.layout(), one),
                        runData.timeline()));
    }

    /** Asks for a summary figure and a threshold, and adds a breakpoint for when the figure crosses the threshold. */
    public void askForThreshold(Component parent, SpaceLayout layout) {
        Space space = cursor.frame().flatMap(frame -> frame.space(layout.id())).orElseGet(() -> Space.blank(layout));
        List<SummaryFigure> figures = SummaryFigure.of(space, viewState.options());
        if (figures.isEmpty()) {
            return;
        }
        Chooser chooser = Widgets.chooser("Figure", chosen -> {});
        chooser.setItems(figures.stream().map(SummaryFigure::name).toList(), 0);
        List<Object> question = figures.size() == 1
                ? List.of("Stop when " + nameOf(layout, figures.get(0)) + " crosses:")
                : List.of("Stop when this figure of " + Printable.name(layout.name()) + ":", chooser, "crosses:");
        Dialogs.ask(parent, "Break on a summary", question, "", BreakpointMaker::amount)
                .ifPresent(threshold -> {
                    SummaryFigure figure = figures.get(chooser.getSelectedIndex());
                    breakpoints.add(new Breakpoint(
                            nameOf(layout, figure) + " crosses "
                                    + figure.format().apply(threshold),
                            Condition.summaryCrosses(layout, figure.stream(), figure.item(), threshold),
                            runData.timeline()));
                });
    }

    public List<JComponent> eventItems() {
        return Widgets.items(
                runData.run().events(), "At ", event -> breakpoints.add(Breakpoint.atEvent(event, runData.timeline())));
    }

    private static String nameOf(SpaceLayout space, SummaryFigure figure) {
        return Printable.line(space.name() + ": " + figure.name());
    }

    private static long amount(String text) {
        long size = Bytes.parse(text.replaceAll("^-| |,(?=\\d{3}(\\D|$))", ""))
                .orElseThrow(() -> new IllegalArgumentException("Enter a whole number, such as 5000, 64k or 2m."));
        return text.startsWith("-") ? -size : size;
    }
}
