package org.heapspy.hotspot;

import org.heapspy.model.MemoryKind;

/** Sorts the categories of HotSpot's Native Memory Tracking into kinds. */
public final class NmtCategories {
    private NmtCategories() {}

    /** Since JDK 11, "Other" is what {@code Unsafe} has allocated, which is mostly for direct buffers. */
    public static MemoryKind kindOf(String category) {
        return switch (category) {
            case "Java Heap" -> MemoryKind.JAVA_HEAP;
            case "Class", "Metaspace" -> MemoryKind.METASPACE;
            case "Code" -> MemoryKind.CODE;
            case "GC", "GCCardSet" -> MemoryKind.GC;
            case "Thread", "Thread Stack" -> MemoryKind.STACKS;
            case "Other" -> MemoryKind.DIRECT_BUFFERS;
            case "Shared class space" -> MemoryKind.FILES;
            case "Unknown" -> MemoryKind.OTHER;
            default -> MemoryKind.MALLOC;
        };
    }
}
