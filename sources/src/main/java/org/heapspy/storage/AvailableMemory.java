package org.heapspy.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;

/** How much more memory this process can take before its machine or its container runs out. For Linux. */
public final class AvailableMemory {
    /** The names that one version of cgroups has for a group's figures. */
    private record Version(String controller, String limit, String usage, String reclaimable) {}

    private static final List<Version> VERSIONS = List.of(
            new Version("", "memory.max", "memory.current", "inactive_file"),
            new Version("memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"));

    private AvailableMemory() {}

    public static long bytes() throws IOException {
        return bytes(Path.of("/proc"), Path.of("/sys/fs/cgroup"));
    }

    static long bytes(Path proc, Path cgroups) throws IOException {
        long least = 1024
                * figure(proc.resolve("meminfo"), "MemAvailable:")
                        .orElseThrow(() -> new IOException("the system does not say how much memory is left"));
        for (String line : linesOf(proc.resolve("self/cgroup"))) {
            String[] parts = line.split(":", 3);
            for (Version version : VERSIONS) {
                if (List.of(parts[1].split(",", -1)).contains(version.controller)) {
                    Path mount = cgroups.resolve(parts[1]);
                    // Each group above ours limits it too. A container may see only the top of this path.
                    for (Path group = Path.of(mount + parts[2]);
                            group != null && group.startsWith(mount);
                            group = group.getParent()) {
                        least = Math.min(least, leftIn(group, version));
                    }
                }
            }
        }
        return Math.max(0, least);
    }

    private static long leftIn(Path group, Version version) throws IOException {
        Path file = group.resolve(version.limit);
        String limit = Files.isReadable(file) ? Files.readString(file).strip() : "max";
        if (limit.equals("max")) {
            return Long.MAX_VALUE;
        }
        long used =
                Long.parseLong(Files.readString(group.resolve(version.usage)).strip());
        return Long.parseLong(limit)
                - Math.max(
                        0,
                        used
                                - figure(group.resolve("memory.stat"), version.reclaimable)
                                        .orElse(0));
    }

    /** A kernel may lack any of these files. */
    private static List<String> linesOf(Path file) throws IOException {
        return Files.exists(file) ? Files.readAllLines(file) : List.of();
    }

    private static OptionalLong figure(Path file, String name) throws IOException {
        return linesOf(file).stream()
                .map(line -> line.split("\\s+", -1))
                .filter(words -> words[0].equals(name))
                .mapToLong(words -> Long.parseLong(words[1]))
                .findFirst();
    }
}
