package org.heapspy.analysis.objects;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** The instances of one class, reachable or not. {@code retainedBytes} counts once what an instance within another retains. */
public record ClassTotals(String name, long instances, long bytes, long retainedBytes) {
    /** Those with instances, most bytes first. Classes of one name count together. Without dominators, what they retain is unknown. */
    public static List<ClassTotals> of(ObjectGraph graph, @Nullable Dominators dominators) {
        Map<String, Integer> positions = new LinkedHashMap<>();
        int[] position = IntStream.range(0, graph.classes())
                .map(type -> positions.computeIfAbsent(graph.className(type), name -> positions.size()))
                .toArray();
        long[] instances = new long[positions.size()];
        long[] bytes = new long[positions.size()];
        long[] retained = new long[positions.size()];
        for (int object = 0; object < graph.size(); object++) {
            int at = position[graph.classOf(object)];
            instances[at]++;
            bytes[at] += graph.bytes(object);
        }
        if (dominators == null) {
            Arrays.fill(retained, Readings.UNKNOWN);
        } else {
            int[] within = new int[positions.size()];
            dominators.visit(ObjectGraph.NONE, new Dominators.Visitor() {
                @Override
                public void enter(int object) {
                    int at = position[graph.classOf(object)];
                    retained[at] += within[at]++ == 0 ? dominators.retainedBytes(object) : 0;
                }

                @Override
                public void leave(int object) {
                    within[position[graph.classOf(object)]]--;
                }
            });
        }
        return positions.entrySet().stream()
                .map(type -> new ClassTotals(
                        type.getKey(), instances[type.getValue()], bytes[type.getValue()], retained[type.getValue()]))
                .filter(type -> type.instances > 0)
                .sorted(Comparator.comparingLong((ClassTotals type) -> -type.bytes)
                        .thenComparing(ClassTotals::name))
                .toList();
    }

    /** Tells whether an object's class has a name. */
    public static IntPredicate named(ObjectGraph graph, String name) {
        var wanted = new BitSet();
        IntStream.range(0, graph.classes())
                .filter(type -> graph.className(type).equals(name))
                .forEach(wanted::set);
        return object -> wanted.get(graph.classOf(object));
    }
}
