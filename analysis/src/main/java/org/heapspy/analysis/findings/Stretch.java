package org.heapspy.analysis.findings;

import org.heapspy.model.GcCollection;
import org.heapspy.model.Stall;

/** A part of a run, both ends included, with the safepoint that shows it best. */
public record Stretch(long fromSafepoint, long toSafepoint, long fromMicros, long toMicros, long safepoint) {
    static Stretch of(GcCollection collection) {
        return new Stretch(
                collection.firstSafepoint(),
                collection.lastSafepoint(),
                collection.startMicros(),
                collection.endMicros(),
                collection.firstSafepoint());
    }

    static Stretch of(Stall stall, long safepoint) {
        return new Stretch(safepoint, safepoint, stall.startMicros(), stall.endMicros(), safepoint);
    }

    static Stretch at(long safepoint, long micros) {
        return new Stretch(safepoint, safepoint, micros, micros, safepoint);
    }

    static Stretch between(Trend.Point first, Trend.Point last) {
        return new Stretch(first.safepoint(), last.safepoint(), first.micros(), last.micros(), last.safepoint());
    }

    public long micros() {
        return toMicros - fromMicros;
    }

    Stretch including(Stretch other) {
        return new Stretch(
                Math.min(fromSafepoint, other.fromSafepoint),
                Math.max(toSafepoint, other.toSafepoint),
                Math.min(fromMicros, other.fromMicros),
                Math.max(toMicros, other.toMicros),
                safepoint);
    }

    Stretch shownAt(long best) {
        return new Stretch(fromSafepoint, toSafepoint, fromMicros, toMicros, best);
    }

    Stretch withLead(long micros) {
        return new Stretch(fromSafepoint, toSafepoint, fromMicros - micros, toMicros, safepoint);
    }

    boolean overlaps(Stretch other) {
        return fromMicros <= other.toMicros && other.fromMicros <= toMicros;
    }
}
