package org.heapspy.openj9.verbose;

import static java.util.Objects.requireNonNullElse;

import java.util.Set;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;
import org.heapspy.openj9.GcCause;
import org.heapspy.openj9.GcEvent;
import org.jspecify.annotations.Nullable;

/** The log of J9 5.0 and 6.0, in which one element holds the heap before, the collections, and the heap after. */
final class Java5Schema {
    static final Set<String> PAUSES = Set.of("af", "sys", "con");

    private final PendingFrames pending;
    private final Timestamps stamps;
    private MemoryReport memory = new MemoryReport();
    private @Nullable MemoryReport before;
    private Tags.@Nullable Tag opening;
    private GcEvent kind = GcEvent.GLOBAL;
    private CollectionBuilder collection = newCollection();
    private long pauseMicros;
    private long responseMicros;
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
            case "nursery", "tenured", "loa" -> addFigures(tag);
            case "failed" -> addPromotionFailureIf(tag.text("type").equals("tenured"));
            case "warning" -> addPromotionFailureIf(tag.text("details").startsWith("aborted collection"));
            case "gc" -> {
                collection.gcId = tag.number("totalid");
                kind = tag.text("type").startsWith("scavenge") ? GcEvent.SCAVENGE : GcEvent.GLOBAL;
                before = requireNonNullElse(before, memory);
                memory = new MemoryReport();
            }
            case "time" -> {
                if (innerCons == 0) {
                    pauseMicros = tag.microsOfMillis("totalms");
                    responseMicros = Math.max(responseMicros, tag.microsOfMillis("exclusiveaccessms"));
                }
            }
            case "/af", "/sys" -> end();
            case "/con" -> endCon();
            default -> {}
        }
    }

    private static CollectionBuilder newCollection() {
        return new CollectionBuilder(Readings.UNKNOWN, GcCollection.Scope.FULL, GcEvent.GLOBAL.title());
    }

    /** In a scavenge, "tenured" names both the old space and the promoted objects, which have an object count. */
    private void addFigures(Tags.Tag tag) {
        if (tag.number("objectcount") == Readings.UNKNOWN) {
            memory.put(tag.name().replace("tenured", "tenure"), tag.number("freebytes"), tag.number("totalbytes"));
        } else {
            collection.promotedBytes = tag.number("bytes");
        }
    }

    private void addPromotionFailureIf(boolean failed) {
        if (failed) {
            collection.failures.add(GcCollection.Failure.PROMOTION);
        }
    }

    private static GcCause causeOf(Tags.Tag pause) {
        return GcCause.of(
                switch (pause.name()) {
                    case "af" -> GcEvent.ALLOCATION_FAILURE;
                    case "sys" -> GcEvent.SYSTEM_GC;
                    default -> GcEvent.CONCURRENT;
                });
    }

    private void begin(Tags.Tag tag) {
        // A concurrent collection that ends inside an allocation failure is part of the same pause.
        if (opening != null && tag.name().equals("con") && !opening.name().equals("con")) {
            innerCons += tag.isSelfClosing() ? 0 : 1;
            if (tag.text("event").equals("halted")) {
                collection.scope = GcCollection.Scope.MAJOR;
                causeOf(opening).interrupt(collection);
            } else if (tag.text("event").equals("aborted")) {
                causeOf(opening).interrupt(collection);
            }
        } else if (!tag.isSelfClosing()) {
            opening = tag.text("intervalms").isEmpty() ? null : tag;
            recognised |= opening != null;
            memory = new MemoryReport();
            before = null;
            pauseMicros = Readings.UNKNOWN;
            responseMicros = Readings.UNKNOWN;
            collection = newCollection();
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
            GcCause cause = causeOf(opening);
            cause.applyTo(collection);
            collection.name = kind.title();
            if (kind == GcEvent.SCAVENGE) {
                collection.scope = GcCollection.Scope.YOUNG;
            } else if (cause.kind() == GcCollection.Cause.HEURISTIC) {
                collection.scope = GcCollection.Scope.MAJOR;
            }
            long start = stamps.micros(opening.text("timestamp"));
            long end = start + Math.max(0, pauseMicros);
            pending.add(
                    kind,
                    start,
                    Readings.of(Readings.UNKNOWN, Readings.Phase.BEFORE, "", cause.text()),
                    before,
                    collection);
            pending.add(
                    kind,
                    end,
                    Readings.of(Readings.UNKNOWN, Readings.Phase.AFTER, "", cause.text()),
                    memory,
                    collection);
            pending.end(collection);
            pending.release(pauseMicros);
            if (responseMicros != Readings.UNKNOWN && pauseMicros != Readings.UNKNOWN) {
                pending.report(Stall.ofVmSafepoint(end, responseMicros, Math.max(responseMicros, pauseMicros)));
            }
            collection = newCollection();
        }
        opening = null;
        innerCons = 0;
    }
}
