package org.heapspy.javaheap;

import java.util.List;
import org.heapspy.model.HeapClass;
import org.heapspy.model.Readings;

/**
 * A class as its source lays it out.
 *
 * @param superclass its position among the classes, or -1. The hierarchy has no cycles
 * @param mirror the address of its {@code java.lang.Class}, or 0
 * @param fields those that it declares, each with its offset from {@link RawHeap#contents}
 * @param inheritedShift how much later an inherited field lies than in an instance of the superclass
 * @param statics each with its position in the source
 * @param links the references that the JVM keeps for it outside fields, except its superclass and loader
 */
public record RawClass(
        HeapClass identity,
        int superclass,
        long mirror,
        List<Field> fields,
        int inheritedShift,
        List<Field> statics,
        List<Link> links) {
    public record Field(String name, BasicType type, long at) {}

    public record Link(Kind kind, long address) {
        public enum Kind {
            CONSTANTS,
            INIT_LOCK,
            SIGNERS,
            PROTECTION_DOMAIN
        }
    }

    /** A class of which only the name is known. */
    public static RawClass named(String name) {
        return new RawClass(new HeapClass(name, Readings.UNKNOWN), -1, 0, List.of(), 0, List.of(), List.of());
    }

    public String name() {
        return identity.name();
    }
}
