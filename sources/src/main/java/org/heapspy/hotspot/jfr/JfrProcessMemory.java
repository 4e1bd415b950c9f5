package org.heapspy.hotspot.jfr;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import org.heapspy.hotspot.NmtCategories;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Readings;

/** Makes samples of the whole process from a flight recording's periodic events, which each have their own clock. */
final class JfrProcessMemory {
    private final NavigableMap<Long, Long> resident = new TreeMap<>();
    private final NavigableMap<Long, Long> direct = new TreeMap<>();
    private final NavigableMap<Long, Long> containerUse = new TreeMap<>();
    private final NavigableMap<Long, Long> committedHeap = new TreeMap<>();
    private final NavigableMap<Long, Long> trackedTotal = new TreeMap<>();
    private final Map<String, NavigableMap<Long, Long>> tracked = new HashMap<>();
    private long containerLimit = Readings.UNKNOWN;

    void add(RecordedEvent event, long nanos) {
        switch (event.getEventType().getName()) {
            case "jdk.ResidentSetSize" -> resident.put(nanos, JfrEvents.size(event, "size"));
            case "jdk.DirectBufferStatistics" -> direct.put(nanos, JfrEvents.size(event, "memoryUsed"));
            case "jdk.ContainerMemoryUsage" -> containerUse.put(nanos, JfrEvents.size(event, "memoryUsage"));
            case "jdk.GCHeapSummary" -> committedHeap.put(nanos, JfrEvents.size(event, "heapSpace.committedSize"));
            case "jdk.GCHeapMemoryUsage" -> committedHeap.put(nanos, JfrEvents.size(event, "committed"));
            case "jdk.NativeMemoryUsageTotal" -> trackedTotal.put(nanos, JfrEvents.size(event, "committed"));
            case "jdk.NativeMemoryUsage" ->
                tracked.computeIfAbsent(String.valueOf(event.getString("type")), type -> new TreeMap<>())
                        .put(nanos, JfrEvents.size(event, "committed"));
            case "jdk.ContainerConfiguration" ->
                containerLimit =
                        event.getLong("memoryLimit") > 0 ? JfrEvents.size(event, "memoryLimit") : Readings.UNKNOWN;
            default -> {}
        }
    }

    /** The moments of the event that says the most. */
    Set<Long> times() {
        return Stream.of(resident, trackedTotal)
                .filter(events -> !events.isEmpty())
                .findFirst()
                .orElse(direct)
                .keySet();
    }

    long residentAt(long nanos) {
        return nearest(resident, nanos).orElse(Readings.UNKNOWN);
    }

    ProcessSample sampleAt(long nanos) {
        Map<MemoryKind, Long> kinds = new EnumMap<>(MemoryKind.class);
        tracked.forEach((type, sizes) ->
                nearest(sizes, nanos).ifPresent(bytes -> kinds.merge(NmtCategories.kindOf(type), bytes, Long::sum)));
        nearest(committedHeap, nanos).ifPresent(bytes -> kinds.putIfAbsent(MemoryKind.JAVA_HEAP, bytes));
        nearest(direct, nanos).ifPresent(bytes -> kinds.putIfAbsent(MemoryKind.DIRECT_BUFFERS, bytes));
        Optional<Long> size = nearest(resident, nanos);
        size.ifPresent(bytes -> fit(kinds, bytes));
        var container = containerLimit > 0
                ? new ProcessSample.Container(
                        containerLimit, nearest(containerUse, nanos).orElse(Readings.UNKNOWN))
                : ProcessSample.Container.NONE;
        return ProcessSample.ofTotals(
                0,
                0,
                size.isPresent() ? ProcessSample.Basis.ESTIMATED : ProcessSample.Basis.COMMITTED,
                kinds,
                container);
    }

    /** Stacks and the heap are the kinds of which much may be committed and never touched, so they give way first. */
    private static void fit(Map<MemoryKind, Long> kinds, long residentBytes) {
        long over = kinds.values().stream().mapToLong(Long::longValue).sum() - residentBytes;
        for (MemoryKind kind : Stream.concat(
                        Stream.of(MemoryKind.STACKS, MemoryKind.JAVA_HEAP, MemoryKind.GC), kinds.keySet().stream())
                .toList()) {
            long cut = Math.max(0, Math.min(over, kinds.getOrDefault(kind, 0L)));
            kinds.computeIfPresent(kind, (same, bytes) -> bytes - cut);
            over -= cut;
        }
        kinds.merge(MemoryKind.OTHER, -over, Long::sum);
    }

    private static Optional<Long> nearest(NavigableMap<Long, Long> events, long nanos) {
        return Stream.of(events.floorEntry(nanos), events.ceilingEntry(nanos))
                .filter(Objects::nonNull)
                .min(Comparator.comparingLong(event -> Math.abs(event.getKey() - nanos)))
                .map(Map.Entry::getValue);
    }
}
