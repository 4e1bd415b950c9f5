package org.heapspy.hotspot.jfr;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.GcPhase;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.OpenCollection;
import org.heapspy.model.AllocationFailure;
import org.heapspy.model.CollectionBuilder;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Stall;
import org.heapspy.model.Vm;
import org.heapspy.reading.FailureLines;

/** Gathers the details of a flight recording's collections, stalls and allocation failures. */
final class JfrCollections {
    private static final int OLDEST_AGE = 16;
    /** G1 reserves a tenth of the heap, so an evacuation that stays below this share did not run out of space. */
    private static final double RESERVE_REACHED = 0.9;

    private static final int FIRST_JDK_THAT_PINS = 22;

    private static final GcPhase MIXED = new GcPhase(GcPhase.Kind.WHOLE_COLLECTION, GcCollection.Scope.MIXED, "", "");
    private static final GcPhase FULL = new GcPhase(GcPhase.Kind.WHOLE_COLLECTION, GcCollection.Scope.FULL, "", "");

    private final Map<Long, OpenCollection> byId = new HashMap<>();
    private final Map<Long, Set<GcPhase>> phases = new HashMap<>();
    private final Map<Long, Long> usedAtEvacuation = new HashMap<>();
    private final List<AllocationFailure> failures = new ArrayList<>();
    private final List<Stall> stalls = new ArrayList<>();
    private final Map<Long, Stall> safepoints = new HashMap<>();
    private final Map<Long, Long> safepointEnds = new HashMap<>();

    /** Until they are reported, times are microseconds since 1970. */
    void add(RecordedEvent event) {
        switch (event.getEventType().getName()) {
            case "jdk.G1GarbageCollection" -> {
                if ("Mixed".equals(event.getString("type"))) {
                    addPhase(event, MIXED);
                }
            }
            case "jdk.GCPhasePause", "jdk.GCPhaseConcurrent" -> {
                // Only Shenandoah's phases add anything to the collection's own event.
                GcPhase phase = GcPhase.ofShenandoah(String.valueOf(event.getString("name")));
                if (phase.scope() != null || phase.kind() == GcPhase.Kind.DEGENERATED) {
                    addPhase(event, phase);
                }
            }
            case "jdk.GCPhasePauseLevel1" -> {
                // Only Shenandoah's full collections have this step, even if they began as a degenerated cycle.
                if (String.valueOf(event.getString("name")).endsWith("Post Heap Dump")) {
                    addPhase(event, FULL);
                }
            }
            case "jdk.EvacuationFailed" -> of(event).failures.add(GcCollection.Failure.EVACUATION);
            case "jdk.EvacuationInformation" ->
                usedAtEvacuation.merge(
                        event.getLong("gcId"),
                        event.getLong("allocationRegionsUsedAfter") - event.getLong("allocationRegionsUsedBefore"),
                        Long::sum);
            case "jdk.GCHeapSummary" -> {
                if (String.valueOf(event.getString("when")).startsWith("Before")) {
                    usedAtEvacuation.merge(event.getLong("gcId"), event.getLong("heapUsed"), Long::sum);
                }
            }
            // JFR has no event for an OutOfMemoryError that the JVM itself throws, but these events imply one.
            case "jdk.DumpReason" -> failIf("Out of Memory".equalsIgnoreCase(event.getString("reason")), event);
            case "jdk.HeapDump" -> failIf(event.getBoolean("onOutOfMemoryError"), event);
            case "jdk.MetaspaceOOM" -> fail(AllocationFailure.Kind.METASPACE, event);
            case "jdk.JavaErrorThrow", "jdk.JavaExceptionThrow" -> {
                RecordedClass thrown = event.getClass("thrownClass");
                if (thrown != null && thrown.getName().equals("java.lang.OutOfMemoryError")) {
                    fail(FailureLines.ofMessage(String.valueOf(event.getString("message"))), event);
                }
            }
            case "jdk.PromotionFailed" -> of(event).failures.add(GcCollection.Failure.PROMOTION);
            case "jdk.MetaspaceSummary" ->
                pool(event, GcCollection.Pool.METASPACE, "metaspace.used", "metaspace.committed");
            case "jdk.PSHeapSummary" -> {
                pool(event, GcCollection.Pool.EDEN, "edenSpace.used", "edenSpace.size");
                pool(event, GcCollection.Pool.SURVIVOR, "fromSpace.used", "fromSpace.size");
                pool(event, GcCollection.Pool.OLD, "oldObjectSpace.used", "oldObjectSpace.size");
            }
            case "jdk.G1HeapSummary" -> {
                pool(event, GcCollection.Pool.EDEN, "edenUsedSize", "edenTotalSize");
                pool(event, GcCollection.Pool.SURVIVOR, "survivorUsedSize", "");
            }
            case "jdk.G1EvacuationOldStatistics" ->
                of(event.getLong("statistics.gcId")).promotedBytes = event.getLong("statistics.used");
            case "jdk.TenuringDistribution" -> {
                long age = event.getLong("age");
                if (age >= 1 && age <= OLDEST_AGE && event.getLong("size") > 0) {
                    of(event).setSurvivorBytes((int) age, event.getLong("size"));
                }
            }
            case "jdk.GCCPUTime" ->
                of(event).cpu = of(event)
                        .cpu
                        .plus(new GcCollection.CpuTimes(
                                JfrEvents.micros(event.getDuration("userTime")),
                                JfrEvents.micros(event.getDuration("systemTime")),
                                JfrEvents.micros(event.getDuration("realTime"))));
            case "jdk.ZAllocationStall" -> stalls.add(stall(Stall.Kind.ALLOCATION, event, threadOf(event)));
            case "jdk.GCLocker" -> {
                if (event.getLong("stallCount") > 0) {
                    stalls.add(stall(Stall.Kind.GC_LOCKER, event, ""));
                }
            }
            case "jdk.SafepointBegin" ->
                safepoints.put(event.getLong("safepointId"), stall(Stall.Kind.SAFEPOINT, event, ""));
            case "jdk.SafepointEnd" -> safepointEnds.put(event.getLong("safepointId"), micros(event.getEndTime()));
            default -> {}
        }
    }

    int size() {
        return byId.size() + phases.size() + stalls.size() + safepoints.size() + failures.size();
    }

    CollectionBuilder of(long gcId) {
        return open(gcId).builder;
    }

    OpenCollection open(long gcId) {
        return byId.computeIfAbsent(gcId, OpenCollection::new);
    }

    Set<GcPhase> phasesOf(long gcId) {
        return phases.getOrDefault(gcId, Set.of());
    }

    /** Called once all events are in. */
    void settle(JvmFacts jvm) {
        // Pinned regions and lack of space cause the same event, so tell them apart by the heap's usage.
        if (jvm.gc == Gc.G1 && Vm.jdkOf(jvm.version) >= FIRST_JDK_THAT_PINS) {
            usedAtEvacuation.forEach((id, used) -> {
                if (used < RESERVE_REACHED * jvm.limitBytes) {
                    of(id).failures.remove(GcCollection.Failure.EVACUATION);
                }
            });
        }
    }

    /** The stalls in order of their start, with times relative to {@code originMicros}. */
    List<Stall> stalls(long originMicros) {
        Stream<Stall> stops = safepoints.entrySet().stream().map(entry -> {
            Stall begin = entry.getValue();
            Long end = safepointEnds.get(entry.getKey());
            return new Stall(
                    begin.kind(),
                    begin.startMicros(),
                    begin.micros(),
                    "",
                    end == null ? Readings.UNKNOWN : Math.max(begin.micros(), end - begin.startMicros()));
        });
        return Stream.concat(stalls.stream(), stops)
                .map(stall -> new Stall(
                        stall.kind(),
                        Math.max(0, stall.startMicros() - originMicros),
                        stall.micros(),
                        stall.thread(),
                        stall.stoppedMicros()))
                .sorted(Comparator.comparingLong(Stall::startMicros))
                .toList();
    }

    /** In the order of their times, which are microseconds since 1970. */
    List<AllocationFailure> failures() {
        return failures.stream()
                .sorted(Comparator.comparingLong(AllocationFailure::micros))
                .toList();
    }

    void heapRanOut(long nanos) {
        failures.add(new AllocationFailure(AllocationFailure.Kind.HEAP, nanos / 1000, 0, 0));
    }

    private void failIf(boolean ranOut, RecordedEvent event) {
        if (ranOut) {
            fail(AllocationFailure.Kind.UNKNOWN, event);
        }
    }

    private void fail(AllocationFailure.Kind kind, RecordedEvent event) {
        failures.add(new AllocationFailure(kind, micros(event.getStartTime()), 0, 0));
    }

    private void addPhase(RecordedEvent event, GcPhase phase) {
        phases.computeIfAbsent(event.getLong("gcId"), id -> new LinkedHashSet<>())
                .add(phase);
    }

    private void pool(RecordedEvent event, GcCollection.Pool pool, String used, String capacity) {
        GcCollection.MemoryUse known = of(event).pools.getOrDefault(pool, GcCollection.MemoryUse.UNKNOWN);
        long committed = capacity.isEmpty() ? Readings.UNKNOWN : event.getLong(capacity);
        of(event)
                .pools
                .put(
                        pool,
                        String.valueOf(event.getString("when")).startsWith("After")
                                ? new GcCollection.MemoryUse(known.before(), event.getLong(used), committed)
                                : new GcCollection.MemoryUse(event.getLong(used), known.after(), known.capacity()));
    }

    private CollectionBuilder of(RecordedEvent event) {
        return of(event.getLong("gcId"));
    }

    private static Stall stall(Stall.Kind kind, RecordedEvent event, String thread) {
        return new Stall(
                kind, micros(event.getStartTime()), JfrEvents.micros(event.getDuration()), thread, Readings.UNKNOWN);
    }

    private static String threadOf(RecordedEvent event) {
        return Optional.ofNullable(event.getThread())
                .map(RecordedThread::getJavaName)
                .orElse("");
    }

    private static long micros(Instant time) {
        return ChronoUnit.MICROS.between(Instant.EPOCH, time);
    }
}
