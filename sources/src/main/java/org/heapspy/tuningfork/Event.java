package org.heapspy.tuningfork;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Limits;
import org.jspecify.annotations.Nullable;

/** One event. {@code offset} gives its position in file order. */
record Event(int offset, int feedlet, long tick, EventType type, List<Object> values) {
    static final int PAGE_BYTES = 4096;

    /** Addresses have 32 bits, even on a 64-bit VM. */
    private static final int PAGES = 1 << 20;

    private static final List<String> REASONS =
            List.of("Unknown reason", "Concurrent phase", "System.gc()", "Out of space", "Internal retry");

    /** A run of pages that a space takes or gives back. */
    record Pages(int space, int first, int end, boolean acquired) {}

    /** Null unless it is a page action in a space that we can show. */
    @Nullable
    Pages pages() {
        if (type.meaning != EventType.Meaning.PAGES || unsigned(0) >= Limits.SPACES) {
            return null;
        }
        long first = unsigned(1) / PAGE_BYTES;
        return new Pages((int) unsigned(0), (int) first, (int) Math.min(PAGES, first + unsigned(2)), unsigned(3) == 0);
    }

    long limitBytes() {
        return unsigned(0);
    }

    GcCollection.Cause cause() {
        return switch ((int) unsigned(0)) {
            case 0 -> GcCollection.Cause.UNKNOWN;
            case 1 -> GcCollection.Cause.HEURISTIC;
            case 2 -> GcCollection.Cause.EXPLICIT;
            case 3, 4 -> GcCollection.Cause.ALLOCATION;
            default -> GcCollection.Cause.OTHER;
        };
    }

    String reason() {
        return unsigned(0) < REASONS.size() ? REASONS.get((int) unsigned(0)) : "Reason " + unsigned(0);
    }

    String text(Definitions definitions) {
        return switch (type.meaning) {
            case GC_START -> "Asks for a collection: " + reason();
            case GC_STOP -> "Runs again after the collection";
            case HEAP_LIMIT -> "The heap limit is " + limitBytes() + " bytes";
            case PAGES ->
                definitions.spaceName((int) unsigned(0))
                        + (unsigned(3) == 0 ? " acquires " : " releases ")
                        + unsigned(2)
                        + (unsigned(2) == 1 ? " page at 0x" : " pages at 0x")
                        + Long.toHexString(unsigned(1));
            case OTHER ->
                IntStream.range(0, values.size())
                        .mapToObj(at -> type.attributes.get(at) + "=" + values.get(at))
                        .collect(Collectors.joining(", "));
        };
    }

    private long unsigned(int attribute) {
        return Integer.toUnsignedLong((Integer) values.get(attribute));
    }
}
