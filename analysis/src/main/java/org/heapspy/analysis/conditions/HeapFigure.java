package org.heapspy.analysis.conditions;

import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.holders.Place;
import org.heapspy.analysis.objects.ClassName;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ClassSizes;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Omission;
import org.heapspy.model.Strength;
import org.heapspy.source.SourceException;
import org.heapspy.table.Type;

/** The value of {@code instances("…")} or {@code retained("…")}. It is NaN if the heap does not know the name. */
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

    /** Throws {@link IllegalArgumentException} if the name could stand for several classes, or for an interface, whose count would always be 0. */
    double in(HeapAnalysis heap) {
        Optional<String> type = classNamed(name, heap.graph());
        if (type.isPresent()) {
            IntPredicate counted = instancesOf(type.get(), heap).and(object -> isKept(heap, object));
            return (double)
                    (kind == Kind.INSTANCES
                            ? IntStream.range(0, heap.graph().size())
                                    .filter(counted)
                                    .count()
                            : retainedBy(heap, counted));
        }
        return kind == Kind.INSTANCES ? Double.NaN : ofPlace(heap);
    }

    /** Those of its subclasses count too. */
    private IntPredicate instancesOf(String className, HeapAnalysis heap) {
        JavaHeap java = JavaHeap.of(heap.snapshot()).orElse(null);
        if (java == null) {
            return ClassTotals.named(heap.graph(), className);
        }
        if (mayBeInterface(className, java)) {
            throw new IllegalArgumentException(written() + ": " + className
                    + " seems to be an interface, since it has no fields and no instances. "
                    + nameAClass(className, java));
        }
        var types = new BitSet();
        java.classes().forEach(type -> types.set(type.index(), type.isOrExtends(className)));

        return object -> types.get(heap.graph().classOf(object));
    }

    /** A heap does not mark interfaces: each looks like a class with no fields, subclasses or instances. */
    private static boolean mayBeInterface(String className, JavaHeap heap) {
        ClassSizes sizes = heap.graph().classSizes();
        return heap.classes().stream()
                .filter(type -> type.isOrExtends(className))
                .allMatch(type -> type.name().equals(className)
                        && type.elements() == null
                        && type.fields().isEmpty()
                        && sizes.instances(type.index()) == 0);
    }

    private static String nameAClass(String interfaceName, JavaHeap heap) {
        ClassSizes sizes = heap.graph().classSizes();
        String simple = interfaceName.replaceFirst(".*[.$]", "");
        return "A heap does not record which classes implement an interface, so name a class"
                + heap.classes().stream()
                        .filter(type -> sizes.instances(type.index()) > 0)
                        .filter(type ->
                                type.name().endsWith(simple) || type.name().endsWith(simple + "Impl"))
                        .max(Comparator.comparingLong(type -> sizes.instances(type.index())))
                        .map(type -> ", such as " + type.name())
                        .orElse("")
                + ".";
    }

    /** Once a leak is fixed its field is no longer a holder, but the field must still have a figure. */
    private double ofPlace(HeapAnalysis heap) {
        OptionalLong held = Holders.of(heap)
                .through(name)
                .filter(holder -> holder.strength() != Strength.WEAK)
                .mapToLong(Holder::allBytes)
                .reduce(Long::sum);
        if (Place.isAlwaysKnown(name)) {
            return (double) held.orElse(0);
        } else if (name.startsWith(Place.LOCAL_VARIABLE_IN) && held.isEmpty()) {
            String method = name.substring(Place.LOCAL_VARIABLE_IN.length());
            return classNamed(method.replaceFirst("\\.[^.]*$", ""), heap.graph())
                            .isPresent()
                    ? 0
                    : Double.NaN;
        }
        // Either figure can be too low. A field of many like objects is not a holder, and the dominator tree
        // leaves out what a field shares with other places.
        LongStream dominated = JavaHeap.of(heap.snapshot()).flatMap(java -> FieldTargets.of(name, java)).stream()
                .mapToLong(targets -> retainedBy(heap, targets::get));
        return LongStream.concat(held.stream(), dominated)
                .asDoubleStream()
                .max()
                .orElse(Double.NaN);
    }

    /**
     * If the snapshot lacks some roots, an object with no path may be alive. It counts, so that a check cannot pass
     * wrongly.
     */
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

    private static Optional<String> classNamed(String typed, ObjectGraph graph) {
        try {
            return new ClassName(typed).in(graph);
        } catch (SourceException several) {
            throw new IllegalArgumentException(several.getMessage(), several);
        }
    }
}
