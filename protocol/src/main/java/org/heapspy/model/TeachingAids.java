package org.heapspy.model;

import java.util.List;

/**
 * What a simulation adds to its collector's state so that a picture can explain a step.
 *
 * @param hidesGarbage whether showing which objects are dead would give away a prediction or the result of a trace
 * @param isSource whether the code is a student's source and not pseudocode
 * @param addressOrigin the address that the captions call 0
 * @param parts the regions or blocks of the heap
 * @param writes the pointers that the step has written
 */
public record TeachingAids(
        Trace trace,
        boolean hidesGarbage,
        boolean isSource,
        long addressOrigin,
        List<Part> parts,
        List<FreeList> freeLists,
        List<Write> writes) {
    public static final TeachingAids NONE =
            new TeachingAids(Trace.NONE, false, false, Readings.UNKNOWN, List.of(), List.of(), List.of());

    /** Which objects count as white while they have no mark. The order is the recording format's. */
    public enum Trace {
        NONE,
        YOUNG,
        ALL
    }

    public record Part(String name, long start, long bytes) {}

    /** The addresses of its holes, in the order of their links. */
    public record FreeList(String name, List<Long> holes) {}

    /** A written pointer. For a field, {@code owner} is its object's address. For a root, it is {@link #ROOT}. */
    public record Write(long owner, int position) {
        public static final long ROOT = 0;
    }
}
