package org.heapspy.netbeans;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.heapspy.compose.AddressTiles;
import org.heapspy.compose.ClassNames;
import org.heapspy.compose.FrameEmitter;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Space;
import org.heapspy.source.Sink;

/** Instances and bytes per class. */
final class MemoryProfile implements Profile {
    private static final int MOST_CLASSES = 2_000_000;

    enum Kind {
        ALLOCATIONS(4, "allocations"),
        LIVENESS(8, "liveness"),
        SAMPLED(16, "sampled memory");

        final int type;
        final String title;

        Kind(int type, String title) {
            this.type = type;
            this.title = title;
        }
    }

    private final Kind kind;
    private final List<Report.ClassRow> sizes = new ArrayList<>();
    private final List<Long> instances = new ArrayList<>();
    private final List<Long> allocated = new ArrayList<>();
    private final AllocationStacks stacks = new AllocationStacks();

    MemoryProfile(Kind kind) {
        this.kind = kind;
    }

    @Override
    public void read(Payload in) throws IOException {
        for (int left = in.count(10, MOST_CLASSES, "classes"); left > 0; left--) {
            String stored = in.text();
            String name = kind == Kind.SAMPLED && !stored.startsWith("[") ? stored : ClassNames.source(stored);
            sizes.add(new Report.ClassRow(name, Readings.UNKNOWN, Math.max(0, in.data.readLong()), Readings.UNKNOWN));
        }
        if (in.data.readBoolean()) {
            stacks.read(in);
        }
        if (kind == Kind.LIVENESS) {
            skipArray(in, Long.BYTES);
            readCounts(in, instances);
            skipArray(in, Integer.BYTES);
            skipArray(in, Long.BYTES);
            skipArray(in, Float.BYTES);
            in.data.readInt();
            readCounts(in, allocated);
        } else {
            readCounts(in, instances);
        }
    }

    @Override
    public boolean isEmpty() {
        return sizes.stream().noneMatch(row -> row.bytes() > 0);
    }

    @Override
    public void emit(ProfilingSession session, boolean whole, Sink sink) {
        long missing = whole ? 0 : Readings.UNKNOWN;
        List<Report.ClassRow> rows = IntStream.range(0, sizes.size())
                .mapToObj(id -> row(id, missing))
                .filter(row -> row.instances() > 0 || row.bytes() > 0 || row.allocated() > 0)
                .toList();
        String note = note(session.tracking());
        Map<String, String> facts =
                session.facts(kind.title, kind == Kind.SAMPLED ? Map.of() : session.trackingFacts());
        facts.put("Figures", note);

        var tiles = new ClassTiles(rows);
        List<Space> picture = List.of(tiles.space(
                kind == Kind.ALLOCATIONS ? "Allocated, by class" : "Heap, by class",
                kind == Kind.SAMPLED || session.tracking().isEmpty()
                        ? ""
                        : " Tracked objects only: " + session.tracking() + "."));
        var emitter = new FrameEmitter(sink);
        emitter.begin(
                FORMAT,
                "",
                List.of("Snapshot"),
                picture,
                facts,
                session.traits().proportional("").openingWith(AddressTiles.OPENING_VIEW));
        emitter.add(0, session.lengthMicros(), Readings.NONE.withUse(tiles.bytes(), Readings.UNKNOWN), picture);
        sink.report(new Report.Classes(session.label(), note, !whole, rows));
        if (whole) {
            stacks.report(sizes).ifPresent(sink::report);
        }
    }

    private Report.ClassRow row(int id, long missing) {
        long count = id < instances.size() ? instances.get(id) : missing;
        long ever = switch (kind) {
            case ALLOCATIONS -> count;
            case LIVENESS -> id < allocated.size() ? allocated.get(id) : missing;
            case SAMPLED -> Readings.UNKNOWN;
        };
        return new Report.ClassRow(sizes.get(id).name(), count, sizes.get(id).bytes(), ever);
    }

    private String note(String tracking) {
        return switch (kind) {
            case SAMPLED -> "Exact: all objects present at that moment.";
            case ALLOCATIONS ->
                "Allocated since profiling began, dead objects included."
                        + (tracking.isEmpty()
                                ? " Every object was tracked."
                                : " Bytes cover tracked objects only, " + tracking + ".");
            case LIVENESS ->
                tracking.isEmpty()
                        ? "Live objects allocated since profiling began. Every object was tracked."
                        : "Instances and bytes cover tracked live objects only, " + tracking
                                + ". Allocations are exact.";
        };
    }

    /** An array may be longer than the table of classes. */
    private void readCounts(Payload in, List<Long> into) throws IOException {
        for (int left = in.count(Integer.BYTES, "counts"); left > 0; left--) {
            long count = Math.max(0, in.data.readInt());
            if (into.size() < sizes.size()) {
                into.add(count);
            }
        }
    }

    private static void skipArray(Payload in, int itemBytes) throws IOException {
        in.skipNBytes((long) in.count(itemBytes, "figures") * itemBytes);
    }
}
