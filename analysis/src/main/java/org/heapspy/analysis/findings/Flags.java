package org.heapspy.analysis.findings;

import java.util.List;
import org.heapspy.model.RunTraits;

/** The JVM's options that rules suggest. Each is one that the run's own JDK accepts. */
final class Flags {
    private static final long MEGABYTE = 1 << 20;

    /** Tracing collectors commonly run well with the live set at a third of the heap. */
    private static final int HEAP_PER_LIVE_BYTE = 3;

    /** A small heap is cheap to multiply. One that would gain more than this grows by half. */
    private static final long AMPLE_ROOM = 512 * MEGABYTE;

    private Flags() {}

    /** None, unless the run is HotSpot's. */
    static List<String> of(Evidence run, String... flags) {
        return run.traits.origin() == RunTraits.Origin.HOTSPOT ? List.of(flags) : List.of();
    }

    /** A limit of some times the present one, and at least three times the live set. None if the present one is unknown. OpenJ9 takes it too. */
    static List<String> largerHeap(Evidence run, int times) {
        long live = run.flow.liveSet().points().stream()
                .mapToLong(Trend.Point::usedBytes)
                .max()
                .orElse(0);
        long heap = run.heapBytes();
        long bytes = Math.max(
                heap + Math.min((times - 1) * heap, Math.max(heap / 2, AMPLE_ROOM)), HEAP_PER_LIVE_BYTE * live);
        boolean isJvm =
                run.traits.origin() == RunTraits.Origin.HOTSPOT || run.traits.origin() == RunTraits.Origin.OPENJ9;
        return isJvm && heap > 0 ? List.of("-Xms" + size(bytes), "-Xmx" + size(bytes)) : List.of();
    }

    /** Rounded up. */
    static String size(long bytes) {
        long megabytes = (bytes + MEGABYTE - 1) / MEGABYTE;
        return megabytes >= 4096 || megabytes % 1024 == 0 ? (megabytes + 1023) / 1024 + "g" : megabytes + "m";
    }

    static List<String> toLog(Finding.Lack lack, RunTraits traits) {
        if (traits.origin() != RunTraits.Origin.HOTSPOT) {
            return List.of();
        }
        boolean old = traits.vm().isBeforeJdk9();
        return switch (lack) {
            case OLD_COLLECTIONS -> List.of();
            case HEAP_SIZES, CAUSES, PAUSES, CPU_TIMES, PACING ->
                old ? List.of("-XX:+PrintGCDetails", "-XX:+PrintGCCause") : List.of("-Xlog:gc*");
            case SAFEPOINTS -> List.of(old ? "-XX:+PrintGCApplicationStoppedTime" : "-Xlog:safepoint");
        };
    }
}
