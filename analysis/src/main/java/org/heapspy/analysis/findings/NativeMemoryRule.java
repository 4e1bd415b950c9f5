package org.heapspy.analysis.findings;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.Holder;
import org.heapspy.analysis.inspections.NativeOwners;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.jspecify.annotations.Nullable;

/** Finds a kind of non-heap memory that is large compared with the heap, or that keeps growing. */
public final class NativeMemoryRule implements Rule {
    private static final long MEGABYTE = 1 << 20;
    private static final double LEAST_SHARE_OF_HEAP = 0.4;
    private static final int MOST_OWNERS = 3;
    private static final long START_UP_MICROS = 120_000_000;
    /**
     * JDK 17 and 21 have TrimNativeHeapInterval only in later updates, and an unknown flag stops a JVM from starting.
     */
    public static final int FIRST_JDK_WITH_PERIODIC_TRIM = 22;

    /** A size and a growth, in megabytes, that an ordinary service does not reach. */
    private record Bounds(long size, long growth) {}

    /** Omits the code cache and GC tables, which have their own limits, and files, whose pages the kernel can drop. */
    private static final Map<MemoryKind, Bounds> BOUNDS = Map.of(
            MemoryKind.DIRECT_BUFFERS, new Bounds(100, 16),
            MemoryKind.MALLOC, new Bounds(100, 24),
            MemoryKind.MALLOC_FREE, new Bounds(100, 100),
            MemoryKind.STACKS, new Bounds(100, 24),
            MemoryKind.METASPACE, new Bounds(256, 64),
            MemoryKind.OTHER, new Bounds(200, 48));

    /** {@code growth} is null if the memory is large but not growing. */
    public record Excess(
            MemoryKind kind, long bytes, ProcessHistory.@Nullable Growth growth, List<NativeOwners.Owner> owners) {}

    /** The kinds that grow come first, and then the largest. */
    public record OutsideHeap(List<Excess> excesses, ProcessSample sample, boolean hasSnapshot) implements Result {
        @Override
        public List<Holder> holders() {
            return excesses.stream()
                    .flatMap(excess -> excess.owners.stream())
                    .flatMap(owner -> Stream.ofNullable(owner.holder()))
                    .distinct()
                    .toList();
        }

        /** The number of malloc arenas that each hold over 5% of malloc's free memory. */
        public long arenasWithFree() {
            return sample.map().stream()
                    .filter(run -> run.kind() == MemoryKind.MALLOC_FREE
                            && run.residentBytes() > sample.bytesOf(run.kind()) / 20)
                    .map(ProcessSample.PageRun::name)
                    .distinct()
                    .count();
        }

        @Override
        public Object variant() {
            return excesses.get(0).kind;
        }
    }

    private final ProcessEvidence process;

    NativeMemoryRule(ProcessEvidence process) {
        this.process = process;
    }

    static boolean findsGrowthIn(ProcessEvidence process) {
        var rule = new NativeMemoryRule(process);
        return BOUNDS.keySet().stream().anyMatch(kind -> rule.growthOf(kind).isPresent());
    }

    @Override
    public Stream<Finding> judge() {
        return process.history.latest().stream().flatMap(this::judge);
    }

    private Stream<Finding> judge(ProcessSample sample) {
        Map<MemoryKind, ProcessHistory.Growth> growths = new EnumMap<>(MemoryKind.class);
        BOUNDS.keySet().forEach(kind -> growthOf(kind).ifPresent(growth -> growths.put(kind, growth)));
        List<MemoryKind> kinds = sample.kinds().keySet().stream()
                .filter(kind -> BOUNDS.containsKey(kind) && isMeasured(kind, sample))
                .filter(kind -> isLarge(kind, sample) || growths.containsKey(kind))
                .sorted(Comparator.comparing((MemoryKind kind) -> !growths.containsKey(kind))
                        .thenComparing(kind -> -sample.bytesOf(kind)))
                .toList();
        if (kinds.isEmpty()) {
            return Stream.empty();
        }
        List<NativeOwners.Owner> owners = NativeOwners.of(sample, process.snapshot);
        List<Excess> excesses = kinds.stream()
                .map(kind -> new Excess(
                        kind,
                        sample.bytesOf(kind),
                        growths.get(kind),
                        owners.stream()
                                .filter(owner -> owner.kind() == kind && owner.bytes() >= sample.bytesOf(kind) / 10)
                                .limit(MOST_OWNERS)
                                .toList()))
                .toList();
        boolean trims = kinds.get(0) == MemoryKind.MALLOC_FREE && process.vm().jdk() >= FIRST_JDK_WITH_PERIODIC_TRIM;
        return process.found(
                RuleName.NATIVE_MEMORY,
                new OutsideHeap(excesses, sample, process.snapshot != null),
                Finding.Severity.WARNING,
                Optional.ofNullable(growths.get(kinds.get(0)))
                        .map(ProcessHistory.Growth::stretch)
                        .orElse(Stretch.at(sample.safepoint(), sample.micros())),
                trims ? process.remedies.flags("-XX:TrimNativeHeapInterval=5000") : Remedy.NONE);
    }

    /** Native Memory Tracking may count each stack's full size, and "other" may include the heap. */
    private static boolean isMeasured(MemoryKind kind, ProcessSample sample) {
        return kind == MemoryKind.STACKS
                ? !sample.isEstimate()
                : kind != MemoryKind.OTHER || sample.kinds().containsKey(MemoryKind.JAVA_HEAP);
    }

    private boolean isLarge(MemoryKind kind, ProcessSample sample) {
        long heap = sample.kinds().getOrDefault(MemoryKind.JAVA_HEAP, process.largestCapacity());
        return sample.bytesOf(kind) >= (isMixed(kind) ? 2 : 1) * requireNonNull(BOUNDS.get(kind)).size * MEGABYTE
                && sample.bytesOf(kind) > LEAST_SHARE_OF_HEAP * heap;
    }

    /** If the source cannot tell the kinds apart, "other" also includes Metaspace, code and stacks. */
    private boolean isMixed(MemoryKind kind) {
        return kind == MemoryKind.OTHER
                && process.history
                        .latest()
                        .filter(sample -> !sample.kinds().containsKey(MemoryKind.METASPACE))
                        .isPresent();
    }

    /** The JVM itself calls malloc for each loaded class and compiled method, so malloc must outgrow those two. */
    private Optional<ProcessHistory.Growth> growthOf(MemoryKind kind) {
        long least = (isMixed(kind) ? 2 : 1) * requireNonNull(BOUNDS.get(kind)).growth * MEGABYTE;
        boolean growsAtStartUp = kind == MemoryKind.METASPACE || isMixed(kind);
        return process.history
                .growthOf(sample -> sample.bytesOf(kind), least)
                .filter(growth -> !growsAtStartUp
                        || growth.stretch().toMicros() - process.process().startMicros() >= START_UP_MICROS)
                .filter(growth -> kind != MemoryKind.MALLOC
                        || process.history
                                .growthOf(
                                        sample -> sample.bytesOf(kind)
                                                - sample.bytesOf(MemoryKind.METASPACE)
                                                - sample.bytesOf(MemoryKind.CODE),
                                        least)
                                .isPresent());
    }
}
