package org.heapspy.model;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A breakdown of a process's memory at one moment. A number is {@link Readings#UNKNOWN} where the source does not say.
 *
 * @param safepoint the last safepoint before the sample
 * @param kinds the bytes of each kind that the source can tell apart
 * @param aliasedBytes the bytes that the kernel counts more than once, because ZGC maps its heap three times.
 *     {@link MemoryKind#GC} includes them
 * @param map in the order of their addresses, or empty
 */
public record ProcessSample(
        long micros,
        long safepoint,
        int process,
        Basis basis,
        Allocator allocator,
        Map<MemoryKind, Long> kinds,
        long aliasedBytes,
        long swapBytes,
        Container container,
        List<PageRun> map)
        implements Report {
    /** How the figures were measured. The order is the recording format's. */
    public enum Basis {
        /** Resident pages, counted. */
        RESIDENT,
        /** Resident pages, but the JVM's memory was unreadable, so heap and code are in {@link MemoryKind#OTHER}. */
        MAPPINGS,
        /** The resident size, divided up by what the JVM says that it has committed. */
        ESTIMATED,
        /** What Native Memory Tracking says is committed. Not all of that is resident, and libraries' memory is missing. */
        COMMITTED
    }

    /** The order is the recording format's. */
    public enum Allocator {
        UNKNOWN,
        GLIBC,
        /** Another allocator, such as musl's or jemalloc, whose internals heapspy does not read. */
        OTHER
    }

    /** {@code usedBytes} leaves out the cache that the kernel can reclaim. */
    public record Container(long limitBytes, long usedBytes) {
        public static final Container NONE = new Container(Readings.UNKNOWN, Readings.UNKNOWN);
    }

    /**
     * The pages of one kind in a range of addresses. Kinds that malloc has mixed share one range.
     *
     * @param name of its thread, file or arena, or empty
     */
    public record PageRun(long address, long bytes, long residentBytes, MemoryKind kind, String name) {}

    public ProcessSample {
        kinds = Collections.unmodifiableMap(new TreeMap<>(kinds));
    }

    /** For a source that gives only totals. */
    public static ProcessSample ofTotals(
            long micros, long safepoint, Basis basis, Map<MemoryKind, Long> kinds, Container container) {
        return new ProcessSample(
                micros, safepoint, 0, basis, Allocator.UNKNOWN, kinds, 0, Readings.UNKNOWN, container, List.of());
    }

    public ProcessSample at(long newMicros, long newSafepoint, int newProcess) {
        return new ProcessSample(
                newMicros, newSafepoint, newProcess, basis, allocator, kinds, aliasedBytes, swapBytes, container, map);
    }

    /** The memory of one kind, without aliased pages. It is 0 if the source does not report that kind separately. */
    public long bytesOf(MemoryKind kind) {
        return kinds.getOrDefault(kind, 0L) - (kind == MemoryKind.GC ? aliasedBytes : 0);
    }

    /** Counts each page once, even if it is mapped several times. */
    public long totalBytes() {
        return kinds.keySet().stream().mapToLong(this::bytesOf).sum();
    }

    /** The container's usage apart from this process: other processes, kernel memory and active file pages. */
    public long otherChargesBytes() {
        return container.usedBytes == Readings.UNKNOWN
                ? Readings.UNKNOWN
                : Math.max(0, container.usedBytes - totalBytes());
    }

    public boolean isEstimate() {
        return basis == Basis.ESTIMATED || basis == Basis.COMMITTED;
    }
}
