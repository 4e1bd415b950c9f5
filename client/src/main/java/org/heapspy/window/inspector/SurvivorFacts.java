package org.heapspy.window.inspector;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.Survival;
import org.heapspy.observe.Update;
import org.heapspy.session.FrozenObjects;
import org.heapspy.session.MainPicture;
import org.heapspy.session.Selection;
import org.heapspy.session.TimelineCursor;
import org.heapspy.session.ViewState;
import org.heapspy.text.TileText;
import org.heapspy.window.kit.UiAction;
import org.heapspy.window.kit.View;
import org.heapspy.window.kit.Widgets;

/** The inspector's section on where the last collection copied the selected tile's objects to, or from. */
final class SurvivorFacts implements View {
    private static final int MOST_TILES = 6;

    final FactList list = new FactList("Survivors");

    private final TimelineCursor cursor;
    private final Selection selection;
    private final ViewState viewState;
    private final FrozenObjects frozen;
    private final Update update = new Update(this::show);

    SurvivorFacts(TimelineCursor cursor, Selection selection, ViewState viewState, FrozenObjects frozen) {
        this.cursor = cursor;
        this.selection = selection;
        this.viewState = viewState;
        this.frozen = frozen;
    }

    @Override
    public void refresh() {
        update.refresh();
    }

    private void show() {
        Selection.Tile selected = selection.tile();
        Survival survival = frozen.survival().orElse(null);
        list.setVisible(selected != null && survival != null && viewState.picture() == MainPicture.TILES);
        if (selected == null || survival == null) {
            return;
        }
        var tile = new Survival.Tile(selected.spaceId(), selected.index());
        List<Survival.Move> out = largestFirst(survival, move -> tile.equals(move.from()));
        if (out.isEmpty()) {
            show(
                    "Copied here from",
                    largestFirst(survival, move -> move.to().equals(tile)),
                    move -> Optional.ofNullable(move.from()),
                    tile);
        } else {
            show("Its survivors went to", out, move -> Optional.of(move.to()), tile);
        }
    }

    private void show(
            String heading,
            List<Survival.Move> moves,
            Function<Survival.Move, Optional<Survival.Tile>> other,
            Survival.Tile own) {
        if (moves.isEmpty()) {
            list.show("Survivors", "Nothing is known to have been copied from this tile, or to it.");
            return;
        }
        List<Fact> facts = new ArrayList<>();
        moves.stream()
                .limit(MOST_TILES)
                .forEach(move -> facts.add(Fact.of(
                        other.apply(move).map(this::nameOf).orElse("Memory that has been released"),
                        Bytes.text(move.bytes()))));
        List<Survival.Tile> tiles = Stream.concat(
                        Stream.of(own), moves.stream().map(other).flatMap(Optional::stream))
                .toList();
        facts.add(Fact.paragraph(
                        moves.size() > MOST_TILES
                                ? "And " + Counts.text(moves.size() - MOST_TILES, "more tile") + "."
                                : "")
                .with(Widgets.link(new UiAction("Highlight these tiles", () -> highlight(tiles)))));
        list.show(heading, facts);
    }

    private void highlight(List<Survival.Tile> tiles) {
        viewState.change(options -> options.withHighlight(space -> tiles.stream()
                .filter(tile -> tile.spaceId() == space.id())
                .mapToInt(Survival.Tile::index)
                .collect(BitSet::new, BitSet::set, BitSet::or)));
    }

    private String nameOf(Survival.Tile tile) {
        return cursor.frame()
                .flatMap(frame -> frame.space(tile.spaceId()))
                .map(space ->
                        TileText.title(space.layout(), tile.index()) + " · " + TileText.value(space, 1, tile.index()))
                .orElse("");
    }

    private static List<Survival.Move> largestFirst(Survival survival, Predicate<Survival.Move> wanted) {
        return survival.moves().stream()
                .filter(wanted)
                .sorted(Comparator.comparingLong(move -> -move.bytes()))
                .toList();
    }
}
