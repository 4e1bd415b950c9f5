package org.heapspy.storage;

import java.io.IOException;
import java.nio.file.Path;

/** How much more memory this process can take before its machine or its container runs out. For Linux. */
public final class AvailableMemory {
    private AvailableMemory() {}

    public static long bytes() throws IOException {
        return bytes(Path.of("/proc"), Path.of("/sys/fs/cgroup"));
    }

    static long bytes(Path proc, Path cgroups) throws IOException {
        long least = 1024
                * ControlGroup.figure(proc.resolve("meminfo"), "MemAvailable:")
                        .orElseThrow(() -> new IOException("the system does not say how much memory is left"));
        for (ControlGroup group : ControlGroup.limiting(proc.resolve("self"), cgroups)) {
            least = Math.min(least, group.limitBytes() - group.usedBytes());
        }
        return Math.max(0, least);
    }
}
