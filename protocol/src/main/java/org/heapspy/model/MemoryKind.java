package org.heapspy.model;

/** What a process uses memory for. The order is the recording format's. */
public enum MemoryKind {
    JAVA_HEAP,
    METASPACE,
    CODE,
    /** The collector's own tables. */
    GC,
    STACKS,
    DIRECT_BUFFERS,
    /** In use, by the JVM itself or by native libraries. */
    MALLOC,
    /** Freed, but not returned to the operating system. */
    MALLOC_FREE,
    FILES,
    OTHER
}
