package org.heapspy.run;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.holders.Retention;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.compose.Layouts;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.model.SpaceLayout;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.text.HolderText;

/** The streams {@code Holder}, {@code Reachable} and {@code Garbage}, which show a snapshot's {@link Retention} in tiles. */
public final class HolderStreams {
    public static final String HOLDER = "Holder";
    private static final String REACHABLE = "Reachable";
    private static final String GARBAGE = "Garbage";
    private static final String FREE = "Free";

    /** In the order of {@link Retention#mainHolders}. */
    private static final List<String> AFTER_THE_HOLDERS = List.of(GARBAGE, "Other holders", FREE);

    /** In the order of {@link Retention.Liveness}. */
    private static final List<String> LIVENESS = List.of("Live", GARBAGE, FREE);

    /** More would not be told apart by colour. */
    private static final int MOST_NAMED = 7;

    private static final double LEAST_SHARE = 0.01;

    private HolderStreams() {}

    /** Those in which a holder has the most bytes, or all if the space does not name it. */
    public static BitSet tilesHeldBy(Holder holder, Space space) {
        OptionalInt position = positionIn(space);
        int kind = position.isEmpty()
                ? -1
                : space.layout().streams().get(position.getAsInt()).enumNames().indexOf(HolderText.name(holder));
        return IntStream.range(0, space.tiles())
                .filter(tile ->
                        kind < 0 || space.streams().get(position.getAsInt()).value(tile) == kind)
                .collect(BitSet::new, BitSet::set, BitSet::or);
    }

    /** The holders that have a value of their own in the stream, in the order of those values. */
    public static List<String> namedIn(HeapAnalysis heap) {
        return List.copyOf(byName(Holders.of(heap)).keySet());
    }

    /** A frame that has them stays as it is. */
    static Frame addTo(Frame frame, HeapAnalysis heap, DoubleConsumer progress) {
        Map<String, List<Holder>> holders = byName(Holders.of(heap, progress));
        return areIn(frame)
                ? frame
                : frame.withSpaces(frame.spaces().stream()
                        .map(space -> addTo(space, heap, holders))
                        .toList());
    }

    /** The layouts that {@link #addTo} gives, without the pass over all objects. */
    static List<SpaceLayout> layoutsOf(Frame frame, HeapAnalysis heap) {
        if (areIn(frame)) {
            return frame.layouts();
        }
        Map<String, List<Holder>> holders = byName(Holders.of(heap));
        return frame.layouts().stream()
                .map(space ->
                        space.withStreams(Stream.concat(space.streams().stream(), layoutsFor(space, holders).stream())
                                .toList()))
                .toList();
    }

    private static Space addTo(Space space, HeapAnalysis heap, Map<String, List<Holder>> holders) {
        var retention = new Retention(heap, space, List.copyOf(holders.values()));
        int[] garbage = retention.garbageBytes();
        return space.withStreamsAdded(
                layoutsFor(space.layout(), holders),
                List.of(
                        Layouts.counted(
                                retention.mainHolders(), space.control(), holders.size() + AFTER_THE_HOLDERS.size()),
                        Layouts.counted(retention.liveness(), space.control(), LIVENESS.size()),
                        new StreamData(
                                garbage,
                                new long[] {IntStream.of(garbage).asLongStream().sum()})));
    }

    private static List<StreamLayout> layoutsFor(SpaceLayout space, Map<String, List<Holder>> holders) {
        int id = space.streams().size();
        StreamLayout used = space.streams().get(0);
        return List.of(
                Layouts.kinds(
                        id,
                        HOLDER,
                        Stream.concat(holders.keySet().stream(), AFTER_THE_HOLDERS.stream())
                                .toList()),
                Layouts.kinds(id + 1, REACHABLE, LIVENESS),
                Layouts.bytes(id + 2, GARBAGE, used.max(), used.rgb()));
    }

    /** Holders that read alike get one colour. */
    private static Map<String, List<Holder>> byName(Holders holders) {
        double least = LEAST_SHARE
                * holders.all().stream().mapToLong(Holder::retainedBytes).sum();
        return holders.all().stream()
                .filter(holder -> holder.retainedBytes() >= least)
                .limit(MOST_NAMED)
                .collect(Collectors.groupingBy(HolderText::name, LinkedHashMap::new, Collectors.toList()));
    }

    private static boolean areIn(Frame frame) {
        return frame.spaces().stream().anyMatch(space -> positionIn(space).isPresent());
    }

    private static OptionalInt positionIn(Space space) {
        List<StreamLayout> streams = space.layout().streams();
        return IntStream.range(0, streams.size())
                .filter(position -> streams.get(position).name().equals(HOLDER))
                .findFirst();
    }
}
