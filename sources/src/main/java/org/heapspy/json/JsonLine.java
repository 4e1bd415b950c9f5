package org.heapspy.json;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.heapspy.model.Limits;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;
import org.heapspy.table.CollectionColumns;
import org.heapspy.table.FrameColumns;
import org.heapspy.table.StallColumns;
import org.jspecify.annotations.Nullable;

/**
 * One sound line: a safepoint, a collection, both, or a stall. A number is {@link Readings#UNKNOWN} where it is not given.
 *
 * @param spaces null unless it is a safepoint
 * @param events the names of all events, if the line declares them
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
        @Nullable Stall stall) {

    private static final Pattern OUR_START = Pattern.compile("\\{\\s*[\"']?(event|index|spaces|collection|scope)\\b");

    private static final Pattern OUR_FIELD =
            Pattern.compile("\\s*\"(spaces|collection|scope|durationMs|stoppedMs)\"\\s*:");

    /** Whether a line starts with a field of ours, as in JSON that is laid out for people. */
    static boolean startsWithField(String line) {
        return OUR_FIELD.matcher(line).lookingAt();
    }

    /** Where an object of ours seems to start in a line, or -1. A program may print other objects too. */
    static int startIn(String line) {
        int start = line.indexOf('{');
        if (start < 0) {
            return -1;
        }
        boolean ours = Stream.of("\"spaces\"", "\"collection\"", "\"durationMs\"", "\"stoppedMs\"")
                        .anyMatch(line::contains)
                || (line.contains("\"scope\"") && line.contains("\"endMs\""));
        return ours || OUR_START.matcher(line).region(start, line.length()).lookingAt() ? start : -1;
    }

    /** Empty if it is a sound object that says nothing of a heap. */
    static Optional<JsonLine> of(JsonFields line, JsonSpaces spaces) {
        if (line.fields().get("space") instanceof List<?> || line.fields().get("space") instanceof JsonFields) {
            line.refuseSingularOf("spaces");
        }
        boolean isCollection = line.has(CollectionColumns.SCOPE) && line.has(CollectionColumns.END);
        JsonFields collection = isCollection ? line : line.object("collection").orElse(null);
        boolean isStall = line.has(StallColumns.KIND)
                && line.has(StallColumns.START)
                && (line.has(StallColumns.DURATION) || line.has(StallColumns.STOPPED));
        if (!line.has("spaces") && collection == null && !isStall) {
            return Optional.empty();
        }
        if (collection != null) {
            // It is read again once its safepoint is known, and must not fail then.
            JsonReports.collection(collection, 0, 0);
        }
        return Optional.of(new JsonLine(
                line.text(FrameColumns.EVENT).orElse(line.has("spaces") ? "Safepoint" : "Collection"),
                line.texts("events", Limits.EVENTS),
                line.longs("counts")
                        .filter(counts -> counts.length <= Limits.EVENTS)
                        .orElse(null),
                line.number(isCollection ? CollectionColumns.END : FrameColumns.TIME),
                line.number(FrameColumns.ELAPSED),
                line.number(FrameColumns.COMPENSATION),
                line.has("spaces") ? readingsOf(line) : Readings.NONE,
                line.has("spaces") ? spaces.read(line) : null,
                collection,
                isStall ? JsonReports.stall(line) : null));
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
                line.number(FrameColumns.ALLOCATED));
    }
}
