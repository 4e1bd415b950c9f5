package org.heapspy.hotspot.jfr;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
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

    /** The times to sample at: those of the most informative event type in the recording. */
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
        nearest(direct, nanos).ifPresent(bytes -> {
            // Native Memory Tracking lumps the buffers together with foreign memory and other Unsafe allocations.
            Long ofUnsafe = kinds.put(MemoryKind.DIRECT_BUFFERS, bytes);
            if (ofUnsafe != null) {
                kinds.merge(MemoryKind.MALLOC, Math.max(0, ofUnsafe - bytes), Long::sum);
            }
        });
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

    /** Scales the committed sizes down to the resident size. Malloc's memory is mostly resident, so it shrinks last. */
    private static void fit(Map<MemoryKind, Long> kinds, long residentBytes) {
        EnumSet<MemoryKind> touched = EnumSet.of(MemoryKind.DIRECT_BUFFERS, MemoryKind.MALLOC);
        for (Set<MemoryKind> group : List.of(EnumSet.complementOf(touched), touched)) {
            long over = sum(kinds, kinds.keySet()) - residentBytes;
            double kept = Math.max(0, 1 - (double) Math.max(0, over) / Math.max(1, sum(kinds, group)));
            kinds.replaceAll((kind, bytes) -> group.contains(kind) ? (long) (kept * bytes) : bytes);
        }
        kinds.merge(MemoryKind.OTHER, Math.max(0, residentBytes - sum(kinds, kinds.keySet())), Long::sum);
    }

    private static long sum(Map<MemoryKind, Long> kinds, Set<MemoryKind> which) {
        return which.stream().mapToLong(kind -> kinds.getOrDefault(kind, 0L)).sum();
    }

    private static Optional<Long> nearest(NavigableMap<Long, Long> events, long nanos) {
        return Stream.of(events.floorEntry(nanos), events.ceilingEntry(nanos))
                .filter(Objects::nonNull)
                .min(Comparator.comparingLong(event -> Math.abs(event.getKey() - nanos)))
                .map(Map.Entry::getValue);
    }
}
