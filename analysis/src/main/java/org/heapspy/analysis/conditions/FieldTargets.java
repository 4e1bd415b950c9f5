package org.heapspy.analysis.conditions;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.analysis.objects.ClassName;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ObjectGraph;

/** Finds the objects that a field refers to, in every class and instance that has the field. */
final class FieldTargets {
    private FieldTargets() {}

    /** {@code chain} is {@code Class.field}, or a longer chain of fields. Empty if there is no such field. */
    static Optional<BitSet> of(String chain, JavaHeap heap) {
        int dot = chain.lastIndexOf('.');
        if (dot < 0) {
            return Optional.empty();
        }
        String start = chain.substring(0, dot);
        String field = chain.substring(dot + 1);
        List<String> owners = new ClassName(start).allIn(heap.graph());
        List<IntStream> targets = new ArrayList<>();
        owners.forEach(owner -> addTargets(heap, owner, field, targets));
        if (owners.isEmpty()) {
            of(start, heap)
                    .filter(objects -> objects.isEmpty()
                            || objects.stream()
                                    .anyMatch(object ->
                                            heap.classOf(object).field(field).isPresent()))
                    .ifPresent(objects -> targets.add(objects.stream().map(object -> heap.reference(object, field))));
        }
        var found = new BitSet();
        targets.forEach(
                some -> some.filter(target -> target != ObjectGraph.NONE).forEach(found::set));
        return Optional.of(found).filter(all -> !targets.isEmpty());
    }

    private static void addTargets(JavaHeap heap, String owner, String field, List<IntStream> targets) {
        ObjectGraph graph = heap.graph();
        heap.classesNamed(owner)
                .forEach(type -> heap.statics(type).stream()
                        .filter(each -> each.name().equals(field) && each.type() == BasicType.OBJECT)
                        .forEach(each -> targets.add(IntStream.of(graph.target(type.object(), each.reference())))));
        if (heap.classesNamed(owner).anyMatch(type -> type.field(field).isPresent())) {
            targets.add(graph.instancesOf(type -> heap.classes().get(type).isOrExtends(owner))
                    .map(object -> heap.reference(object, field)));
        }
    }
}
