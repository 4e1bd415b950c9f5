package org.heapspy.openj9.trace;

import org.heapspy.compose.TimeOfDay;

/** Turns a trace's ticks into times. */
record TraceClock(TraceHeader header, long ticksAMilli) {
    private static final int SECONDS_AND_NANOS = 3;
    private static final int IBM_Z = 6;
    private static final long NANOS_A_MILLI = 1_000_000;

    boolean hasClockTime() {
        return header.clockKind > 1;
    }

    String text(long ticks) {
        return hasClockTime() ? TimeOfDay.of(header.startMillis * NANOS_A_MILLI + nanosSinceStart(ticks)) : "";
    }

    long micros(long ticks) {
        return hasClockTime() ? Math.max(0, nanosSinceStart(ticks) / 1000) : 0;
    }

    private long nanosSinceStart(long ticks) {
        long since = ticks - header.startTicks;
        return switch (header.clockKind) {
            case SECONDS_AND_NANOS ->
                ((ticks >>> 32) - (header.startTicks >>> 32)) * 1000 * NANOS_A_MILLI
                        + (int) ticks
                        - (int) header.startTicks;
            case IBM_Z -> (since >> 12) * 1000;
            default ->
                Math.floorDiv(since, ticksAMilli) * NANOS_A_MILLI
                        + Math.floorMod(since, ticksAMilli) * NANOS_A_MILLI / ticksAMilli;
        };
    }
}
