package org.heapspy.hotspot.jfr;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedEvent;
import org.heapspy.compose.HeapPart;
import org.heapspy.hotspot.Gc;
import org.heapspy.hotspot.GcPhase;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.Regions;
import org.heapspy.model.GcCollection.Scope;
import org.heapspy.reading.UnsupportedInputException;

/** The data that is kept from a flight recording's events, which arrive unordered. */
final class JfrEvents {
    private static final int MOST_HEAP_EVENTS = 20_000_000;

    private static final Pattern VERSION = Pattern.compile("\\((\\d[^)]*)\\)");

    final JvmFacts jvm = new JvmFacts();
    final List<JfrEvent> heapEvents = new ArrayList<>();
    final Map<Long, Cycle> cycles = new HashMap<>();
    final Map<Side, List<HeapPart>> spaces = new HashMap<>();
    final Map<Side, Young> young = new HashMap<>();
    final JfrCollections collections = new JfrCollections();
    final JfrClassCounts classes = new JfrClassCounts();
    final JfrOldObjects oldObjects = new JfrOldObjects();
    final JfrProcessMemory process = new JfrProcessMemory();
    long firstNanos = Long.MAX_VALUE;
    long pid;
    private final ZgcFailures zgcFailures = new ZgcFailures();
    private long reservedBytes;
    private final Set<Gc> named = EnumSet.noneOf(Gc.class);

    record Side(long gcId, boolean after) {}

    record Young(long edenBytes, long survivorBytes, long regionsInHeap) {}

    record Cycle(String name, String cause, long pauseMicros, long startNanos, long endNanos) {
        /** Whether it is one pause, and not a concurrent cycle with pauses in it. */
        boolean stopsTheWorld() {
            return !name.matches("G1Old|Shenandoah.*|Z.*|ConcurrentMarkSweep");
        }

        /** Shenandoah's young cycles count as old ones too, since all its cycles have the same name. */
        boolean collectsOld() {
            return phase().scope() != Scope.YOUNG;
        }

        String title() {
            return name + " (" + cause + ")";
        }

        GcPhase phase() {
            Scope scope = switch (name) {
                case "G1New", "DefNew", "ParNew", "ParallelScavenge", "ZGC Minor" -> Scope.YOUNG;
                case "G1Full", "SerialOld", "ParallelOld", "PSMarkSweep" -> Scope.FULL;
                default -> null;
            };
            return new GcPhase(
                    stopsTheWorld() ? GcPhase.Kind.WHOLE_COLLECTION : GcPhase.Kind.IN_CYCLE, scope, name, cause);
        }
    }

    void add(RecordedEvent event) throws UnsupportedInputException {
        long nanos = nanosOf(event.getStartTime());
        firstNanos = Math.min(firstNanos, nanos);
        collections.add(event);
        process.add(event, nanos);
        switch (event.getEventType().getName()) {
            case "jdk.GarbageCollection" -> {
                cycles.put(
                        gcId(event),
                        new Cycle(
                                event.getString("name"),
                                String.valueOf(event.getString("cause")),
                                micros(event.getDuration("sumOfPauses")),
                                nanos,
                                nanosOf(event.getEndTime())));
                named.add(Gc.named(event.getString("name")));
            }
            case "jdk.GCHeapSummary" -> {
                heapEvents.add(new JfrEvent.Summary(
                        nanos,
                        gcId(event),
                        side(event).after(),
                        size(event, "heapUsed"),
                        size(event, "heapSpace.committedSize")));
                reservedBytes = size(event, "heapSpace.reservedSize");
            }
            case "jdk.GCPhasePause" ->
                heapEvents.add(new JfrEvent.Pause(
                        nanosOf(event.getEndTime()),
                        gcId(event),
                        event.getString("name"),
                        micros(event.getDuration())));
            case "jdk.ConcurrentModeFailure" -> heapEvents.add(new JfrEvent.ConcurrentModeFailure(nanos));
            case "jdk.PSHeapSummary" ->
                spaces.put(
                        side(event),
                        List.of(
                                part(event, "Eden", "edenSpace"),
                                part(event, "From", "fromSpace"),
                                part(event, "To", "toSpace"),
                                part(event, "Old", "oldObjectSpace")));
            case "jdk.G1HeapSummary" ->
                young.put(
                        side(event),
                        new Young(
                                size(event, "edenUsedSize"),
                                size(event, "survivorUsedSize"),
                                size(event, "numberOfRegions")));
            case "jdk.G1HeapRegionInformation" -> region(event, nanos, Gc.G1, g1Type(event.getString("type")));
            case "jdk.ShenandoahHeapRegionInformation" ->
                region(event, nanos, Gc.SHENANDOAH, shenandoahType(event.getString("state")));
            case "jdk.G1HeapRegionTypeChange" ->
                heapEvents.add(new JfrEvent.Change(nanos, event.getInt("index"), g1Type(event.getString("to"))));
            case "jdk.ShenandoahHeapRegionStateChange" ->
                heapEvents.add(
                        new JfrEvent.Change(nanos, event.getInt("index"), shenandoahType(event.getString("to"))));
            case "jdk.ZAllocationStall" -> zgcFailures.stalled(event, nanos);
            case "jdk.ZPageAllocation" -> zgcFailures.pageAllocated(event, nanos);
            case "jdk.ObjectCountAfterGC", "jdk.ObjectCount" -> classes.counted(event);
            case "jdk.ObjectAllocationSample" -> classes.sampled(event, nanos);
            case "jdk.OldObjectSample" -> oldObjects.add(event, nanos);
            case "jdk.ThreadAllocationStatistics" -> classes.threadTotal(event, nanos);
            case "jdk.ObjectAllocationInNewTLAB" -> classes.allocations.inNewBuffer(event);
            case "jdk.ObjectAllocationOutsideTLAB" -> classes.allocations.outsideBuffer(event);
            case "jdk.AllocationRequiringGC" -> classes.allocations.causingCollection(event);
            case "jdk.UnsignedLongFlag" -> {
                if ("G1HeapRegionSize".equals(event.getString("name"))) {
                    classes.allocations.regionBytes = size(event, "value");
                }
            }
            case "jdk.GCConfiguration" -> {
                named.add(Gc.named(event.getString("youngCollector")));
                named.add(Gc.named(event.getString("oldCollector")));
            }
            case "jdk.BooleanFlag" -> {
                if ("UseEpsilonGC".equals(event.getString("name")) && event.getBoolean("value")) {
                    named.add(Gc.EPSILON);
                }
            }
            case "jdk.PhysicalMemory" -> limitMemory(size(event, "totalSize"));
            case "jdk.ContainerConfiguration" -> limitMemory(size(event, "memoryLimit"));
            case "jdk.ThreadStart" -> classes.threadStarted(event);
            case "jdk.GCHeapConfiguration" -> jvm.limitBytes = size(event, "maxSize");
            case "jdk.JVMInformation" -> {
                // JDK 8 gives HotSpot's own version first.
                jvm.version = VERSION.matcher(
                                String.valueOf(event.getString("jvmVersion")).replaceFirst(", built on .*", ""))
                        .results()
                        .reduce((first, last) -> last)
                        .map(found -> found.group(1))
                        .orElse("");
                String arguments = String.valueOf(event.getString("jvmArguments"));
                if (arguments.contains("-XX:+UseEpsilonGC")) {
                    named.add(Gc.EPSILON);
                }
                jvm.started = event.getInstant("jvmStartTime");
                jvm.readOptions(arguments);
                pid = event.hasField("pid") ? event.getLong("pid") : 0;
            }
            default -> {}
        }
        if (heapEvents.size() + collections.size() + zgcFailures.size() > MOST_HEAP_EVENTS) {
            throw UnsupportedInputException.pastLimit(MOST_HEAP_EVENTS, "GC events");
        }
    }

    /** Picks Serial last, since its names also appear for other collectors' full collections and under Epsilon. */
    Gc collector() {
        return named.stream()
                .filter(gc -> gc != Gc.SERIAL && gc != Gc.UNKNOWN)
                .findFirst()
                .orElse(named.contains(Gc.SERIAL) ? Gc.SERIAL : Gc.UNKNOWN);
    }

    /**
     * Call after the last event. A missing heap limit defaults to the reserved size, except for ZGC, which reserves
     * many times its limit.
     */
    void settle() {
        jvm.gc = collector();
        jvm.limitBytes = jvm.limitBytes > 0 || jvm.gc == Gc.Z ? jvm.limitBytes : reservedBytes;
        collections.settle(jvm);
        zgcFailures.times(cycles.values()).forEach(collections::heapRanOut);
    }

    long startNanos() {
        return jvm.started == null ? firstNanos : nanosOf(jvm.started);
    }

    private void limitMemory(long bytes) {
        if (bytes > 0 && (jvm.memoryBytes == 0 || bytes < jvm.memoryBytes)) {
            jvm.memoryBytes = bytes;
        }
    }

    static long nanosOf(Instant time) {
        return ChronoUnit.NANOS.between(Instant.EPOCH, time);
    }

    private void region(RecordedEvent event, long nanos, Gc gc, int type) {
        named.add(gc);
        heapEvents.add(
                new JfrEvent.Region(nanos, event.getInt("index"), type, event.getLong("start"), size(event, "used")));
    }

    private static HeapPart part(RecordedEvent event, String name, String field) {
        return new HeapPart(
                name, size(event, field + ".used"), size(event, field + ".size"), event.getLong(field + ".start"), 0);
    }

    static long size(RecordedEvent event, String field) {
        return Math.max(0, Math.min(1L << 50, event.getLong(field)));
    }

    private static long gcId(RecordedEvent event) {
        return event.getLong("gcId");
    }

    private static Side side(RecordedEvent event) {
        return new Side(gcId(event), event.getString("when").startsWith("After"));
    }

    static long micros(Duration duration) {
        return Math.max(0, (duration.toNanos() + 500) / 1000);
    }

    private static int g1Type(String name) {
        return switch (name) {
            case "Starts Humongous" -> Regions.HUMONGOUS_START;
            case "Continues Humongous" -> Regions.HUMONGOUS_CONTINUED;
            case "Free", "Eden", "Survivor" -> Regions.G1_TYPES.indexOf(name);
            default -> name.endsWith("Archive") ? Regions.ARCHIVE : Regions.OLD;
        };
    }

    private static int shenandoahType(String name) {
        return Regions.SHENANDOAH_TYPES.indexOf(
                switch (name) {
                    case "Empty Uncommitted" -> "";
                    case "Empty Committed" -> "Empty";
                    case "Humongous Start" -> "Humongous start";
                    case "Humongous Continuation" -> "Humongous continued";
                    case "Humongous Start, Pinned" -> "Pinned humongous start";
                    case "Collection Set" -> "Collection set";
                    case "Collection Set, Pinned" -> "Pinned collection set";
                    case "Pinned", "Trash" -> name;
                    default -> "Regular";
                });
    }
}
