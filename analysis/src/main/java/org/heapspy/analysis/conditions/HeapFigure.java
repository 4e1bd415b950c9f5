package org.heapspy.analysis.conditions;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.holders.Place;
import org.heapspy.analysis.holders.Roles;
import org.heapspy.analysis.objects.ClassName;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ClassSizes;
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

    /** Throws {@link IllegalArgumentException} if the name could stand for several classes, or seems to be an interface's. */
    double in(HeapAnalysis heap) {
        Optional<String> type = classNamed(name, heap);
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
        var types = new BitSet();
        java.classes().forEach(type -> types.set(type.index(), type.isOrExtends(className)));
        refuseInterface(className, java, types);
        return object -> types.get(heap.graph().classOf(object));
    }

    /** A heap has no list of the classes that implement an interface, and shows it as a class with no fields and no instances. */
    private void refuseInterface(String className, JavaHeap heap, BitSet withSubclasses) {
        ClassSizes sizes = heap.graph().classSizes();
        boolean looksLikeOne = withSubclasses.stream()
                .mapToObj(heap.classes()::get)
                .allMatch(type -> type.name().equals(className)
                        && type.elements() == null
                        && type.fields().isEmpty()
                        && sizes.instances(type.index()) == 0);
        String simple = className.replaceFirst(".*[.$]", "");
        Optional<String> likely = heap.classes().stream()
                .filter(type -> looksLikeOne && sizes.instances(type.index()) > 0)
                .filter(type -> type.name().endsWith(simple) || type.name().endsWith(simple + "Impl"))
                .max(Comparator.comparingLong(type -> sizes.instances(type.index())))
                .map(JavaClass::name);
        if (likely.isPresent() || (looksLikeOne && Roles.isJdk(className))) {
            throw new IllegalArgumentException(written()
                    + ": that seems to be an interface, and a heap does not say which classes implement one. Name a class"
                    + likely.map(", such as "::concat).orElse("") + ".");
        }
    }

    /** A field that has been fixed is no holder any more, and must still have a figure. */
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
            return classNamed(method.replaceFirst("\\.[^.]*$", ""), heap).isPresent() ? 0 : Double.NaN;
        }
        // A field of many like objects is no holder, and a holder has more than its field dominates.
        LongStream dominated = JavaHeap.of(heap.snapshot()).flatMap(java -> targetsOf(name, java)).stream()
                .mapToLong(targets -> retainedBy(heap, targets::get));
        return LongStream.concat(held.stream(), dominated)
                .asDoubleStream()
                .max()
                .orElse(Double.NaN);
    }

    /** Of {@code Class.field}, or of a longer chain of fields. Empty if there is no such field. */
    private static Optional<BitSet> targetsOf(String chain, JavaHeap heap) {
        int dot = chain.lastIndexOf('.');
        if (dot < 0) {
            return Optional.empty();
        }
        String start = chain.substring(0, dot);
        String field = chain.substring(dot + 1);
        List<String> owners = heap.classes().stream()
                .map(JavaClass::name)
                .filter(new ClassName(start)::matches)
                .distinct()
                .toList();
        List<IntStream> targets = new ArrayList<>();
        owners.forEach(owner -> addTargets(heap, owner, field, targets));
        if (owners.isEmpty()) {
            targetsOf(start, heap)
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
