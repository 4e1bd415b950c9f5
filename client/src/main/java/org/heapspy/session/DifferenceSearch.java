package org.heapspy.session;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.model.Counts;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamLayout;
import org.heapspy.text.TileText;
import org.heapspy.timeline.FirstDifference;
import org.heapspy.timeline.Timeline;

/** Takes both sides to where their runs first differ, and says how they do. For the Swing thread. */
final class DifferenceSearch {
    private final Session first;
    private final Session second;
    private final Session active;

    DifferenceSearch(SessionGroup group) {
        first = group.sides().get(0);
        second = group.sides().get(1);
        active = group.active();
    }

    void start() {
        Timeline one = first.runData().timeline();
        Timeline other = second.runData().timeline();
        active.tasks().start("Comparing", progress -> {
            int compared = FirstDifference.common(one, other).size();
            Optional<FirstDifference> found = FirstDifference.between(one, other, progress);
            long tiles = found.map(FirstDifference::differingTiles).orElse(0L);
            return () -> found.ifPresentOrElse(
                    difference -> show(difference, tiles),
                    () -> active.notices()
                            .show("No difference in the " + Counts.text(compared, "safepoint")
                                    + " that both runs have."));
        });
    }

    private void show(FirstDifference found, long tiles) {
        for (Session side : List.of(first, second)) {
            List<SpaceLayout> spaces = (side == first ? found.first() : found.second()).layouts();
            side.cursor().moveTo(found.position());
            side.selection().select(found.tile() < 0 ? null : new Selection.Tile(found.spaceId(), found.tile()));
            side.viewState().show(MainPicture.TILES);
            if (found.kind() == FirstDifference.Kind.VALUE) {
                side.viewState().change(options -> options.showing(spaces, found.stream()));
            }
        }

        active.notices()
                .show("First difference, at #" + found.first().safepoint().index() + ": " + textOf(found) + "."
                        + (tiles > 1 ? " It differs in " + Counts.text(tiles, "tile") + "." : ""));
    }

    private String textOf(FirstDifference found) {
        return switch (found.kind()) {
            case EVENT ->
                first.runData().run().nameOf(found.first()) + " on the left and "
                        + second.runData().run().nameOf(found.second()) + " on the right";
            case LAYOUT ->
                both(
                        found,
                        space -> space.layout().name() + " with " + Counts.text(space.tiles(), "tile") + " and "
                                + Counts.text(space.streams().size(), "stream"));
            case CONTROL ->
                placeOf(found) + " has the control bits "
                        + both(found, space -> Integer.toString(space.controlOf(found.tile())));
            case VALUE ->
                found.stream() + " of " + placeOf(found) + " is "
                        + both(
                                found,
                                space -> TileText.value(
                                        space,
                                        space.layout().streams().stream()
                                                .map(StreamLayout::name)
                                                .toList()
                                                .indexOf(found.stream()),
                                        found.tile()));
        };
    }

    private static String placeOf(FirstDifference found) {
        SpaceLayout space = found.first().space(found.spaceId()).orElseThrow().layout();
        return TileText.title(space, found.tile()) + " in " + space.name();
    }

    private static String both(FirstDifference found, Function<Space, String> text) {
        return Stream.of(found.first(), found.second())
                .map(frame -> frame.space(found.spaceId()).map(text).orElse("no such space"))
                .collect(Collectors.joining(" on the left and ", "", " on the right"));
    }
}
