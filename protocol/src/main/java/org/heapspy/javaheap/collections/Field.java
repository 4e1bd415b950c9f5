package org.heapspy.javaheap.collections;

import static org.heapspy.model.ObjectList.NONE;

import org.heapspy.javaheap.BasicType;
import org.heapspy.javaheap.JavaField;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Readings;
import org.jspecify.annotations.Nullable;

/** Reads one field. Its caller has checked the object's class. A field that the class lacks reads as null or unknown. */
record Field(JavaHeap heap, @Nullable JavaField field) {
    ObjectGraph graph() {
        return heap.graph();
    }

    /** The field's reference number in the graph, or {@link ObjectGraph#NONE}. */
    int reference() {
        return field == null ? NONE : field.reference();
    }

    int target(int object) {
        return reference() == NONE ? NONE : graph().target(object, reference());
    }

    long number(int object) {
        return field == null ? Readings.UNKNOWN : heap.primitive(object, field, Readings.UNKNOWN);
    }

    boolean isTrue(int object) {
        return number(object) > 0;
    }

    Slots slots(int object) {
        int array = target(object);
        return array != NONE && heap.classOf(array).elements() == BasicType.OBJECT
                ? new Slots(graph(), array, heap.length(array))
                : new Slots(graph(), NONE, 0);
    }
}
