package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.heapspy.javaheap.JavaClass;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ObjectGraph;

/** Finds the JDK's classes in one heap. A class that the JVM has not loaded has no instances and no fields. */
final class JdkClasses {
    final JavaHeap heap;
    private final Map<String, List<JavaClass>> withSubclasses = new HashMap<>();
    private final Map<NodeClass, Nodes> nodes = new EnumMap<>(NodeClass.class);

    private final BitSet internal = new BitSet();

    JdkClasses(JavaHeap heap) {
        this.heap = heap;
        for (JavaClass type : heap.classes()) {
            type.lineage()
                    .map(JavaClass::name)
                    .filter(name -> name.startsWith("java.util.") || name.startsWith("java.lang.ThreadLocal$"))
                    .forEach(name -> withSubclasses
                            .computeIfAbsent(name, unseen -> new ArrayList<>())
                            .add(type));
        }

        for (NodeClass type : NodeClass.values()) {

            for (JavaClass each : withSubclasses(type.className)) {

                internal.set(each.index());
                withSubclasses(each.name() + "[]").forEach(array -> internal.set(array.index()));
            }
        }
    }

    Nodes nodes(NodeClass type) {
        return nodes.computeIfAbsent(type, unseen -> new Nodes(this, type));
    }

    boolean isInternal(JavaClass type) {
        return internal.get(type.index());
    }

    /** Includes the instances of subclasses. */
    IntPredicate instancesOf(String className) {
        var classes = new BitSet();
        withSubclasses(className).forEach(type -> classes.set(type.index()));
        ObjectGraph graph = heap.graph();
        return object -> object != NONE && classes.get(graph.classOf(object));
    }

    boolean isLoaded(String className) {
        return named(className).isPresent();
    }

    Fields fieldsOf(String className) {
        return new Fields(this, named(className).map(JavaClass::fields).orElse(List.of()));
    }

    /** The object in a static field, or {@link ObjectGraph#NONE}. */
    int constant(String className, String name) {
        return named(className)
                .map(type ->
                        new Fields(this, heap.statics(type)).reference(name).target(type.object()))
                .orElse(NONE);
    }

    private Optional<JavaClass> named(String className) {
        return withSubclasses(className).stream()
                .filter(type -> type.name().equals(className))
                .findFirst();
    }

    private List<JavaClass> withSubclasses(String className) {
        return withSubclasses.getOrDefault(className, List.of());
    }
}
