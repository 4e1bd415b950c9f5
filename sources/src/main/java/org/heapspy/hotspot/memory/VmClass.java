package org.heapspy.hotspot.memory;

import java.util.List;
import java.util.Optional;

/**
 * A class as the JVM lays it out.
 *
 * @param index its place among those that have been read
 * @param headerBytes the size of an instance, or the place of an array's first element
 * @param element of an array, as in a descriptor
 * @param fields those of an instance, the superclasses' first
 * @param references those of them that hold one
 * @param weakAt the offset of the referent of a weak, soft or phantom reference, or -1
 */
record VmClass(
        int index,
        String name,
        Shape shape,
        int headerBytes,
        int elementShift,
        char element,
        List<Field> fields,
        List<Field> references,
        List<Field> statics,
        int weakAt) {

    enum Shape {
        INSTANCE,
        /** A {@code java.lang.Class}, which ends in the static fields of the class that it stands for. */
        MIRROR,
        /** The frames of a virtual thread that is not running. */
        STACK_CHUNK,
        ARRAY
    }

    /** {@code type} is the first letter of its descriptor. */
    record Field(String name, char type, int offset, boolean isStatic) {}

    static boolean isReference(char type) {
        return type == 'L' || type == '[';
    }

    /** That of the highest class, if a subclass has one of the same name. */
    Optional<Field> field(String fieldName, char type) {
        return fields.stream()
                .filter(field -> field.name().equals(fieldName) && field.type() == type)
                .findFirst();
    }
}
