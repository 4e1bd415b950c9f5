package org.heapspy.hotspot.memory;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.compose.Layouts;
import org.heapspy.compose.MainClasses;
import org.heapspy.javaheap.RawHeap;
import org.heapspy.model.Extent;
import org.heapspy.model.GcHeader;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.model.TileBytes;

/** The streams derived from a frozen JVM's objects: each tile's dominant class and age, and its dirty cards. */
final class ObjectStreams {
    private enum Age {
        EDEN("Eden"),
        ONE("Age 1"),
        TWO("Age 2"),
        UP_TO_FIVE("Age 3 to 5"),
        MORE("Age 6 or more"),
        OLD("Old"),
        HUMONGOUS("Humongous"),
        UNKNOWN("Not known"),
        FREE("Free");

        private final String title;

        Age(String title) {
            this.title = title;
        }
    }

    private static final List<String> AGES =
            Stream.of(Age.values()).map(age -> age.title).toList();
    private static final int CARD_COLOUR = 0xe8a33d;

    private final FrozenMemory jvm;
    private final HeapSample sample;
    private final RawHeap heap;
    private final MainClasses classes;

    ObjectStreams(FrozenMemory jvm, HeapSample sample, RawHeap heap) {
        this.jvm = jvm;
        this.sample = sample;
        this.heap = heap;
        classes = new MainClasses(heap.objects());
    }

    Space addTo(Space space) {
        int id = space.streams().size();
        Space added = withKinds(space, classes.stream(id), classes.bytesIn(space.id(), space.tiles()));
        CardTable cards = CardTable.of(jvm).orElse(null);
        if (cards == null) {
            return added;
        }
        var ages = new TileBytes(heap.objects(), space.id(), space.tiles(), AGES.size());
        ages.addAll(object -> ageOf(heap.header(object)).ordinal());
        return withCards(withKinds(added, Layouts.kinds(id + 1, "Age", AGES), ages), cards);
    }

    private static Space withKinds(Space space, StreamLayout stream, TileBytes bytes) {
        return space.withStreamsAdded(
                List.of(stream),
                List.of(Layouts.counted(
                        bytes.mainKinds(), space.control(), stream.enumNames().size())));
    }

    private static Age ageOf(GcHeader header) {
        return switch (header.generation()) {
            case EDEN -> Age.EDEN;
            case SURVIVOR ->
                switch ((int) header.age()) {
                    case -1, 0 -> Age.UNKNOWN;
                    case 1 -> Age.ONE;
                    case 2 -> Age.TWO;
                    case 3, 4, 5 -> Age.UP_TO_FIVE;
                    default -> Age.MORE;
                };
            case OLD -> Age.OLD;
            case LARGE -> Age.HUMONGOUS;
            case NONE -> Age.UNKNOWN;
        };
    }

    private Space withCards(Space space, CardTable cards) {
        Extent extent = sample.extents().stream()
                .filter(each -> each.spaceId() == space.id())
                .findFirst()
                .orElseThrow();
        int[] dirty = cards.dirtyByTile(sample, extent, space.tiles());
        return space.withStreamsAdded(
                List.of(Layouts.number(
                        space.streams().size(),
                        "Dirty cards",
                        (int) Math.max(1, extent.tileBytes() / cards.cardBytes()),
                        CARD_COLOUR)),
                List.of(new StreamData(
                        dirty, new long[] {IntStream.of(dirty).asLongStream().sum()})));
    }
}
