package org.heapspy.model;

import java.util.List;

/**
 * The working state of a simulated collector at a safepoint.
 *
 * @param codeLine the position of the current line in {@code code}, or -1
 * @param scriptLine the number of the scenario's line that is being run, or 0
 */
public record CollectorState(
        List<Area> areas,
        List<Pointer> pointers,
        List<Range> ranges,
        List<Worklist> worklists,
        List<String> code,
        int codeLine,
        int scriptLine,
        Prompt prompt,
        TeachingAids aids) {
    /** {@code expectedBytes} is how much of the area the program is likely to fill. */
    public record Area(String name, long start, long bytes, long expectedBytes) {}

    /** A pointer that the collector keeps, such as Cheney's scan pointer. */
    public record Pointer(String name, long address) {}

    public record Range(Kind kind, long start, long bytes) {
        /** The order is the recording format's. */
        public enum Kind {
            HOLE,
            DIRTY_CARD,
            MARKED_LINE,
            EDEN_REGION,
            SURVIVOR_REGION,
            OLD_REGION,
            HUMONGOUS_REGION,
            COLLECTION_SET
        }
    }

    /**
     * A list such as the mark stack. {@code items} holds the first few of its {@code size} entries, in processing
     * order.
     */
    public record Worklist(String name, List<String> items, int size) {}

    /** What a lesson asks of the students at this point. The order is the recording format's. */
    public enum Prompt {
        NONE,
        /** To pick the objects that will survive. */
        PREDICT,
        ANSWER
    }
}
