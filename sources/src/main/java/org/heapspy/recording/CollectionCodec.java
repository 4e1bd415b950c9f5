package org.heapspy.recording;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;
import org.heapspy.wire.GarbledException;

/** The stored form of collections and stalls. */
final class CollectionCodec {
    private CollectionCodec() {}

    static void write(GcCollection collection, FieldWriter out) {
        out.number(collection.gcId())
                .choice(collection.scope())
                .text(collection.name())
                .choice(collection.cause())
                .text(collection.causeText());
        out.number(collection.startMicros())
                .number(collection.endMicros() - collection.startMicros())
                .number(collection.endEpochMillis());
        out.number(collection.firstSafepoint()).number(collection.lastSafepoint() - collection.firstSafepoint());
        out.number(collection.pauses().size());
        for (GcCollection.Pause pause : collection.pauses()) {
            out.text(pause.name())
                    .number(pause.startMicros() - collection.startMicros())
                    .number(pause.micros())
                    .number(pause.safepoint() - collection.firstSafepoint());
        }
        out.list(collection.failures(), out::choice);
        write(collection.heap(), out);
        out.number(collection.pools().size());
        collection.pools().forEach((pool, use) -> write(use, out.choice(pool)));
        out.number(collection.promotedBytes()).flag(collection.estimated());
        out.number(collection.cpu().userMicros())
                .number(collection.cpu().systemMicros())
                .number(collection.cpu().realMicros());
        out.list(collection.survivorBytesByAge(), out::number);
        out.flag(collection.lastResort()).number(collection.process()).number(collection.liveBytes());
        if (collection.unlisted().count() > 0) {
            out.number(collection.unlisted().count())
                    .number(collection.unlisted().micros());
        }
    }

    static GcCollection readCollection(FieldReader in) throws GarbledException {
        long gcId = in.number();
        GcCollection.Scope scope = in.choice(GcCollection.Scope.class);
        String name = in.text();
        GcCollection.Cause cause = in.choice(GcCollection.Cause.class);
        String causeText = in.text();
        long start = in.number();
        long end = start + in.number();
        long endEpochMillis = in.number();
        long first = in.number();
        long last = first + in.number();
        List<GcCollection.Pause> pauses =
                in.list(() -> new GcCollection.Pause(in.text(), start + in.number(), in.number(), first + in.number()));
        Set<GcCollection.Failure> failures = EnumSet.noneOf(GcCollection.Failure.class);
        failures.addAll(in.list(() -> in.choice(GcCollection.Failure.class)));
        GcCollection.MemoryUse heap = readUse(in);
        Map<GcCollection.Pool, GcCollection.MemoryUse> pools = new EnumMap<>(GcCollection.Pool.class);
        for (int left = in.items(); left > 0; left--) {
            pools.put(in.choice(GcCollection.Pool.class), readUse(in));
        }
        return new GcCollection(
                gcId,
                scope,
                name,
                cause,
                causeText,
                start,
                end,
                endEpochMillis,
                pauses,
                failures,
                heap,
                pools,
                in.number(),
                in.flag(),
                new GcCollection.CpuTimes(in.number(), in.number(), in.number()),
                in.list(in::number),
                first,
                last,
                in.hasMore() && in.flag(),
                readProcess(in),
                in.hasMore() ? in.number() : Readings.UNKNOWN,
                in.hasMore()
                        ? new GcCollection.UnlistedPauses(in.number(), in.number())
                        : GcCollection.UnlistedPauses.NONE);
    }

    static void write(Stall stall, FieldWriter out) {
        out.choice(stall.kind())
                .number(stall.startMicros())
                .number(stall.micros())
                .text(stall.thread())
                .number(stall.stoppedMicros())
                .number(stall.process());
    }

    static Stall readStall(FieldReader in) throws GarbledException {
        return new Stall(
                in.choice(Stall.Kind.class), in.number(), in.number(), in.text(), in.number(), readProcess(in));
    }

    /** Older recordings have no process field, and end here. */
    private static int readProcess(FieldReader in) throws GarbledException {
        return in.hasMore() ? in.count(Integer.MAX_VALUE, "as a process") : 0;
    }

    private static void write(GcCollection.MemoryUse use, FieldWriter out) {
        out.number(use.before()).number(use.after()).number(use.capacity());
    }

    private static GcCollection.MemoryUse readUse(FieldReader in) throws GarbledException {
        return new GcCollection.MemoryUse(in.number(), in.number(), in.number());
    }
}
