package org.heapspy.json;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.model.Defect;
import org.heapspy.model.Limits;
import org.heapspy.model.Readings;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.model.Stall;
import org.heapspy.table.CollectionColumns;
import org.heapspy.table.FrameColumns;
import org.heapspy.table.StallColumns;
import org.jspecify.annotations.Nullable;

/**
 * One valid line: a safepoint, a collection, both, or a stall. A missing number is {@link Readings#UNKNOWN}.
 *
 * @param spaces null if the line gives none
 * @param events the names of all events, if the line declares them
 * @param fault a failed assertion, whose safepoint index is not yet filled in
 */
record JsonLine(
        String event,
        List<String> events,
        long @Nullable [] counts,
        long timeMicros,
        long elapsedMicros,
        long compensationMicros,
        Readings readings,
        @Nullable List<JsonSpaces.Draft> spaces,
        @Nullable JsonFields collection,
        @Nullable Stall stall,
        @Nullable RuntimeHeap objects,
        Defect.@Nullable FailedAssertion fault) {

    private static final Set<String> FIELDS = Stream.of(
                    FrameColumns.TABLE.names(),
                    List.of("events", "counts", "spaces", "collection", "fault", "weak", "possible", "programRan"))
            .flatMap(List::stream)
            .collect(Collectors.toSet());
    private static final Set<String> OF_COLLECTION = Set.copyOf(CollectionColumns.TABLE.names());
    private static final Set<String> OF_STALL = Set.copyOf(StallColumns.TABLE.names());

    /** Empty for a valid object that is not about a heap. */
    static Optional<JsonLine> of(JsonFields line, JsonSpaces spaces, JsonHeap heap, UnknownFields unknown) {
        if (line.fields().get("space") instanceof List<?> || line.fields().get("space") instanceof JsonFields) {
            line.refuseSingularOf("spaces");
        }
        boolean isCollection = line.has(CollectionColumns.SCOPE) && line.has(CollectionColumns.END);
        JsonFields collection = isCollection ? line : line.object("collection").orElse(null);
        boolean isStall = line.has(StallColumns.KIND)
                && line.has(StallColumns.START)
                && (line.has(StallColumns.DURATION) || line.has(StallColumns.STOPPED));
        if (heap.hasObjects() && !heap.hasRoots()) {
            line.refuseSingularOf("roots");
        }
        JsonFields fault = line.fields().get("fault") instanceof JsonFields given ? given : null;
        boolean isSafepoint = line.has("spaces") || heap.hasObjects() || fault != null;
        if (!isSafepoint && collection == null && !isStall) {
            heap.requireObjectsWithRoots();
            return bare(line);
        }
        unknown.check(line, fieldsOf(isCollection, isStall), "a line");
        if (collection != null) {
            unknown.check(collection, OF_COLLECTION, isCollection ? "a line" : "a collection");
            // Validate the collection now: it is parsed again once its safepoint is known, and must not fail then.
            JsonReports.collection(collection, 0, 0);
        }
        List<JsonSpaces.Draft> drafts = line.has("spaces") ? spaces.read(line) : null;
        return Optional.of(new JsonLine(
                line.text(FrameColumns.EVENT).orElse(isSafepoint ? "Safepoint" : "Collection"),
                line.texts("events", Limits.EVENTS),
                line.longs("counts")
                        .filter(counts -> counts.length <= Limits.EVENTS)
                        .orElse(null),
                line.number(isCollection ? CollectionColumns.END : FrameColumns.TIME),
                line.number(FrameColumns.ELAPSED),
                line.number(FrameColumns.COMPENSATION),
                isSafepoint ? readingsOf(line) : Readings.NONE,
                drafts,
                collection,
                isStall ? JsonReports.stall(line) : null,
                heap.take(line, spaces.young()).orElse(null),
                fault == null ? null : assertionIn(fault, unknown)));
    }

    /** Whether the line only names an event. It is a safepoint if the run lists objects, and is ignored otherwise. */
    boolean isBare() {
        return spaces == null && collection == null && stall == null && !isOfObjects();
    }

    boolean isOfObjects() {
        return objects != null || fault != null;
    }

    /** The line may be unrelated output, so nothing in it is reported as an error. */
    private static Optional<JsonLine> bare(JsonFields line) {
        try {
            return line.text(FrameColumns.EVENT)
                    .map(event -> new JsonLine(
                            event,
                            List.of(),
                            null,
                            line.number(FrameColumns.TIME),
                            line.number(FrameColumns.ELAPSED),
                            Readings.UNKNOWN,
                            Readings.NONE,
                            null,
                            null,
                            null,
                            null,
                            null));
        } catch (JsonFields.Fault notOurs) {
            return Optional.empty();
        }
    }

    private static Set<String> fieldsOf(boolean isCollection, boolean isStall) {
        if (isCollection) {
            return OF_COLLECTION;
        }
        return isStall ? OF_STALL : FIELDS;
    }

    private static Defect.FailedAssertion assertionIn(JsonFields fault, UnknownFields unknown) {
        unknown.check(fault, Set.of("message", "address"), "a fault");
        return new Defect.FailedAssertion(
                Readings.UNKNOWN,
                fault.text("message").orElse(""),
                JsonAddress.in(fault, "address").orElse(0));
    }

    private static Readings readingsOf(JsonFields line) {
        return new Readings(
                line.number(FrameColumns.GC_ID),
                line.choice(FrameColumns.PHASE).orElse(Readings.Phase.NONE),
                "",
                line.text(FrameColumns.CAUSE).orElse(""),
                line.number(FrameColumns.PAUSE),
                line.number(FrameColumns.USED),
                line.number(FrameColumns.CAPACITY),
                line.number(FrameColumns.LIMIT),
                line.number(FrameColumns.ALLOCATED),
                line.number(FrameColumns.RESIDENT));
    }
}
