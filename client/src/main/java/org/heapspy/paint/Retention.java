package org.heapspy.paint;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.objects.Dominators;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.Holder;
import org.heapspy.compose.Layouts;
import org.heapspy.compose.TileBytes;
import org.heapspy.model.Frame;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Space;
import org.heapspy.model.StreamData;
import org.heapspy.model.StreamLayout;
import org.heapspy.text.ObjectText;

/** Shows in tiles what the dominators say. */
public final class Retention {
    public static final String HOLDER = "Holder";
    private static final String REACHABLE = "Reachable";
    private static final String GARBAGE = "Garbage";

    private static final String OTHERS = "Other holders";
    private static final String FREE = "Free";

    private Retention() {}

    /** Adds the streams of what is reachable and of who holds it. {@code progress} may stop it by throwing. */
    public static Frame addTo(Frame frame, HeapAnalysis heap, DoubleConsumer progress) {
        List<Holder> holders = heap.holders(progress);
        if (frame.spaces().stream()
                .anyMatch(space -> ViewOptions.positionOf(space.layout(), HOLDER) != ViewOptions.NONE)) {
            return frame;
        }
        return new Frame(
                frame.safepoint(),
                frame.counts(),
                frame.spaces().stream()
                        .map(space -> addTo(space, heap, holders))
                        .toList(),
                frame.readings(),
                frame.narration(),
                frame.objects());
    }

    /** Any frame but a real heap's stays as it is. */
    public static Frame addTo(Frame frame) {
        ObjectGraph graph = frame.objects();
        return graph != null && graph.isReal() ? addTo(frame, new HeapAnalysis(graph), share -> {}) : frame;
    }

    /** The tiles of some objects, and of all that they retain. */
    public static Highlight tilesOf(Frame frame, HeapAnalysis heap, IntPredicate wanted) {
        Map<Integer, BitSet> lit = new HashMap<>();
        for (Space space : frame.spaces()) {
            var bytes = new TileBytes(heap.graph(), space.id(), space.tiles(), 1);
            Dominators tree = heap.dominators();
            IntStream.range(0, heap.graph().size())
                    .filter(object -> wanted.test(object) && !tree.isReachable(object))
                    .forEach(object -> bytes.add(object, 0));
            tree.visit(ObjectGraph.NONE, new Dominators.Visitor() {
                private int within;

                @Override
                public void enter(int object) {
                    within += wanted.test(object) ? 1 : 0;
                    if (within > 0) {
                        bytes.add(object, 0);
                    }
                }

                @Override
                public void leave(int object) {
                    within -= wanted.test(object) ? 1 : 0;
                }
            });
            lit.put(space.id(), where(space, tile -> bytes.of(0)[tile] > 0));
        }
        return space -> lit.getOrDefault(space.id(), new BitSet());
    }

    /** Those in which it has the most bytes. */
    static BitSet tilesHeldBy(String holder, Space space) {
        int position = ViewOptions.positionOf(space.layout(), HOLDER);
        int kind = position == ViewOptions.NONE
                ? -1
                : space.layout().streams().get(position).enumNames().indexOf(holder);
        return where(space, tile -> kind < 0 || space.streams().get(position).value(tile) == kind);
    }

    private static BitSet where(Space space, IntPredicate test) {
        return IntStream.range(0, space.tiles()).filter(test).collect(BitSet::new, BitSet::set, BitSet::or);
    }

    private static Space addTo(Space space, HeapAnalysis heap, List<Holder> holders) {
        ObjectGraph graph = heap.graph();
        Dominators tree = heap.dominators();
        List<String> names = Stream.concat(holders.stream().map(ObjectText::of), Stream.of(GARBAGE, OTHERS, FREE))
                .distinct()
                .toList();
        var held = new TileBytes(graph, space.id(), space.tiles(), names.size());
        var named = new BitSet(graph.size());
        for (Holder holder : holders) {
            int kind = names.indexOf(ObjectText.of(holder));
            tree.visit(holder.object(), object -> {
                named.set(object);
                held.add(object, kind);
            });
        }
        int garbage = names.indexOf(GARBAGE);
        int others = names.indexOf(OTHERS);
        for (int object = named.nextClearBit(0); object < graph.size(); object = named.nextClearBit(object + 1)) {
            held.add(object, tree.isReachable(object) ? others : garbage);
        }
        int[] used = held.total();
        int[] live = IntStream.range(0, used.length)
                .map(tile -> 2L * held.of(garbage)[tile] > used[tile] ? 1 : 0)
                .toArray();
        Arrays.setAll(live, tile -> used[tile] == 0 ? 2 : live[tile]);
        int id = space.streams().size();
        StreamLayout ofUse = space.layout().streams().get(0);
        List<StreamLayout> layouts = List.of(
                Layouts.kinds(id, HOLDER, names),
                Layouts.kinds(id + 1, REACHABLE, List.of("Live", GARBAGE, FREE)),
                Layouts.bytes(id + 2, GARBAGE, ofUse.max(), ofUse.rgb()));
        List<StreamData> data = List.of(
                Layouts.counted(held.mainKinds(), space.control(), names.size()),
                Layouts.counted(live, space.control(), 3),
                new StreamData(held.of(garbage), new long[] {
                    IntStream.of(held.of(garbage)).asLongStream().sum()
                }));
        return space.withStreamsAdded(layouts, data);
    }
}
