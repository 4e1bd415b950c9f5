package org.heapspy.hotspot.memory;
import java.util.Arrays;
import org.heapspy.model.GcHeader;
import java.util.stream.IntStream;
import org.heapspy.compose.Layouts;
import java.util.List;
import org.heapspy.compose.MainClasses;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Space;
import java.util.stream.Stream;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.compose.TileBytes;

/** The streams that a held JVM adds to its spaces: the main class and the main age in each tile, and its dirty cards. */
final class ObjectStreams {
    private static final List<String> AGES = List.of("Eden", "Age 1", "Age 2", "Age 3 to 5", "Age 6 or more", "Old", "Humongous", "Not known", "Free");
    private static final int CARD_COLOUR = 0xe8a33d;

    private final HeldMemory jvm;
    private final HeapSample sample;
    private final ObjectGraph graph;
    private final MainClasses classes;

    ObjectStreams(HeldMemory jvm, HeapSample sample, ObjectGraph graph) {
        this.jvm = jvm;
        this.sample = sample;
        this.graph = graph;
        classes = new MainClasses(graph);
    }

    Space addTo(Space space) {
        int id = space.streams().size();
        StreamLayout ofClasses = classes.stream(id);
        Space added = withKinds(space, ofClasses.withEnumNames(Stream.concat(ofClasses.enumNames().stream(), Stream.of("Free")).toList()), classes.bytesIn(space.id(), space.tiles()));
        if (jvm.tables.isOn(jvm.memory, "UseShenandoahGC")) {
            return added;
        }
        var ages = new TileBytes(graph, space.id(), space.tiles(), AGES.size() - 1);
        ages.addAll(object -> kindOf(graph.header(object)));
        return withCards(withKinds(added, Layouts.kinds(id + 1, "Age", AGES), ages));
    }

    /** The last kind is for the tiles with no object. */
    private static Space withKinds(Space space, StreamLayout stream, TileBytes bytes) {
        int kinds = stream.enumNames().size();
        int[] main = bytes.mainKinds();
        int[] total = bytes.total();
        Arrays.setAll(main, tile -> total[tile] == 0 ? kinds - 1 : main[tile]);
        return space.withStreamsAdded(
                List.of(Layouts.kinds(stream.id(), stream.name(), stream.enumNames())), List.of(Layouts.counted(main, space.control(), kinds)));
    }

    private static int kindOf(GcHeader header) {
        return switch (header.generation()) {
            case EDEN -> 0;
            case SURVIVOR -> switch ((int) header.age()) {
                case -1, 0 -> 7;
                case 1, 2 -> (int) header.age();
                case 3, 4, 5 -> 3;
                default -> 4;
            };
            case OLD -> 5;
            case LARGE -> 6;
            case NONE -> 7;
        };
    }

    /** Only those of old objects count, since the collector looks at no others. */
    private Space withCards(Space space) {
        VmTables tables = jvm.tables;
        long barriers = jvm.memory.word(tables.field("BarrierSet::_barrier_set"));
        long cards = jvm.memory.word(jvm.memory.word(barriers + tables.field("CardTableBarrierSet::_card_table")) + tables.field("CardTable::_byte_map_base"));
        int cardBytes = tables.hasConstant("CardTable::card_size") ? tables.constant("CardTable::card_size") : jvm.memory.i4(tables.flag("GCCardSizeInBytes"));
        int clean = tables.constant("CardTable::clean_card");
        ObjectGraph.Extent extent = sample.extents().stream().filter(each -> each.spaceId() == space.id()).findFirst().orElseThrow();
        int[] dirty = new int[space.tiles()];
        for (HeapSample.Area area : sample.areas()) {
            boolean old = area.generation() == GcHeader.Generation.OLD || area.generation() == GcHeader.Generation.LARGE;
            for (long at = area.bottom(); old && at < area.top() && extent.has(at); at += cardBytes) {
                dirty[extent.tileOf(at)] += jvm.memory.u1(cards + at / cardBytes) == clean ? 0 : 1;
            }
        }
        return space.withStreamsAdded(
                List.of(Layouts.number(space.streams().size(), "Dirty cards", (int) Math.max(1, extent.tileBytes() / cardBytes), CARD_COLOUR)),
                List.of(new StreamData(dirty, new long[] {IntStream.of(dirty).asLongStream().sum()})));
    }
}
