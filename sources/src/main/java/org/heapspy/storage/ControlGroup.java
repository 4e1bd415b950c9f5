package org.heapspy.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A cgroup of version 1 or 2 that limits memory. {@code usedBytes} leaves out the cache that the kernel can reclaim. */
public record ControlGroup(long limitBytes, long usedBytes) {
    /** Cgroup version 1 writes a number close to Long.MAX_VALUE when there is no limit. */
    private static final long NO_LIMIT = 1L << 62;

    /** The names that one version of cgroups has for a group's figures. */
    private record Version(String controller, String limit, String usage, String reclaimable) {}

    private static final List<Version> VERSIONS = List.of(
            new Version("", "memory.max", "memory.current", "inactive_file"),
            new Version("memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"));

    /** The groups that limit a process's memory, given its folder in procfs and the cgroup mount point. */
    public static List<ControlGroup> limiting(Path process, Path cgroups) throws IOException {
        List<ControlGroup> groups = new ArrayList<>();
        for (String line : linesOf(process.resolve("cgroup"))) {
            String[] parts = line.split(":", 3);
            for (Version version : VERSIONS) {
                if (List.of(parts[1].split(",", -1)).contains(version.controller)) {
                    Path mount = cgroups.resolve(parts[1]);
                    // Every ancestor group limits the process too. A container may see only the top of this path.
                    for (Path group = Path.of(mount + parts[2]);
                            group != null && group.startsWith(mount);
                            group = group.getParent()) {
                        read(group, version).ifPresent(groups::add);
                    }
                }
            }
        }
        return groups;
    }

    static OptionalLong figure(Path file, String name) throws IOException {
        return linesOf(file).stream()
                .map(line -> line.split("\\s+", -1))
                .filter(words -> words[0].equals(name))
                .mapToLong(words -> Long.parseLong(words[1]))
                .findFirst();
    }

    private static Optional<ControlGroup> read(Path group, Version version) throws IOException {
        Path file = group.resolve(version.limit);
        String limit = Files.isReadable(file) ? Files.readString(file).strip() : "max";
        if (limit.equals("max") || Long.parseLong(limit) >= NO_LIMIT) {
            return Optional.empty();
        }
        long used =
                Long.parseLong(Files.readString(group.resolve(version.usage)).strip());
        long reclaimable =
                figure(group.resolve("memory.stat"), version.reclaimable).orElse(0);
        return Optional.of(new ControlGroup(Long.parseLong(limit), Math.max(0, used - reclaimable)));
    }

    /** A kernel may lack any of these files. */
    private static List<String> linesOf(Path file) throws IOException {
        return Files.exists(file) ? Files.readAllLines(file) : List.of();
    }
}
