package org.heapspy.analysis.findings;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.RunTraits;
import org.heapspy.model.Vm;

/** Builds remedies for one process. It suggests only flags that the JDK accepts and that are not known to be set. */
record Remedies(ProcessEvidence process) {
    private static final long MEGABYTE = 1 << 20;
    private static final long GIGABYTE = 1 << 30;

    /** Tracing collectors commonly run well with the live set at a third of the heap. */
    private static final int HEAP_PER_LIVE_BYTE = 3;

    /** The rest is for Metaspace, code, stacks, buffers and the collector's own tables. */
    private static final double HEAP_SHARE_OF_MEMORY = 0.75;

    /** A smaller increase in heap size would not be noticed. */
    private static final double LEAST_GAIN = 1.1;

    /** Above this size references take twice the space, so a heap holds no more objects until it is 50% larger. */
    private static final long MOST_WITH_COMPRESSED_OOPS = 31 * GIGABYTE;

    private static final int LAST_JDK_WITH_PARALLEL_OLD = 14;

    /** Returns {@link Remedy#NONE} unless the VM is HotSpot. */
    Remedy flags(String... flags) {
        return process.origin == RunTraits.Origin.HOTSPOT ? new Remedy(List.of(flags), null, false) : Remedy.NONE;
    }

    Remedy turnOn(String option) {
        return process.vm().options().getOrDefault(option, 0L) == 1 ? Remedy.NONE : flags("-XX:+" + option);
    }

    /** {@code prerequisites} are flags that the JVM needs prerequisites it accepts this option. */
    Remedy raise(String option, long value, String written, String... prerequisites) {
        return process.vm().options().getOrDefault(option, 0L) >= value
                ? Remedy.NONE
                : flags(Stream.concat(Stream.of(prerequisites), Stream.of("-XX:" + option + "=" + written))
                        .toArray(String[]::new));
    }

    Remedy largerHeap(Stretch stretch) {
        long limit = process.limitBytes();
        long live = process.flow.liveSet().medianIn(stretch).orElse(0);
        long multiple = multipleOf(limit);
        return HEAP_PER_LIVE_BYTE * live > multiple
                ? heapOf(Remedy.Basis.LIVE_SET, HEAP_PER_LIVE_BYTE * live, live, List.of())
                : heapOf(Remedy.Basis.LIMIT, multiple, live, List.of());
    }

    /**
     * Suggests {@code -Xmx}, for HotSpot or OpenJ9, if the current maximum heap size is known. {@code otherFlags} are flags
     * that make sense only with the wanted size.
     */
    Remedy heapOf(Remedy.Basis basis, long wanted, long live, List<String> otherFlags) {
        if (process.origin != RunTraits.Origin.HOTSPOT && process.origin != RunTraits.Origin.OPENJ9) {
            return Remedy.NONE;
        }
        long limit = process.limitBytes();
        Optional<ProcessSample> sample = process.history.latest();
        long memory = sample.map(latest -> latest.container().limitBytes())
                .filter(bytes -> bytes > 0)
                .orElse(process.vm().memoryBytes());
        long rest = sample.filter(latest -> latest.kinds().containsKey(MemoryKind.JAVA_HEAP))
                .map(MemoryLimitRule::restOf)
                .orElse(0L);
        long spare = memory > 0
                ? Math.min((long) (HEAP_SHARE_OF_MEMORY * memory), memory - rest) / MEGABYTE * MEGABYTE
                : Long.MAX_VALUE;
        long bytes = roundedUp(wanted);
        boolean losesCompression = bytes > MOST_WITH_COMPRESSED_OOPS
                && 2 * bytes < 3 * MOST_WITH_COMPRESSED_OOPS
                && LEAST_GAIN * limit < MOST_WITH_COMPRESSED_OOPS
                && otherFlags.isEmpty();
        bytes = losesCompression ? MOST_WITH_COMPRESSED_OOPS : bytes;
        if (limit <= 0 || spare < LEAST_GAIN * limit) {
            Remedy.Basis why = limit <= 0 ? Remedy.Basis.LIMIT_UNKNOWN : Remedy.Basis.NO_ROOM;
            return new Remedy(List.of(), new Remedy.HeapSize(why, 0, Math.max(0, limit), live, memory), false);
        } else if (bytes > spare) {
            return new Remedy(
                    List.of("-Xmx" + size(spare)),
                    new Remedy.HeapSize(Remedy.Basis.MEMORY, spare, limit, live, memory),
                    false);
        }
        return new Remedy(
                Stream.concat(otherFlags.stream(), Stream.of("-Xmx" + size(bytes)))
                        .toList(),
                new Remedy.HeapSize(losesCompression ? Remedy.Basis.LIMIT : basis, bytes, limit, live, memory),
                false);
    }

    /**
     * A JVM refuses to start with two collectors selected, or with an option that its JDK has removed. Parallel's
     * options depend on the JDK, so there is no advice for Parallel if the JDK is unknown.
     */
    Remedy switchToG1() {
        Vm vm = process.vm();
        List<String> others = switch (vm.collector()) {
            case SERIAL -> List.of("UseSerialGC");
            case CMS ->
                vm.isBeforeJdk9() ? List.of("UseConcMarkSweepGC", "UseParNewGC") : List.of("UseConcMarkSweepGC");
            case PARALLEL -> optionsOfParallel(vm.jdk());
            default -> List.of();
        };
        return others.isEmpty()
                ? Remedy.NONE
                : flags(Stream.concat(others.stream().map(option -> "-XX:-" + option), Stream.of("-XX:+UseG1GC"))
                        .toArray(String[]::new));
    }

    Remedy toLog(CannotTell.Lack lack) {
        boolean old = process.vm().isBeforeJdk9();
        return switch (lack) {
            case OLD_COLLECTIONS -> Remedy.NONE;
            case CAUSES -> old ? turnOn("PrintGCCause") : flags("-Xlog:gc*");
            case HEAP_SIZES, PAUSES, CPU_TIMES -> old ? turnOn("PrintGCDetails") : flags("-Xlog:gc*");
            case VM_SAFEPOINTS -> old ? turnOn("PrintGCApplicationStoppedTime") : flags("-Xlog:safepoint");
        };
    }

    /** Formats a size for a JVM option, rounded up to a megabyte. */
    static String size(long bytes) {
        long megabytes = (bytes + MEGABYTE - 1) / MEGABYTE;
        return megabytes % 1024 == 0 ? megabytes / 1024 + "g" : megabytes + "m";
    }

    private static List<String> optionsOfParallel(int jdk) {
        if (jdk == 0) {
            return List.of();
        }
        return jdk <= LAST_JDK_WITH_PARALLEL_OLD
                ? List.of("UseParallelGC", "UseParallelOldGC")
                : List.of("UseParallelGC");
    }

    /** A small heap is cheap to multiply, and a concurrent collector needs room for all that is allocated during a cycle. */
    private long multipleOf(long limit) {
        if (limit <= 128 * MEGABYTE && process.vm().collectsConcurrently()) {
            return 8 * limit;
        } else if (limit <= 256 * MEGABYTE) {
            return 4 * limit;
        }
        return limit < GIGABYTE ? 2 * limit : limit + limit / 2;
    }

    private static long roundedUp(long bytes) {
        long unit = bytes >= 4 * GIGABYTE ? GIGABYTE : MEGABYTE;
        return (bytes + unit - 1) / unit * unit;
    }
}
