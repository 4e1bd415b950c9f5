package org.heapspy.openj9.verbose;

import static java.util.Objects.requireNonNullElse;

import java.util.Set;
import org.heapspy.model.Readings;
import org.heapspy.openj9.GcEvent;
import org.jspecify.annotations.Nullable;

/** The log of J9 5.0 and 6.0, in which one element holds the heap before, the collections, and the heap after. */
final class Java5Schema {
    static final Set<String> PAUSES = Set.of("af", "sys", "con");

    private final PendingFrames pending;
    private final Timestamps stamps;
    private MemoryReport gauges = new MemoryReport();
    private @Nullable MemoryReport before;
    private Tags.@Nullable Tag opening;
    private GcEvent kind = GcEvent.GLOBAL;
    private long pauseMicros;
    private int innerCons;
    private boolean recognised;

    Java5Schema(PendingFrames pending, Timestamps stamps) {
        this.pending = pending;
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
            case "af", "sys", "con" -> begin(tag);
            case "nursery", "tenured", "loa" ->
                gauges.put(tag.name().replace("tenured", "tenure"), tag.number("freebytes"), tag.number("totalbytes"));
            case "gc" -> {
                kind = tag.text("type").startsWith("scavenge") ? GcEvent.SCAVENGE : GcEvent.GLOBAL;
                before = requireNonNullElse(before, gauges);
                gauges = new MemoryReport();
            }
            case "time" -> pauseMicros = innerCons > 0 ? pauseMicros : tag.microsOfMillis("totalms");
            case "/af", "/sys" -> end();
            case "/con" -> endCon();
            default -> {}
        }
    }

    private void begin(Tags.Tag tag) {
        // An allocation failure may finish a concurrent collection, and the application has still stopped only once.
        if (opening != null && tag.name().equals("con") && !opening.name().equals("con")) {
            innerCons += tag.isSelfClosing() ? 0 : 1;
        } else if (!tag.isSelfClosing()) {
            opening = tag.text("intervalms").isEmpty() ? null : tag;
            recognised |= opening != null;
            gauges = new MemoryReport();
            before = null;
            pauseMicros = Readings.UNKNOWN;
            innerCons = 0;
        }
    }

    private void endCon() {
        if (innerCons > 0) {
            innerCons--;
        } else {
            end();
        }
    }

    private void end() {
        if (opening != null && before != null) {
            GcEvent cause = switch (opening.name()) {
                case "af" -> GcEvent.ALLOCATION_FAILURE;
                case "sys" -> GcEvent.SYSTEM_GC;
                default -> GcEvent.CONCURRENT;
            };
            long micros = stamps.micros(opening.text("timestamp"));
            pending.add(kind, micros, Readings.of(Readings.UNKNOWN, Readings.Phase.BEFORE, "", cause.title()), before);
            pending.add(
                    kind,
                    micros + Math.max(0, pauseMicros),
                    Readings.of(Readings.UNKNOWN, Readings.Phase.AFTER, "", cause.title()),
                    gauges);
            pending.release(pauseMicros);
        }
        opening = null;
        innerCons = 0;
    }
}
