package org.heapspy.analysis.findings;

/** The rules, in the order of their findings: fatal errors first, and then causes before their symptoms. */
public enum RuleName {
    HEAP_CORRUPTION,
    CRASH,
    OUT_OF_MEMORY,
    CLASS_LOADER_LEAK,
    FINALIZER_BACKLOG,
    LEAK,
    NATIVE_MEMORY,
    MEMORY_LIMIT,
    GC_LOCKER,
    HEAP_TOO_SMALL,
    PREMATURE_PROMOTION,
    HUMONGOUS,
    EXPLICIT_GC,
    METASPACE,
    CPU_STARVED,
    FRAGMENTATION,
    EVACUATION_FAILURE,
    CONCURRENT_FAILURE,
    ALLOCATION_STALL,
    SLOW_SAFEPOINT,
    LONG_PAUSE,
    HOLDER,
    WASTE
}
