package org.heapspy.timeline;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;

/**
 * The first safepoint at which two runs differ, and the first tile there. Times and summaries do not count.
 *
 * @param spaceId of the space that differs, or -1
 * @param stream the name of the stream that differs, or empty
 * @param tile the first that differs, or -1
 */
public record FirstDifference(
        int position, Kind kind, int spaceId, String stream, int tile, Frame first, Frame second) {
    public enum Kind {
        EVENT,
        /** One has a space that the other lacks, or has it with other tiles or streams. */
        LAYOUT,
        CONTROL,
        VALUE
    }

    /** Among the safepoints that both have. */
    public static Optional<FirstDifference> between(Timeline one, Timeline other, Progress progress)
            throws IOException {
        Timeline.Reader first = one.reader((space, stream) -> true);
        Timeline.Reader second = other.reader((space, stream) -> true);
        Span both = common(one, other);
        for (int position = both.from(); position < both.to(); position++) {
            progress.reached((double) (position - both.from()) / both.size());
            if (at(position, one.run(), first.readShared(position), other.run(), second.readShared(position))
                    .isPresent()) {
                return at(position, one.run(), first.read(position), other.run(), second.read(position));
            }
        }
        return Optional.empty();
    }

    public static Span common(Timeline one, Timeline other) {
        int from = Math.max(one.span().from(), other.span().from());
        return new Span(
                from, Math.max(from, Math.min(one.span().to(), other.span().to())));
    }

    /** How many tiles of the stream differ, if values do. */
    public long differingTiles() {
        if (kind != Kind.VALUE) {
            return 0;
        }
        Space ours = first.space(spaceId).orElseThrow();
        Space theirs = second.space(spaceId).orElseThrow();
        StreamData one = ours.streams().get(namesOf(ours).indexOf(stream));
        StreamData other = theirs.streams().get(namesOf(theirs).indexOf(stream));
        return IntStream.range(0, Math.min(ours.tiles(), theirs.tiles()))
                .filter(at -> one.has(at) != other.has(at) || (one.has(at) && one.value(at) != other.value(at)))
                .count();
    }

    private static Optional<FirstDifference> at(int position, Run one, Frame first, Run other, Frame second) {
        Optional<FirstDifference> inTiles = first.spaces().stream()
                .flatMap(space -> second.space(space.id()).stream()
                        .flatMap(theirs -> inTiles(position, space, theirs, first, second).stream()))
                .findFirst();
        if (!one.nameOf(first).equals(other.nameOf(second))) {
            return Optional.of(new FirstDifference(position, Kind.EVENT, -1, "", -1, first, second));
        }
        return inTiles.or(() -> Stream.concat(first.spaces().stream(), second.spaces().stream())
                .filter(space -> !first.space(space.id())
                        .map(FirstDifference::shapeOf)
                        .equals(second.space(space.id()).map(FirstDifference::shapeOf)))
                .findFirst()
                .map(space -> new FirstDifference(position, Kind.LAYOUT, space.id(), "", -1, first, second)));
    }

    private static Optional<FirstDifference> inTiles(
            int position, Space ours, Space theirs, Frame first, Frame second) {
        int tiles = Math.min(ours.tiles(), theirs.tiles());
        List<String> names = namesOf(theirs);
        Stream<FirstDifference> ofValues = IntStream.range(0, ours.streams().size())
                .boxed()
                .flatMap(stream -> {
                    String name = ours.layout().streams().get(stream).name();
                    int other = stream < names.size() && names.get(stream).equals(name) ? stream : names.indexOf(name);
                    int tile = other < 0
                            ? -1
                            : mismatch(
                                    ours.streams().get(stream), theirs.streams().get(other), tiles);
                    return tile < 0
                            ? Stream.empty()
                            : Stream.of(
                                    new FirstDifference(position, Kind.VALUE, ours.id(), name, tile, first, second));
                });
        Stream<FirstDifference> ofControl = IntStream.range(
                        0, Arrays.equals(ours.control(), theirs.control()) ? 0 : tiles)
                .filter(tile -> ours.controlOf(tile) != theirs.controlOf(tile))
                .limit(1)
                .mapToObj(tile -> new FirstDifference(position, Kind.CONTROL, ours.id(), "", tile, first, second));
        return Stream.concat(ofValues, ofControl).min(Comparator.comparingInt(FirstDifference::tile));
    }

    private static int mismatch(StreamData ours, StreamData theirs, int tiles) {
        int[] one = requireNonNullElse(ours.values(), new int[0]);
        int[] other = requireNonNullElse(theirs.values(), new int[0]);
        return Arrays.mismatch(one, 0, Math.min(tiles, one.length), other, 0, Math.min(tiles, other.length));
    }

    private static List<Object> shapeOf(Space space) {
        return List.of(space.layout().name(), space.tiles(), namesOf(space));
    }

    private static List<String> namesOf(Space space) {
        return space.layout().streams().stream().map(StreamLayout::name).toList();
    }
}
