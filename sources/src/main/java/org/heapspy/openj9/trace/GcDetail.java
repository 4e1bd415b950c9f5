package org.heapspy.openj9.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.heapspy.model.GcCollection;
import org.jspecify.annotations.Nullable;

/** What a tracepoint says about a collection besides the heap's use. */
sealed interface GcDetail {
    long GLOBAL_CYCLE = 1;
    long MARK_PHASE = 4;

    record ThreadsStopped(long micros, long responseMicros) implements GcDetail {}

    record KickOff(long micros) implements GcDetail {}

    record Failed(GcCollection.Failure failure) implements GcDetail {}

    enum Flag implements GcDetail {
        HALTED,
        /** Follows {@link #HALTED} if the concurrent mark had no work left. */
        MARK_COMPLETE,
        ABORTED,

        SYSTEM_GC,
        /** The start of an incremental cycle. */
        CYCLE_START,
        CYCLE_END
    }

    /** Null if the tracepoint gives no such detail, or lacks its arguments. {@code width} is the bytes in a pointer. */
    static @Nullable GcDetail of(Tracepoint point, int width, boolean metronome, long micros) {
        if (!point.component().equals("j9mm")) {
            return null;
        }
        var promotion = new Failed(GcCollection.Failure.PROMOTION);

        long incrementalCycle = metronome ? GLOBAL_CYCLE : MARK_PHASE;
        return switch (point.number()) {
            case 135 ->
                point.arguments().limit() < 2 * Integer.BYTES
                        ? null
                        : new ThreadsStopped(
                                micros, point.argument(0, Integer.BYTES) * 1000 + point.argument(1, Integer.BYTES));
            case 69 -> new KickOff(micros);
            case 70 -> Flag.ABORTED;
            case 71 -> Flag.HALTED;
            case 188 ->
                text(point).contains("complete") && !text(point).contains("incomplete") ? Flag.MARK_COMPLETE : null;
            case 63 -> text(point).startsWith("true") ? promotion : null;
            case 153, 154, 157 -> promotion;
            case 560 -> point.argument(5, width) > 0 ? promotion : null;
            case 65 -> point.argument(5, Integer.BYTES) > 0 ? promotion : null;
            case 358 -> new Failed(GcCollection.Failure.EVACUATION);

            case 131 -> metronome ? Flag.SYSTEM_GC : null;
            case 467 -> point.argument(0, width) == incrementalCycle ? Flag.CYCLE_START : null;
            case 468 -> point.argument(0, width) == incrementalCycle ? Flag.CYCLE_END : null;
            default -> null;
        };
    }

    private static String text(Tracepoint point) {
        return UTF_8.decode(point.reader()).toString();
    }
}
