package org.heapspy.analysis.tables;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaField;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ObjectGraph;
import org.heapspy.table.Column;
import org.heapspy.table.Table;
import org.heapspy.table.TableRows;
import org.heapspy.table.Type;
import org.jspecify.annotations.Nullable;

/** The table of one class's instances, with a column for each field. A row is an object. */
public final class InstanceColumns {
    /** A longer string is cut, and ends in an ellipsis. */
    private static final int LONGEST_TEXT = 1 << 24;

    private InstanceColumns() {}

    /**
     * One table for each distinct set of fields among the classes of this name. Read the rows within {@link
     * JavaHeap#whileUnchanged}.
     */
    public static List<TableRows<Integer>> of(HeapAnalysis analysis, JavaHeap heap, String className) {
        return heap
                .classesNamed(className)
                .collect(Collectors.groupingBy(JavaClass::fields, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(alike -> of(analysis, heap, alike))
                .toList();
    }

    /** A string as its text, a box as its number, and any other object as its address. */
    static @Nullable String textOf(JavaHeap heap, int object) {
        if (object == ObjectGraph.NONE) {
            return null;
        }
        Optional<String> value = heap.classOf(object).name().equals("java.lang.String")
                ? heap.text(object, LONGEST_TEXT)
                : Optional.empty();
        return value.or(() -> heap.box(object).map(String::valueOf))
                .orElseGet(() -> Type.ADDRESS.text(heap.graph().address(object)));
    }

    private static TableRows<Integer> of(HeapAnalysis analysis, JavaHeap heap, List<JavaClass> alike) {
        int[] instances = heap.graph()
                .instancesOf(type -> alike.contains(heap.classes().get(type)))
                .toArray();
        JavaClass type = alike.get(0);
        List<Column<Integer, ?>> columns = new ArrayList<>(List.of(
                ObjectColumns.ADDRESS.reading(object -> heap.graph().address(object)),
                ObjectColumns.RETAINED.reading(object -> analysis.dominators().retainedBytes(object))));
        // A subclass's field comes first, and so keeps its name where it hides another.
        type.fields().stream()
                .sorted(Comparator.comparing(field -> !field.owner().equals(type.name())))
                .forEach(field -> columns.add(columnOf(heap, field, instances).withUserValues()));
        if (type.elements() != null) {
            columns.add(Column.number("length", "Length", Type.COUNT, heap::length));
        } else if (type.name().equals("java.lang.String")) {
            columns.add(Column.<Integer>text("text", "Text", object -> textOf(heap, object))
                    .withUserValues());
        }
        return new TableRows<>(
                new Table<>(columns), () -> IntStream.of(instances).boxed());
    }

    private static Column<Integer, ?> columnOf(JavaHeap heap, JavaField field, int[] instances) {
        if (field.type() != BasicType.OBJECT) {
            return typed(field.name(), field.type(), object -> field.type().boxed(heap.primitive(object, field, 0)));
        }
        IntUnaryOperator target = object -> heap.graph().target(object, field.reference());
        // A dump does not have the declared type, so the contents decide.
        List<JavaClass> targets = IntStream.of(instances)
                .map(target)
                .filter(object -> object != ObjectGraph.NONE)
                .mapToObj(heap::classOf)
                .distinct()
                .limit(2)
                .toList();
        if (targets.size() == 1 && JavaHeap.isBox(targets.get(0))) {
            return typed(
                    field.name(),
                    targets.get(0).field("value").orElseThrow().type(),
                    object -> heap.box(target.applyAsInt(object)).orElse(null));
        }
        return Column.text(field.name(), field.name(), object -> textOf(heap, target.applyAsInt(object)));
    }

    private static Column<Integer, ?> typed(String name, BasicType type, Column.Accessor<Integer, Object> box) {
        return switch (type) {
            case BOOLEAN ->
                Column.of(name, name, Type.FLAG, (Object value) -> (Boolean) value)
                        .from(box);
            case CHAR, OBJECT -> Column.text(name, name, Object::toString).from(box);
            // Convert through text, since widening 0.1f gives 0.10000000149.
            case FLOAT ->
                Column.of(name, name, Type.REAL, (Object value) -> Double.valueOf(value.toString()))
                        .from(box);
            case DOUBLE ->
                Column.of(name, name, Type.REAL, (Object value) -> (Double) value)
                        .from(box);
            case BYTE, SHORT, INT, LONG ->
                Column.of(name, name, Type.ID, (Object value) -> ((Number) value).longValue())
                        .from(box);
        };
    }
}
