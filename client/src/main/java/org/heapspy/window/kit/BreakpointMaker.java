package org.heapspy.window.kit;

import java.awt.Component;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.swing.JComponent;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamLayout;
import org.heapspy.paint.Choices;
import org.heapspy.session.Selection;
import org.heapspy.session.Session;
import org.heapspy.text.Figures;
import org.heapspy.text.Printable;
import org.heapspy.text.TileText;
import org.heapspy.timeline.Breakpoint;

/** Makes breakpoints from what is selected, and from what the user is asked. */
public record BreakpointMaker(Session session) {
    /** On the marked tiles of the active space or, with none marked, on the selected tile. */
    public Optional<Breakpoint> onTiles() {
        return session.activeSpace().flatMap(space -> {
            BitSet marked = session.selection().markers(space.id());
            return marked.isEmpty()
                    ? onSelectedTile()
                    : Optional.of(new Breakpoint.TilesChange(
                            space.layout().name() + ": any of " + Counts.text(marked.cardinality(), "marked tile")
                                    + " changes",
                            space.id(),
                            marked));
        });
    }

    public Optional<Breakpoint> onSelectedTile() {
        Selection.Tile tile = session.selection().tile();
        if (tile == null) {
            return Optional.empty();
        }
        var one = new BitSet();
        one.set(tile.index());
        return session.activeSpace()
                .map(space -> new Breakpoint.TilesChange(
                        space.layout().name() + ": " + TileText.title(space.layout(), tile.index()) + " changes",
                        tile.spaceId(),
                        one));
    }

    /** Asks for the value that the summary of the space's chosen stream is to cross. */
    public void askForThreshold(Component parent, SpaceLayout space) {
        int position = session.choices().pick(space).stream();
        if (position != Choices.NONE) {
            StreamLayout stream = space.streams().get(position);
            String name = Printable.line(space.name() + ": " + stream.name());
            Dialogs.ask(
                            parent,
                            "Break on a summary",
                            "Stop when the summary of " + name + " crosses:",
                            "",
                            BreakpointMaker::amount)
                    .ifPresent(threshold -> session.addBreakpoint(new Breakpoint.SummaryCrosses(
                            name + " crosses " + Figures.amount(stream, threshold), space.id(), position, threshold)));
        }
    }

    public List<JComponent> eventItems() {
        List<String> events = session.run().events();
        return IntStream.range(0, events.size())
                .<JComponent>mapToObj(event -> new Act(
                                "At " + events.get(event),
                                () -> session.addBreakpoint(
                                        new Breakpoint.AtEvent("the event " + events.get(event), event)))
                        .menuItem())
                .toList();
    }

    private static long amount(String text) {
        long size = Bytes.parse(text.replaceAll("^-| |,(?=\\d{3}(\\D|$))", ""))
                .orElseThrow(() -> new IllegalArgumentException("Give a whole number, such as 5000, 64k or 2m."));
        return text.startsWith("-") ? -size : size;
    }
}
