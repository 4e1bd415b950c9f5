package org.heapspy.analysis.objects;

import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.heapspy.model.ClassSizes;
import org.heapspy.model.HeapClass;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** The totals of one class's instances, reachable or not. {@code retainedBytes} counts nested instances only once. */
public record ClassTotals(HeapClass type, long instances, long bytes, long retainedBytes) {
    private record All(List<ClassTotals> classes) {}

    /** The classes that have instances, most bytes first. Without dominators, retained sizes are unknown. */
    public static List<ClassTotals> of(ObjectGraph graph, @Nullable Dominators dominators) {
        ClassSizes sizes = graph.classSizes();
        long[] retained = dominators == null
                ? null
                : graph.store()
                        .figures(
                                "class-retained",
                                () -> dominators.retainedByGroup(graph.classes().size(), graph::classOf));
        // The classes that a JVM has unloaded cannot be told apart.
        Map<HeapClass, ClassTotals> totals = new LinkedHashMap<>();
        IntStream.range(0, graph.classes().size())
                .filter(type -> sizes.instances(type) > 0)
                .mapToObj(type -> new ClassTotals(
                        graph.classes().get(type),
                        sizes.instances(type),
                        sizes.bytes(type),
                        retained == null ? Readings.UNKNOWN : retained[type]))
                .forEach(each -> totals.merge(each.type, each, ClassTotals::plus));
        return totals.values().stream()
                .sorted(Comparator.comparingLong((ClassTotals each) -> -each.bytes)
                        .thenComparing(ClassTotals::name))
                .toList();
    }

    /** Includes retained sizes, and so waits for the dominators. The result is cached. */
    public static List<ClassTotals> of(HeapAnalysis heap) {
        return heap.part(All.class, progress -> new All(of(heap.graph(), heap.dominators())), share -> {}).classes;
    }

    /** Tells whether an object's class has a name, whatever its loader. */
    public static IntPredicate named(ObjectGraph graph, String name) {
        return instancesOf(graph, type -> type.name().equals(name));
    }

    public static IntPredicate instancesOf(ObjectGraph graph, Predicate<HeapClass> test) {
        var wanted = new BitSet();
        IntStream.range(0, graph.classes().size())
                .filter(type -> test.test(graph.classes().get(type)))
                .forEach(wanted::set);
        return object -> wanted.get(graph.classOf(object));
    }

    public String name() {
        return type.name();
    }

    private ClassTotals plus(ClassTotals other) {
        return new ClassTotals(
                type,
                instances + other.instances,
                bytes + other.bytes,
                retainedBytes == Readings.UNKNOWN ? Readings.UNKNOWN : retainedBytes + other.retainedBytes);
    }
}
