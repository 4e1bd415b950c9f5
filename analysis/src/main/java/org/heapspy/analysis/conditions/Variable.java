package org.heapspy.analysis.conditions;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.jspecify.annotations.Nullable;

/** A name that stands for one figure of a safepoint. Times are in milliseconds. */
enum Variable {
    GC_ID("gc.id"),
    GC_PAUSE("gc.pause"),
    GC_SCOPE("gc.scope"),
    GC_CAUSE("gc.cause"),
    GC_FAILED("gc.failed"),
    GC_USED_BEFORE("gc.usedBefore"),
    GC_USED_AFTER("gc.usedAfter"),
    GC_PROMOTED("gc.promoted"),
    HEAP_USED("heap.used"),
    HEAP_CAPACITY("heap.capacity"),
    TIME("time"),
    SAFEPOINT("safepoint"),
    EVENT("event");

    final String written;

    Variable(String written) {
        this.written = written;
    }

    /** The words that it is compared with, in the order of their numbers. Empty if it is a number. */
    List<String> words(Run run) {
        return switch (this) {
            case GC_SCOPE -> namesOf(GcCollection.Scope.values());
            case GC_CAUSE -> namesOf(GcCollection.Cause.values());
            case EVENT -> run.events();
            default -> List.of();
        };
    }

    Quantity quantity() {
        return switch (this) {
            case GC_PAUSE, TIME -> Quantity.TIME;
            case GC_USED_BEFORE, GC_USED_AFTER, GC_PROMOTED, HEAP_USED, HEAP_CAPACITY -> Quantity.BYTES;
            default -> Quantity.ANY;
        };
    }

    /** NaN where it is not known. A collection's figures belong to the safepoint at which it ends. */
    double at(@Nullable Frame frame, @Nullable GcCollection ended) {
        double ofFrame = frame == null ? Double.NaN : ofFrame(frame);
        return Double.isNaN(ofFrame) && ended != null ? ofCollection(ended) : ofFrame;
    }

    private double ofFrame(Frame frame) {
        return switch (this) {
            case GC_ID -> known(frame.readings().gcId());

            case HEAP_USED -> known(HeapUse.of(frame).used());
            case HEAP_CAPACITY -> known(HeapUse.of(frame).capacity());
            case TIME -> frame.safepoint().timeMicros() / 1000.0;
            case SAFEPOINT -> (double) frame.safepoint().index();
            case EVENT -> frame.safepoint().event();
            default -> Double.NaN;
        };
    }

    private double ofCollection(GcCollection ended) {
        return switch (this) {
            case GC_ID -> known(ended.gcId());
            case GC_PAUSE ->
                known(ended.pauses().stream()
                                .mapToLong(GcCollection.Pause::micros)
                                .max()
                                .orElse(Readings.UNKNOWN))
                        / 1000;
            case GC_SCOPE -> ended.scope().ordinal();
            case GC_CAUSE ->
                ended.cause() == GcCollection.Cause.UNKNOWN
                        ? Double.NaN
                        : ended.cause().ordinal();
            case GC_FAILED -> ended.failures().isEmpty() ? 0 : 1;
            case GC_USED_BEFORE -> known(ended.heap().before());
            case GC_USED_AFTER, HEAP_USED -> known(ended.heap().after());
            case HEAP_CAPACITY -> known(ended.heap().capacity());
            case GC_PROMOTED -> known(ended.promotedBytes());
            case TIME -> ended.endMicros() / 1000.0;
            case SAFEPOINT -> (double) ended.lastSafepoint();
            case EVENT -> Double.NaN;
        };
    }

    private static double known(long value) {
        return value == Readings.UNKNOWN ? Double.NaN : (double) value;
    }

    private static List<String> namesOf(Enum<?>[] values) {
        return Stream.of(values)
                .map(value -> value.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
    }
}
