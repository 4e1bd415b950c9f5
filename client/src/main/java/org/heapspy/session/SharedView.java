package org.heapspy.session;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.SpaceLayout;
import org.heapspy.paint.ViewOptions;
import org.jspecify.annotations.Nullable;

/** When the user picks a stream, tile or object on one side, picks the matching one on the other side. For the Swing thread. */
final class SharedView {
    private final List<Session> sides;
    private final List<Choices> known = new ArrayList<>();

    private record Choices(Map<Integer, ViewOptions.Pick> picks, Selection.@Nullable Tile tile, OptionalLong object) {
        static Choices of(Session side) {
            return new Choices(
                    side.viewState().options().picks(),
                    side.selection().tile(),
                    side.objects().identity());
        }
    }

    SharedView(List<Session> sides) {
        this.sides = sides;
        sides.forEach(side -> known.add(Choices.of(side)));
    }

    void tick() {
        for (int side = 0; side < sides.size(); side++) {
            Choices now = Choices.of(sides.get(side));
            if (!now.equals(known.get(side))) {
                share(known.get(side), now, sides.get(side), sides.get(1 - side));
                known.set(side, now);
                known.set(1 - side, Choices.of(sides.get(1 - side)));
            }
        }
    }

    private static void share(Choices before, Choices now, Session from, Session to) {
        for (SpaceLayout space : layoutsOf(from)) {
            if (!Objects.equals(before.picks.get(space.id()), now.picks.get(space.id()))) {
                ViewOptions.Pick pick = from.viewState().options().pick(space);
                List<SpaceLayout> like = likeOf(space, to).toList();
                to.viewState()
                        .change(options -> options.showing(like, nameOf(space, pick.stream()))
                                .filling(like, pick.fill() == ViewOptions.NONE ? null : nameOf(space, pick.fill())));
            }
        }
        Selection.Tile tile = now.tile;
        if (!Objects.equals(before.tile, tile)) {
            to.selection()
                    .select(layoutsOf(from).stream()
                            .filter(space -> tile != null && space.id() == tile.spaceId())
                            .flatMap(space -> likeOf(space, to))
                            .map(space -> new Selection.Tile(
                                    space.id(), requireNonNull(tile).index()))
                            .findFirst()
                            .orElse(null));
        }
        // An address in one Java heap is not the same object in another.
        if (!before.object.equals(now.object)
                && Stream.of(from, to)
                        .allMatch(side -> side.objects()
                                .snapshot()
                                .filter(HeapSnapshot::followsObjects)
                                .isPresent())) {
            to.objects().restore(new ObjectSelection.State(now.object, -1, Optional.empty(), Optional.empty()));
        }
    }

    /** The space of that name, or else the one with that id. */
    private static Stream<SpaceLayout> likeOf(SpaceLayout space, Session side) {
        return Stream.concat(
                        layoutsOf(side).stream().filter(other -> other.name().equals(space.name())),
                        layoutsOf(side).stream().filter(other -> other.id() == space.id()))
                .limit(1);
    }

    private static List<SpaceLayout> layoutsOf(Session side) {
        return side.cursor()
                .frame()
                .map(Frame::layouts)
                .orElse(side.runData().run().spaces());
    }

    private static String nameOf(SpaceLayout space, int stream) {
        return stream == ViewOptions.NONE ? "" : space.streams().get(stream).name();
    }
}
