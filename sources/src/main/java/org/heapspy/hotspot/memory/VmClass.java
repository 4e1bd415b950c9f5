package org.heapspy.hotspot.memory;

import org.heapspy.javaheap.RawClass;

/**
 * A class as the JVM lays it out.
 *
 * @param index its position among the classes read so far
 * @param headerBytes the size of an instance, or the offset of an array's first element
 */
record VmClass(int index, RawClass raw, Shape shape, int headerBytes, int elementShift) {
    enum Shape {
        INSTANCE,
        /** A {@code java.lang.Class}, which ends in the static fields of the class that it stands for. */
        MIRROR,
        /** The frames of a virtual thread that is not running. */
        STACK_CHUNK,
        ARRAY
    }

    String name() {
        return raw.name();
    }

    /** The offset of a field that the class itself declares. */
    long offsetOf(String field) {
        return raw.fields().stream()
                .filter(each -> each.name().equals(field))
                .findFirst()
                .orElseThrow(() -> new UnknownJvmException(name() + "." + field))
                .at();
    }
}
