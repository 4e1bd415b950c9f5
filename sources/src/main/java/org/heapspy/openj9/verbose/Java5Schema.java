package org.heapspy.openj9.verbose;

import static java.util.Objects.requireNonNullElse;

import org.heapspy.model.Readings;
import org.heapspy.openj9.GcEvent;
import org.jspecify.annotations.Nullable;

/** The log of J9 5.0 and 6.0, in which one element holds the heap before, the collections, and the heap after. */
final class Java5Schema {
    private final Moments moments;
    private final Stamps stamps;
    private Gauges gauges = new Gauges();
    private @Nullable Gauges before;
    private Tags.@Nullable Tag opening;
    private GcEvent kind = GcEvent.GLOBAL;
    private long pauseMicros;
    private boolean recognised;

    Java5Schema(Moments moments, Stamps stamps) {
        this.moments = moments;
        this.stamps = stamps;
    }

    boolean isRecognised() {
        return recognised;
    }

    boolean isWithinCollection() {
        return opening != null;
    }

    void take(Tags.Tag tag) {
        switch (tag.name()) {
            case "af", "sys", "con" -> {
                opening = tag.text("intervalms").isEmpty() ? null : tag;
                recognised |= opening != null;
                gauges = new Gauges();
                before = null;
                pauseMicros = Readings.UNKNOWN;
            }
            case "nursery", "tenured", "loa" ->
                gauges.put(tag.name().replace("tenured", "tenure"), tag.number("freebytes"), tag.number("totalbytes"));
            case "gc" -> {
                kind = tag.text("type").startsWith("scavenge") ? GcEvent.SCAVENGE : GcEvent.GLOBAL;
                before = requireNonNullElse(before, gauges);
                gauges = new Gauges();
            }
            case "time" -> pauseMicros = tag.microsOfMillis("totalms");
            case "/af", "/sys", "/con" -> end();
            default -> {}
        }
    }

    private void end() {
        if (opening != null && before != null) {
            GcEvent cause = opening.name().equals("af")
                    ? GcEvent.ALLOCATION_FAILURE
                    : opening.name().equals("sys") ? GcEvent.SYSTEM_GC : GcEvent.CONCURRENT;
            long micros = stamps.micros(opening.text("timestamp"));
            moments.add(kind, micros, Readings.of(Readings.UNKNOWN, Readings.Phase.BEFORE, "", cause.title()), before);
            moments.add(
                    kind,
                    micros + Math.max(0, pauseMicros),
                    Readings.of(Readings.UNKNOWN, Readings.Phase.AFTER, "", cause.title()),
                    gauges);
            moments.release(pauseMicros);
        }
        opening = null;
    }
}
