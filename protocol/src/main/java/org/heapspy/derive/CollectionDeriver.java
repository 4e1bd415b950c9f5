package org.heapspy.derive;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.HeapUse;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.jspecify.annotations.Nullable;

/**
 * Derives collections from frames. A GCspy server's frames give only their events. Frames from {@code heapspy serve} or
 * from a version 1 recording may also have readings.
 */
public final class CollectionDeriver {
    private static final int MOST_OPEN = 4;

    private final EventPairs pairs;
    private final List<GcCollection.Scope> eventScopes = new ArrayList<>();
    private final Consumer<Report> reports;
    private final long startEpochMillis;
    private final Map<Long, CollectionBuilder> open = new LinkedHashMap<>();
    private List<String> events = List.of();
    private @Nullable CollectionBuilder started;

    public CollectionDeriver(Run run, Consumer<Report> reports) {
        pairs = new EventPairs(events);
        learn(run.events());
        startEpochMillis = run.traits().startEpochMillis();
        this.reports = reports;
    }

    /** Registers events that a source adds during the run. {@code all} must start with the events already known. */
    public void learn(List<String> all) {
        all.stream().skip(events.size()).map(CollectionNames::scope).forEach(eventScopes::add);
        events = List.copyOf(all);
        pairs.learn(events);
    }

    public static boolean findsPausesAmong(List<String> events) {
        return new EventPairs(events).isPossible();
    }

    public void add(Frame frame) {
        add(frame.safepoint(), frame.counts(), frame.readings(), () -> HeapUse.of(frame));
    }

    public void add(Safepoint safepoint, long[] counts, Readings readings, Supplier<HeapUse> use) {
        if (readings.withName("").equals(Readings.NONE)) {
            byEvent(safepoint, counts, use);
        } else if (readings.phase() != Readings.Phase.NONE || readings.pauseMicros() != Readings.UNKNOWN) {
            byReadings(safepoint, readings.usedBytes() == Readings.UNKNOWN ? withUse(readings, use.get()) : readings);
        }
    }

    /** Reports the collections that were still in progress when the run ended. */
    public void finish() {
        List.copyOf(open.values()).forEach(this::report);
    }

    private void byEvent(Safepoint at, long[] counts, Supplier<HeapUse> use) {
        long pause = pairs.next(at, counts);
        if (pairs.hasJustStarted(at.event())) {
            started = named(at);
            started.addFrame(at.index(), at.timeMicros(), withUse(phase(Readings.Phase.BEFORE), use.get()));
        } else if (pause != Readings.UNKNOWN || (!pairs.isPossible() && pairs.namesCollection(at.event()))) {
            CollectionBuilder collection = started == null ? named(at) : started;
            started = null;
            collection.addFrame(
                    at.index(),
                    at.timeMicros(),
                    withUse(phase(Readings.Phase.AFTER), use.get()).withPause(pause));
            report(collection);
        }
    }

    private CollectionBuilder named(Safepoint at) {
        return new CollectionBuilder(Readings.UNKNOWN, eventScopes.get(at.event()), events.get(at.event()));
    }

    private void byReadings(Safepoint at, Readings readings) {
        String name = readings.name().isEmpty() ? events.get(at.event()) : readings.name();
        CollectionBuilder collection = open.get(readings.gcId());
        if (collection == null) {
            if (open.size() == MOST_OPEN) {
                report(open.values().iterator().next());
            }
            collection = new CollectionBuilder(readings.gcId(), CollectionNames.scope(name), name);
            open.put(readings.gcId(), collection);
        }
        if (!readings.cause().isEmpty()) {
            CollectionNames.setCause(collection, readings.cause());
        }
        if (name.startsWith("Pause Degenerated")) {
            collection.failures.add(GcCollection.Failure.CONCURRENT);
        } else if (name.startsWith("Pause Full")) {
            collection.scope = GcCollection.Scope.FULL;
        }
        collection.addFrame(at.index(), at.timeMicros(), readings);
        if (readings.phase() == Readings.Phase.AFTER && !CollectionNames.isMidCycle(name)) {
            report(collection);
        }
    }

    private void report(CollectionBuilder collection) {
        open.remove(collection.gcId, collection);
        if (startEpochMillis != Readings.UNKNOWN) {
            collection.endEpochMillis = startEpochMillis + collection.endMicros() / 1000;
        }
        reports.accept(collection.build());
    }

    private static Readings phase(Readings.Phase phase) {
        return Readings.of(Readings.UNKNOWN, phase, "", "");
    }

    private static Readings withUse(Readings readings, HeapUse use) {
        long capacity = use.capacity() > 0 ? use.capacity() : Readings.UNKNOWN;
        return use.inBytes() ? readings.withUse(use.used(), capacity) : readings;
    }
}
