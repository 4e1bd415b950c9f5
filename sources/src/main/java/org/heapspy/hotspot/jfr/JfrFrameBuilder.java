package org.heapspy.hotspot.jfr;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.heapspy.compose.FrameEmitter;
import org.heapspy.compose.HeapPart;
import org.heapspy.hotspot.CollectionAssembler;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.GcPhase;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.JvmFrameEmitter;
import org.heapspy.hotspot.OpenCollection;
import org.heapspy.hotspot.Regions;
import org.heapspy.model.Accuracy;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.Readings;
import org.heapspy.model.Space;
import org.heapspy.model.Stall;
import org.jspecify.annotations.Nullable;

/** Goes through a flight recording's events in the order of their times, and makes frames of them. */
final class JfrFrameBuilder {

    private final JfrEvents found;
    private final JvmFacts jvm;
    private final JvmFrameEmitter frames;
    private final CollectionAssembler assembler;
    private final long origin;
    private final boolean hasChanges;
    private final boolean hasSnapshots;
    private final List<JfrEvent.Region> snapshot = new ArrayList<>();
    private final BitSet inSnapshot = new BitSet();
    private final Map<Long, Long> pauseMicros = new HashMap<>();
    private final NavigableMap<Long, JfrEvent.Pause> pausesByEnd = new TreeMap<>();
    private final List<JfrEvent.Change> lateChanges = new ArrayList<>();
    private final Deque<Long> processTimes;
    private Readings lastUse = Readings.NONE;
    private @Nullable Regions regions;

    JfrFrameBuilder(JfrEvents found, FrameEmitter emitter, long origin) {
        this.found = found;
        jvm = found.jvm;
        found.settle();
        frames = new JvmFrameEmitter(emitter, jvm, "jfr", JfrFrameBuilder::events, JfrFrameBuilder::flagsForMore);
        assembler = new CollectionAssembler(jvm, frames);
        this.origin = origin;
        processTimes = new ArrayDeque<>(found.process.times());
        hasChanges = found.heapEvents.stream().anyMatch(JfrEvent.Change.class::isInstance);
        hasSnapshots = found.heapEvents.stream().anyMatch(JfrEvent.Region.class::isInstance);
        for (JfrEvent jfrEvent : found.heapEvents) {
            if (jfrEvent instanceof JfrEvent.Pause pause) {
                pauseMicros.merge(pause.gcId(), pause.micros(), Long::sum);
                if (isWithinCycle(pause)) {
                    pausesByEnd.put(pause.nanos(), pause);
                }
            }
        }
    }

    void emitAll() {
        var stalls = new ArrayDeque<>(found.collections.stalls(origin / 1000));
        var failures = new ArrayDeque<>(found.collections.failures());
        found.heapEvents.addAll(ends());
        found.heapEvents.sort(Comparator.comparingLong(JfrEvent::nanos));
        // Begin with regions if there is any snapshot, even when a collection comes before the first one.
        List<JfrEvent.Region> rows = found.heapEvents.stream()
                .filter(JfrEvent.Region.class::isInstance)
                .map(JfrEvent.Region.class::cast)
                .limit(2)
                .toList();
        if (rows.size() == 2) {
            learnRegionSize(rows.get(0), rows.get(1));
            frames.begin(frames.pictures().expected(true));
        }
        for (JfrEvent jfrEvent : found.heapEvents) {
            reportBefore(micros(jfrEvent), stalls, failures);
            if (jfrEvent instanceof JfrEvent.Region region) {
                add(region);
            } else if (jfrEvent instanceof JfrEvent.Change change) {
                change(change);
            } else if (jfrEvent instanceof JfrEvent.End end) {
                report(end);
            } else if (jfrEvent instanceof JfrEvent.ConcurrentModeFailure) {
                assembler.concurrentModeFailed();
            } else {
                endSnapshot();
                if (jfrEvent instanceof JfrEvent.Summary summary) {
                    summary(summary);
                } else if (jfrEvent instanceof JfrEvent.Pause pause) {
                    pause(pause);
                }
            }
        }
        endSnapshot();
        frames.begin(frames.pictures().expected(false));
        reportBefore(Long.MAX_VALUE, stalls, failures);
    }

    /** Reports the samples, stalls and failures before a time, so that each follows the frame that precedes it. */
    private void reportBefore(long micros, Deque<Stall> stalls, Deque<AllocationFailure> failures) {
        while (!processTimes.isEmpty() && (processTimes.getFirst() - origin) / 1000 < micros) {
            long nanos = processTimes.removeFirst();
            frames.report(found.process.sampleAt(nanos).at((nanos - origin) / 1000, frames.lastSafepoint(), 0));
        }
        while (!stalls.isEmpty() && stalls.getFirst().endMicros() < micros) {
            frames.report(stalls.removeFirst());
        }
        while (!failures.isEmpty() && failures.getFirst().micros() - origin / 1000 < micros) {
            AllocationFailure failure = failures.removeFirst();
            frames.reportFailure(failure.kind(), Math.max(0, failure.micros() - origin / 1000));
        }
    }

    /** A collection's last summary may be stamped after its end. */
    private List<JfrEvent.End> ends() {
        Map<Long, Long> last = new TreeMap<>();
        found.cycles.forEach((gcId, cycle) -> last.put(gcId, cycle.endNanos()));
        for (JfrEvent event : found.heapEvents) {
            if (event instanceof JfrEvent.Summary summary) {
                last.merge(summary.gcId(), summary.nanos(), Math::max);
            } else if (event instanceof JfrEvent.Pause pause) {
                last.merge(pause.gcId(), pause.nanos(), Math::max);
            }
        }
        return last.entrySet().stream()
                .map(entry -> new JfrEvent.End(entry.getValue(), entry.getKey()))
                .toList();
    }

    private void report(JfrEvent.End end) {
        OpenCollection ended = found.collections.open(end.gcId());
        CollectionBuilder collection = ended.builder;
        JfrEvents.Cycle cycle = found.cycles.get(end.gcId());
        if (cycle == null && !collection.hasPauses()) {
            return;
        }
        found.collections.phasesOf(end.gcId()).forEach(phase -> assembler.add(ended, phase));
        assembler.add(ended, cycle == null ? GcPhase.of(GcPhase.Kind.IN_CYCLE) : cycle.phase());
        if (cycle != null) {
            collection.addTime((cycle.startNanos() - origin) / 1000);
        }
        if (!collection.hasFrames() && cycle != null) {
            // The recording has neither the heap's summaries nor the pauses, but this event has their sum.
            frames.add(
                    micros(end),
                    Readings.of(end.gcId(), Readings.Phase.AFTER, cycle.title(), cycle.cause())
                            .withPause(cycle.pauseMicros() > 0 ? cycle.pauseMicros() : Readings.UNKNOWN),
                    null);
            frames.addLastFrameTo(collection);
        }
        collection.addTime(micros(end));
        collection.endEpochMillis = end.nanos() / 1_000_000;
        assembler.end(ended);
    }

    private void add(JfrEvent.Region region) {
        if (region.index() >= 0 && region.index() < Regions.MOST) {
            if (inSnapshot.get(region.index())) {
                endSnapshot();
            }
            inSnapshot.set(region.index());
            snapshot.add(region);
        }
    }

    /** Shenandoah takes snapshots concurrently, so a region change does not always mean that a snapshot is complete. */
    private void change(JfrEvent.Change change) {
        if (jvm.gc != Gc.SHENANDOAH || (jvm.regionBytes > 0 && snapshot.size() >= jvm.limitBytes / jvm.regionBytes)) {
            endSnapshot();
        }
        if (snapshot.isEmpty() || change.index() < 0 || !inSnapshot.get(change.index())) {
            Optional.ofNullable(regions).ifPresent(known -> put(known, change.index(), change.type()));
        } else {
            lateChanges.add(change);
        }
    }

    private void endSnapshot() {
        if (snapshot.isEmpty()) {
            return;
        }
        JfrEvent.Region first = snapshot.get(0);
        JfrEvent.Region last = snapshot.get(snapshot.size() - 1);
        var table = new Regions();
        learnRegionSize(first, last);
        table.regionBytes = jvm.regionBytes;
        table.base = first.start() - first.index() * jvm.regionBytes;
        for (JfrEvent.Region region : snapshot) {
            put(table, region.index(), region.type());
            table.set(Regions.Column.USED, region.index(), region.used());
        }
        frames.add(
                micros(first),
                Readings.of(Readings.UNKNOWN, Readings.Phase.NONE, Gc.SAMPLE, ""),
                frames.pictures().ofRegions(table, Accuracy.EXACT));
        Regions types = table.without(Regions.Column.USED);
        lateChanges.forEach(change -> put(types, change.index(), change.type()));
        regions = types;
        lateChanges.clear();
        snapshot.clear();
        inSnapshot.clear();
    }

    private void learnRegionSize(JfrEvent.Region one, JfrEvent.Region other) {
        if (one.index() != other.index()) {
            jvm.regionBytes = Math.max(1, (other.start() - one.start()) / (other.index() - one.index()));
        }
    }

    private void summary(JfrEvent.Summary summary) {
        JfrEvents.Cycle cycle = found.cycles.get(summary.gcId());
        long pause = summary.after()
                        && cycle != null
                        && !isInsideAPause(cycle)
                        && (cycle.stopsTheWorld() || !pauseMicros.containsKey(summary.gcId()))
                ? cycle.pauseMicros()
                : Readings.UNKNOWN;
        Readings readings = Readings.of(
                summary.gcId(),
                summary.after() ? Readings.Phase.AFTER : Readings.Phase.BEFORE,
                cycle == null ? "Unfinished collection" : cycle.title(),
                cycle == null ? "" : cycle.cause());
        frames.add(
                micros(summary),
                readings.withUse(summary.used(), summary.committed())
                        .withPause(pause == 0 ? Readings.UNKNOWN : pause)
                        .withResident(found.process.residentAt(summary.nanos())),
                hasSnapshots && regions != null ? followed() : picture(summary));
        frames.addLastFrameTo(found.collections.of(summary.gcId()));
        lastUse = readings.withUse(summary.used(), summary.committed());
    }

    /** CMS may run a young collection inside its remark pause, which must not count as a second pause. */
    private boolean isInsideAPause(JfrEvents.Cycle cycle) {
        Map.Entry<Long, JfrEvent.Pause> around = pausesByEnd.ceilingEntry(cycle.endNanos());
        return cycle.stopsTheWorld()
                && around != null
                && around.getKey() - 1000 * around.getValue().micros() <= cycle.startNanos();
    }

    private boolean isWithinCycle(JfrEvent.Pause pause) {
        JfrEvents.Cycle cycle = found.cycles.get(pause.gcId());
        return cycle == null ? !"GC Pause".equals(pause.name()) : !cycle.stopsTheWorld();
    }

    /** Only a pause within a concurrent cycle is a frame of its own. */
    private void pause(JfrEvent.Pause pause) {
        JfrEvents.Cycle cycle = found.cycles.get(pause.gcId());
        if (isWithinCycle(pause)) {
            Readings readings = Readings.of(
                    pause.gcId(),
                    Readings.Phase.NONE,
                    String.valueOf(pause.name()),
                    cycle == null ? "" : cycle.cause());
            // Region types give no byte counts, so reuse the last known usage.
            boolean carriesUse = hasChanges && regions != null;
            frames.add(
                    micros(pause),
                    readings.withPause(pause.micros())
                            .withUse(
                                    carriesUse ? lastUse.usedBytes() : Readings.UNKNOWN,
                                    carriesUse ? lastUse.capacityBytes() : Readings.UNKNOWN),
                    followed());
            frames.addLastFrameTo(found.collections.of(pause.gcId()));
        }
    }

    private @Nullable List<Space> followed() {
        return hasChanges && regions != null ? frames.pictures().ofRegions(regions, Accuracy.TYPES_ONLY) : null;
    }

    private List<Space> picture(JfrEvent.Summary summary) {
        var side = new JfrEvents.Side(summary.gcId(), summary.after());
        List<HeapPart> parts = found.spaces.get(side);
        JfrEvents.Young young = found.young.get(side);
        if (parts != null) {
            return frames.pictures().ofSpaces(parts);
        } else if (young == null || young.regionsInHeap() == 0 || summary.committed() < young.regionsInHeap()) {
            return frames.pictures().ofTotals(summary.used(), summary.committed());
        }
        jvm.regionBytes = Long.highestOneBit(summary.committed() / young.regionsInHeap());
        return frames.pictures()
                .ofYoungBytes(young.edenBytes(), young.survivorBytes(), summary.used(), summary.committed());
    }

    private long micros(JfrEvent jfrEvent) {
        return (jfrEvent.nanos() - origin) / 1000;
    }

    private static void put(Regions table, int region, int type) {
        if (type < 0) {
            table.uncommit(region);
        } else {
            table.put(region, type);
        }
    }

    private static List<String> events(Gc gc) {
        Stream<String> cycles = switch (gc) {
            case G1 -> Stream.of("G1New", "G1Old", Gc.SAMPLE, "Pause Remark", "Pause Cleanup", "G1Full", Gc.OTHER);
            case SHENANDOAH ->
                Stream.concat(
                        Stream.of("Shenandoah"), gc.events().stream().filter(name -> !name.startsWith("Concurrent")));
            case Z ->
                Stream.concat(
                        Stream.of("Z", "ZGC Minor", "ZGC Major"),
                        gc.events().stream().filter(name -> !name.endsWith("Collection")));
            case PARALLEL -> Stream.of("ParallelScavenge", "ParallelOld", Gc.OTHER);
            case CMS -> Stream.of("ParNew", "ConcurrentMarkSweep", "Initial Mark", "Final Mark", "SerialOld", Gc.OTHER);
            case SERIAL, EPSILON, UNKNOWN -> Stream.of("DefNew", "SerialOld", Gc.OTHER);
        };
        return cycles.toList();
    }

    private static String flagsForMore(Gc gc) {
        return switch (gc) {
            case SHENANDOAH ->
                "-XX:StartFlightRecording:filename=gc.jfr,+jdk.ShenandoahHeapRegionInformation#enabled=true,"
                        + "+jdk.ShenandoahHeapRegionInformation#period=500ms,+jdk.ShenandoahHeapRegionStateChange#enabled=true";
            case Z, EPSILON -> "";
            default -> gc.logFlags();
        };
    }
}
