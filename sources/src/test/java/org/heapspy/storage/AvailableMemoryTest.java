package org.heapspy.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AvailableMemoryTest {
    @TempDir
    Path folder;

    @Test
    void withNoLimitItIsTheMachines() throws IOException {
        write("proc/self/cgroup", "0::/user.slice\n");
        write("cgroup/user.slice/memory.max", "max\n");

        assertThat(available()).isEqualTo(8_192_000);
    }

    @Test
    void aGroupAboveOursLimitsItAndItsIdleFilesDoNotCount() throws IOException {
        write("proc/self/cgroup", "0::/pod/sidecar\n");
        write("cgroup/pod/sidecar/memory.max", "max\n");
        write("cgroup/pod/memory.max", "5000\n");
        write("cgroup/pod/memory.current", "4500\n");
        write("cgroup/pod/memory.stat", "anon 3000\ninactive_file 1000\n");

        assertThat(available()).isEqualTo(1500);
    }

    @Test
    void aContainerOfVersionOneSeesItsGroupAtTheTop() throws IOException {
        write("proc/self/cgroup", "5:cpu,cpuacct:/docker/1f\n4:memory:/docker/1f\n0::/\n");
        write("cgroup/memory/memory.limit_in_bytes", "5000\n");
        write("cgroup/memory/memory.usage_in_bytes", "4000\n");
        write("cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 200\n");

        assertThat(available()).isEqualTo(1200);
    }

    private long available() throws IOException {
        write("proc/meminfo", "MemTotal:  16000 kB\nMemAvailable:   8000 kB\n");
        return AvailableMemory.bytes(folder.resolve("proc"), folder.resolve("cgroup"));
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), text);
    }
}
