package org.heapspy.openj9.trace;

import java.util.Arrays;
import org.heapspy.model.Readings;
import org.heapspy.openj9.GcEvent;
import org.heapspy.openj9.Occupancy;
import org.heapspy.openj9.Occupancy.Amount;
import org.jspecify.annotations.Nullable;

/**
 * A decoded GC tracepoint. Their numbers and arguments never change, so decoding needs no templates.
 *
 * @param event null at the start or end of a cycle, which gives only figures
 * @param parts the usage of each space, or null if not given
 * @param whole the usage of the whole heap, or null if not given
 * @param free the free bytes, or {@link Readings#UNKNOWN}
 */
record GcPoint(
        long micros,
        @Nullable GcEvent event,
        boolean ends,
        @Nullable Occupancy parts,
        @Nullable Amount whole,
        long free) {
    private static final int OLD_SCAVENGE_END = 65;

    /** The number of arguments to read for each form of tracepoint. */
    private static final int SPACES = 6;

    private static final int WHOLE = 2;
    private static final int FREE = 1;

    private record Form(@Nullable GcEvent event, boolean ends, int skipped, int values) {}

    /** Null if the tracepoint is not one of those decoded here, or lacks its arguments. */
    static @Nullable GcPoint of(Tracepoint point, int pointerBytes, long micros) {
        Form form = point.component().equals("j9mm") ? formOf(point.number()) : null;
        int width = point.number() == OLD_SCAVENGE_END ? Integer.BYTES : pointerBytes;
        if (form == null || point.arguments().limit() < (form.skipped + form.values) * width) {
            return null;
        }

        long[] values = new long[form.values];
        Arrays.setAll(values, at -> point.argument(form.skipped + at, width));
        Occupancy parts = form.values == SPACES
                ? new Occupancy(
                        new Amount(values[0], values[1]),
                        new Amount(values[2], values[3]),
                        new Amount(values[4], values[5]))
                : null;
        Amount whole = form.values == WHOLE ? new Amount(values[0], values[1]) : null;
        return new GcPoint(
                micros,
                form.event,
                form.ends,
                parts,
                parts == null ? whole : parts.whole(),
                form.values == FREE ? values[0] : Readings.UNKNOWN);
    }

    private static @Nullable Form formOf(int number) {
        return switch (number) {
            case 133, 134 -> new Form(GcEvent.ALLOCATION_FAILURE, number == 134, 0, SPACES);
            case 131, 51 -> new Form(GcEvent.SYSTEM_GC, number == 51, 0, SPACES);
            case 132, 75 -> new Form(GcEvent.CONCURRENT, number == 75, 0, SPACES);
            case 560, OLD_SCAVENGE_END -> new Form(GcEvent.SCAVENGE, true, 9, SPACES);
            case 474, 52, 383 -> new Form(GcEvent.GLOBAL, false, 0, 0);
            case 475 -> new Form(GcEvent.GLOBAL, true, 2, WHOLE);
            case 53 -> new Form(GcEvent.GLOBAL, true, 6, SPACES);
            case 91 -> new Form(GcEvent.GLOBAL, true, 7, SPACES);
            case 384 -> new Form(GcEvent.GLOBAL, true, 2, SPACES);
            case 345 -> new Form(GcEvent.PARTIAL, false, 0, 0);
            case 346 -> new Form(GcEvent.PARTIAL, true, 2, WHOLE);
            case 347 -> new Form(GcEvent.MARK_INCREMENT, false, 0, 0);
            case 348 -> new Form(GcEvent.MARK_INCREMENT, true, 2, WHOLE);
            case 470 -> new Form(null, true, 0, SPACES);
            case 467 -> new Form(null, false, 1, FREE);
            default -> null;
        };
    }
}
