package org.heapspy.export;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;
import org.heapspy.text.NumberText;
import org.jspecify.annotations.Nullable;

/** Writes the tables of collections and of stalls. */
public final class CollectionRows {
    public static final List<String> COLLECTIONS = List.of(
            "scope",
            "name",
            "startMs",
            "endMs",
            "pauses",
            "pauseMs",
            "failures",
            "safepoint",
            "gcId",
            "cause",
            "end",
            "usedBefore",
            "usedAfter",
            "capacityBytes",
            "promotedBytes",
            "metaspaceBytes",
            "promotedEstimated",
            "userMs",
            "systemMs",
            "realMs",
            "survivorBytesByAge",
            "process");
    public static final List<String> STALLS = List.of("timeMs", "kind", "durationMs", "thread", "stoppedMs", "process");

    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private CollectionRows() {}

    public static void write(GcCollection collection, RowWriter out) throws IOException {
        out.row(Arrays.asList(
                nameOf(collection.scope()),
                collection.name(),
                millis(collection.startMicros()),
                millis(collection.endMicros()),
                collection.pauses().size(),
                millis(Math.max(0, collection.pauseMicros())),
                collection.failures().stream().map(CollectionRows::nameOf).toList(),
                collection.lastSafepoint(),
                ReportRows.known(collection.gcId()),
                collection.causeText().isEmpty() ? null : collection.causeText(),
                collection.endEpochMillis() == Readings.UNKNOWN
                        ? null
                        : CLOCK.format(Instant.ofEpochMilli(collection.endEpochMillis())),
                ReportRows.known(collection.heap().before()),
                ReportRows.known(collection.heap().after()),
                ReportRows.known(collection.heap().capacity()),
                ReportRows.known(collection.promotedBytes()),
                ReportRows.known(collection.pool(GcCollection.Pool.METASPACE).after()),
                (collection.estimated() && collection.promotedBytes() != Readings.UNKNOWN) ? true : null,
                millis(collection.cpu().userMicros()),
                millis(collection.cpu().systemMicros()),
                millis(collection.cpu().realMicros()),
                collection.survivorBytesByAge().isEmpty() ? null : collection.survivorBytesByAge(),
                collection.process()));
    }

    public static void write(Stall stall, RowWriter out) throws IOException {
        out.row(Arrays.asList(
                millis(stall.startMicros()),
                nameOf(stall.kind()),
                millis(stall.micros()),
                stall.thread().isEmpty() ? null : stall.thread(),
                millis(stall.stoppedMicros()),
                stall.process()));
    }

    /** As scripts see it. */
    public static String nameOf(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static @Nullable BigDecimal millis(long micros) {
        return micros == Readings.UNKNOWN ? null : NumberText.millis(micros);
    }
}
