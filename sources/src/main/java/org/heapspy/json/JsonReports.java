package org.heapspy.json;

import java.util.List;
import java.util.stream.LongStream;
import org.heapspy.derive.CollectionNames;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;
import org.heapspy.model.Vm;
import org.heapspy.model.VmProcess;
import org.heapspy.table.CollectionColumns;
import org.heapspy.table.PauseColumns;
import org.heapspy.table.StallColumns;

/** Reads a collection or a stall, by the columns of their tables. */
final class JsonReports {
    private static final int MOST_PAUSES = 1000;
    static final int MOST_AGES = 64;

    private JsonReports() {}

    /** {@code nowMicros} is the default end time, and {@code safepoint} is the index of the collection's last frame. */
    static GcCollection collection(JsonFields fields, long nowMicros, long safepoint) {
        var collection = new CollectionBuilder(
                fields.number(CollectionColumns.GC_ID),
                fields.choice(CollectionColumns.SCOPE).orElse(GcCollection.Scope.FULL),
                fields.text(CollectionColumns.NAME).orElse("Collection"));
        long end = fields.has(CollectionColumns.END) ? fields.number(CollectionColumns.END) : nowMicros;
        collection.addFrame(safepoint, end, Readings.NONE);
        collection.addTime(fields.has(CollectionColumns.START) ? fields.number(CollectionColumns.START) : end);
        addPauses(fields, collection, safepoint);
        setCause(fields, collection);
        for (String word : fields.texts(CollectionColumns.FAILURES.name(), MOST_PAUSES)) {
            collection.failures.add(
                    JsonFields.choice(CollectionColumns.FAILURES.name(), word, CollectionColumns.FAILURE));
        }
        collection.heap = new GcCollection.MemoryUse(
                fields.number(CollectionColumns.USED_BEFORE),
                fields.number(CollectionColumns.USED_AFTER),
                fields.number(CollectionColumns.CAPACITY));
        collection.promotedBytes = fields.number(CollectionColumns.PROMOTED);
        collection.estimated = fields.isTrue(CollectionColumns.PROMOTED_ESTIMATED.name());
        if (fields.has(CollectionColumns.METASPACE)) {
            collection.setUseAfter(
                    GcCollection.Pool.METASPACE, fields.number(CollectionColumns.METASPACE), Readings.UNKNOWN);
        }
        if (fields.has(CollectionColumns.USER_TIME)
                && fields.has(CollectionColumns.SYSTEM_TIME)
                && fields.has(CollectionColumns.REAL_TIME)) {
            collection.cpu = new GcCollection.CpuTimes(
                    fields.number(CollectionColumns.USER_TIME),
                    fields.number(CollectionColumns.SYSTEM_TIME),
                    fields.number(CollectionColumns.REAL_TIME));
        }
        fields.longs(CollectionColumns.SURVIVORS.name())
                .ifPresent(ages -> LongStream.of(ages).limit(MOST_AGES).forEach(collection.survivorBytesByAge::add));
        collection.endEpochMillis = fields.number(CollectionColumns.CLOCK_END);
        return collection.build().within(new VmProcess(processOf(fields), "", 0, 0, Vm.UNKNOWN));
    }

    static Stall stall(JsonFields fields) {
        return new Stall(
                fields.choice(StallColumns.KIND).orElseThrow(),
                fields.number(StallColumns.START),
                fields.number(StallColumns.DURATION),
                fields.text(StallColumns.THREAD).orElse(""),
                fields.number(StallColumns.STOPPED),
                processOf(fields));
    }

    static int processOf(JsonFields fields) {
        return (int) Math.max(0, Math.min(Integer.MAX_VALUE, fields.number(CollectionColumns.PROCESS)));
    }

    /** If the pauses are not listed, their total is used as a pause's length only when there is a single pause. */
    private static void addPauses(JsonFields fields, CollectionBuilder collection, long safepoint) {
        long sum = fields.number(CollectionColumns.PAUSED);
        long count = fields.number(CollectionColumns.PAUSES);
        List<JsonFields> listed = fields.objects(CollectionColumns.EACH_PAUSE.name(), MOST_PAUSES);
        if (!listed.isEmpty()) {
            listed.forEach(pause -> collection.addPause(pause(pause, safepoint)));
        } else if (sum != Readings.UNKNOWN && (count == 1 || count == Readings.UNKNOWN)) {
            collection.addPause(GcCollection.Pause.endingAt(collection.name, collection.endMicros(), sum, safepoint));
        } else if (count > 0) {
            collection.unlisted = new GcCollection.UnlistedPauses(count, sum);
            collection.addTime(collection.endMicros() - Math.max(0, sum));
        }
    }

    private static GcCollection.Pause pause(JsonFields fields, long safepoint) {
        if (!fields.has(PauseColumns.START) || !fields.has(PauseColumns.DURATION)) {
            throw new JsonFields.Fault("has a pause that lacks \"" + PauseColumns.START.name() + "\" or \""
                    + PauseColumns.DURATION.name() + "\"");
        }
        return new GcCollection.Pause(
                fields.text(PauseColumns.PHASE).orElse(""),
                fields.number(PauseColumns.START),
                fields.number(PauseColumns.DURATION),
                safepoint);
    }

    /** Infers the kind of cause from its text, unless the line gives the kind. */
    private static void setCause(JsonFields fields, CollectionBuilder collection) {
        String text = fields.text(CollectionColumns.CAUSE).orElse("");
        fields.choice(CollectionColumns.CAUSE_KIND)
                .ifPresentOrElse(
                        kind -> {
                            collection.cause = kind;
                            collection.causeText = text;
                            collection.lastResort = CollectionNames.namesLastResort(text);
                        },
                        () -> CollectionNames.setCause(collection, text));
    }
}
