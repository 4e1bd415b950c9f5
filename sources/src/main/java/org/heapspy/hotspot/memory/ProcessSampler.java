package org.heapspy.hotspot.memory;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.heapspy.storage.ControlGroup;
import org.jspecify.annotations.Nullable;

/** Says where the resident memory of a running JVM is. It only reads, and the JVM runs on. For one thread at a time. */
public final class ProcessSampler {
    private static final Pattern OTHER_ALLOCATOR = Pattern.compile("/(lib(je|tc|mi)malloc|ld-musl)[^/]*$");
    private static final Pattern GLIBC = Pattern.compile("/libc(\\.so\\.6|-2\\.\\d+\\.so)");

    private final Path proc;
    private final @Nullable JvmMemory jvm;
    private final ArenaWalks walks = new ArenaWalks();
    private @Nullable VmRanges vm;

    /** {@code proc} is the JVM's folder in procfs, and {@code jvm} is null if its memory cannot be read. */
    public ProcessSampler(Path proc, @Nullable JvmMemory jvm) {
        this.proc = proc;
        this.jvm = jvm;
    }

    /** A sample whose time is left 0. Empty if the process has ended or its memory map cannot be read. */
    public Optional<ProcessSample> sample() {
        try (FileChannel pagemap = jvm == null ? null : FileChannel.open(proc.resolve("pagemap"))) {
            if (jvm != null) {
                vm = vm == null ? new VmRanges(jvm) : vm;
                vm.update();
            }
            List<Smaps.Area> areas = Smaps.of(proc);
            return areas.isEmpty() ? Optional.empty() : Optional.of(sampleOf(areas, pagemap));
        } catch (IOException | TornReadException | UnknownJvmException e) {
            return Optional.empty();
        }
    }

    /** The tightest limit, from the process's own view of the cgroups. */
    static ProcessSample.Container containerOf(Path proc) throws IOException {
        return ControlGroup.limiting(proc, proc.resolve("root/sys/fs/cgroup")).stream()
                .min(Comparator.comparingLong(ControlGroup::limitBytes))
                .map(group -> new ProcessSample.Container(group.limitBytes(), group.usedBytes()))
                .orElse(ProcessSample.Container.NONE);
    }

    private ProcessSample sampleOf(List<Smaps.Area> areas, @Nullable FileChannel pagemap) throws IOException {
        boolean isGlibc = maps(areas, GLIBC) && !maps(areas, OTHER_ALLOCATOR);
        if (vm != null) {
            vm.memory.forget();
        }
        walks.beginSample();
        var map = new ProcessMap(areas, vm, pagemap, isGlibc, walks);
        Map<MemoryKind, Long> kinds = new EnumMap<>(MemoryKind.class);
        map.runs.forEach(run -> kinds.merge(run.kind(), run.residentBytes(), Long::sum));
        if (map.aliasedBytes > 0) {
            kinds.merge(MemoryKind.GC, map.aliasedBytes, Long::sum);
        }
        if (vm != null && vm.directBlocks != null) {
            kinds.putIfAbsent(MemoryKind.DIRECT_BUFFERS, 0L);
        }
        ProcessSample.Allocator notWalked = isGlibc ? ProcessSample.Allocator.UNKNOWN : ProcessSample.Allocator.OTHER;
        return new ProcessSample(
                0,
                0,
                0,
                vm == null ? ProcessSample.Basis.MAPPINGS : ProcessSample.Basis.RESIDENT,
                walks.hasWalkedAny() ? ProcessSample.Allocator.GLIBC : notWalked,
                kinds,
                map.aliasedBytes,
                areas.stream().mapToLong(Smaps.Area::swapBytes).sum(),
                containerOf(proc),
                List.copyOf(map.runs));
    }

    private static boolean maps(List<Smaps.Area> areas, Pattern library) {
        return areas.stream().map(Smaps.Area::name).distinct().anyMatch(library.asPredicate());
    }
}
