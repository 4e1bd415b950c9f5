package org.heapspy.analysis.conditions;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.holders.Place;
import org.heapspy.analysis.objects.ClassName;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Omission;
import org.heapspy.model.Strength;
import org.heapspy.source.SourceException;
import org.heapspy.table.Type;

/** What {@code instances("…")} and {@code retained("…")} stand for. A figure is NaN if the heap does not know the name. */
record HeapFigure(HeapFigure.Kind kind, String name) {
    enum Kind {
        INSTANCES,
        RETAINED
    }

    String written() {
        return Type.wordFor(kind) + "(\"" + name + "\")";
    }

    Quantity quantity() {
        return kind == Kind.RETAINED ? Quantity.BYTES : Quantity.ANY;
    }

    /** Throws {@link IllegalArgumentException} if the name could stand for several classes. */
    double in(HeapAnalysis heap) {
        Optional<String> type = classNamed(name, heap);
        if (type.isPresent()) {
            IntPredicate isInstance = ClassTotals.named(heap.graph(), type.get());
            IntPredicate counted = isInstance.and(object -> isKept(heap, object));
            return (double)
                    (kind == Kind.INSTANCES
                            ? IntStream.range(0, heap.graph().size())
                                    .filter(counted)
                                    .count()
                            : retainedBy(heap, counted));
        }
        return kind == Kind.INSTANCES ? Double.NaN : ofPlace(heap);
    }

    /** A field that has been fixed is no holder any more, and must still have a figure. */
    private double ofPlace(HeapAnalysis heap) {
        Holders holders = Holders.of(heap);
        List<Holder> found = holders.through(name)
                .filter(holder -> holder.strength() != Strength.WEAK)
                .toList();
        if (!found.isEmpty()) {
            return (double) found.stream().mapToLong(Holder::allBytes).sum();
        } else if (Place.isAlwaysKnown(name)) {
            return 0;
        }
        int dot = name.lastIndexOf('.');
        Optional<String> owner = dot < 0
                ? Optional.empty()
                : classNamed(name.substring(name.lastIndexOf(' ') + 1, Math.max(name.lastIndexOf(' ') + 1, dot)), heap);
        if (owner.isPresent() && name.startsWith(Place.LOCAL_VARIABLE_IN)) {
            return 0;
        }
        return JavaHeap.of(heap.snapshot())
                .flatMap(java -> owner.flatMap(type -> targetsOf(java, type, name.substring(dot + 1))))
                .map(targets -> (double) retainedBy(heap, targets::get))
                .orElse(Double.NaN);
    }

    /** Empty if the class has no such field. */
    private static Optional<BitSet> targetsOf(JavaHeap heap, String owner, String field) {
        ObjectGraph graph = heap.graph();
        List<IntStream> targets = new ArrayList<>();
        heap.classesNamed(owner)
                .forEach(type -> heap.statics(type).stream()
                        .filter(each -> each.name().equals(field) && each.type() == BasicType.OBJECT)
                        .forEach(each -> targets.add(IntStream.of(graph.target(type.object(), each.reference())))));
        if (heap.classesNamed(owner).anyMatch(type -> type.field(field).isPresent())) {
            targets.add(graph.instancesOf(type -> heap.classes().get(type).isOrExtends(owner))
                    .map(object -> heap.reference(object, field)));
        }
        var found = new BitSet();
        targets.forEach(
                some -> some.filter(target -> target != ObjectGraph.NONE).forEach(found::set));
        return Optional.of(found).filter(all -> !targets.isEmpty());
    }

    /** What has no path may be alive if the snapshot lacks roots, and a gate must not pass for that. */
    private static boolean isKept(HeapAnalysis heap, int object) {
        return switch (heap.paths().strength(object)) {
            case STRONG, SOFT, FINAL -> true;
            case WEAK -> false;
            case NONE ->
                heap.doubt()
                        .filter(doubt -> doubt == Omission.PARKED_STACKS || doubt == Omission.UNREAD_OBJECTS)
                        .isPresent();
        };
    }

    private static long retainedBy(HeapAnalysis heap, IntPredicate wanted) {
        return heap.dominators().retainedByGroup(1, object -> wanted.test(object) ? 0 : -1)[0];
    }

    private static Optional<String> classNamed(String typed, HeapAnalysis heap) {
        try {
            return new ClassName(typed).in(heap.graph());
        } catch (SourceException several) {
            throw new IllegalArgumentException(several.getMessage(), several);
        }
    }
}
