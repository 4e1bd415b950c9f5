package org.heapspy.json;

import java.time.DateTimeException;
import java.time.Instant;
import java.util.stream.LongStream;
import org.heapspy.derive.CollectionNames;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.Counts;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;
import org.heapspy.model.Vm;
import org.heapspy.model.VmProcess;

/** Reads a collection or a stall, with the fields that {@code export} gives them. */
final class JsonReports {
    private static final int MOST_PAUSES = 1000;
    static final int MOST_AGES = 64;

    private JsonReports() {}

    /** {@code nowMicros} is its end unless it has one, and {@code safepoint} its last frame. */
    static GcCollection collection(JsonFields fields, long nowMicros, long safepoint) {
        GcCollection.Scope scope =
                JsonFields.choice("scope", fields.text("scope").orElse("full"), GcCollection.Scope.class);
        var collection = new CollectionBuilder(
                fields.count("gcId"), scope, fields.text("name").orElse("Collection"));
        long end = fields.has("endMs") ? fields.micros("endMs") : nowMicros;
        long paused = fields.micros("pauseMs");
        long pauses = fields.has("pauses") ? fields.count("pauses") : 1;
        if (pauses > MOST_PAUSES) {
            throw new JsonFields.Fault("has more than " + Counts.text(MOST_PAUSES) + " \"pauses\"");
        }
        Readings plain = Readings.NONE;
        collection.addFrame(safepoint, end, plain);
        // Only their sum is given, so several share it evenly.
        for (long each = 0; paused != Readings.UNKNOWN && each < pauses; each++) {
            collection.addFrame(
                    safepoint,
                    end - paused + paused * (each + 1) / pauses,
                    plain.withPause(paused * (each + 1) / pauses - paused * each / pauses));
        }
        collection.addTime(fields.has("startMs") ? fields.micros("startMs") : end);
        fields.text("cause").ifPresent(cause -> CollectionNames.setCause(collection, cause));
        fields.texts("failures", MOST_PAUSES)
                .forEach(word ->
                        collection.failures.add(JsonFields.choice("failures", word, GcCollection.Failure.class)));
        collection.heap = new GcCollection.MemoryUse(
                fields.count("usedBefore"), fields.count("usedAfter"), fields.count("capacityBytes"));
        collection.promotedBytes = fields.count("promotedBytes");
        collection.estimated = fields.isTrue("promotedEstimated");
        if (fields.has("metaspaceBytes")) {
            collection.setUseAfter(GcCollection.Pool.METASPACE, fields.count("metaspaceBytes"), Readings.UNKNOWN);
        }
        if (fields.has("userMs") && fields.has("systemMs") && fields.has("realMs")) {
            collection.cpu = new GcCollection.CpuTimes(
                    fields.micros("userMs"), fields.micros("systemMs"), fields.micros("realMs"));
        }
        fields.longs("survivorBytesByAge")
                .ifPresent(ages -> LongStream.of(ages).limit(MOST_AGES).forEach(collection.survivorBytesByAge::add));
        collection.endEpochMillis =
                fields.text("end").map(JsonReports::epochMillis).orElse(Readings.UNKNOWN);
        return collection.build().within(new VmProcess(processOf(fields), "", 0, 0, Vm.UNKNOWN));
    }

    static Stall stall(JsonFields fields) {
        return new Stall(
                JsonFields.choice("kind", fields.text("kind").orElse(""), Stall.Kind.class),
                Math.max(0, fields.micros("timeMs")),
                fields.micros("durationMs"),
                fields.text("thread").orElse(""),
                fields.micros("stoppedMs"),
                processOf(fields));
    }

    static int processOf(JsonFields fields) {
        return (int) Math.max(0, Math.min(Integer.MAX_VALUE, fields.count("process")));
    }

    private static long epochMillis(String text) {
        try {
            return Math.max(0, Instant.parse(text).toEpochMilli());
        } catch (DateTimeException | ArithmeticException e) {
            throw new JsonFields.Fault("has an \"end\" that is no time such as 2026-01-31T12:00:00Z");
        }
    }
}
