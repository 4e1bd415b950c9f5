package org.heapspy.hotspot.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.linesOf;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.OffHeapJvm;
import org.heapspy.testing.Waiting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledOnOs(OS.LINUX)
class ProcessSamplerTest {
    private static final long MB = 1 << 20;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"17, G1", "17, Z", "17, Parallel", "21, Serial", "21, Shenandoah", "25, G1", "25, Z"})
    void theKindsAddUpToTheKernelsFigureAndLittleIsOther(int jdk, String collector) throws Exception {
        try (var jvm = new OffHeapJvm(Jdks.of(jdk), folder, "held", "-XX:+Use" + collector + "GC");
                var memory = JvmMemory.open(jvm.proc(), new JvmFacts())) {
            var sampler = new ProcessSampler(jvm.proc(), memory);
            // The program runs on, so the kernel's figure may be of another moment.
            Waiting.eventually(Duration.ofSeconds(20), () -> {
                ProcessSample sample = sampler.sample().orElseThrow();
                long kernels = 1024
                        * Long.parseLong(linesOf(jvm.proc().resolve("smaps_rollup"))
                                .get(1)
                                .replaceAll("\\D", ""));

                assertThat(sample.totalBytes() + sample.aliasedBytes()).isCloseTo(kernels, within(2 * MB));
                assertThat(sample.bytesOf(MemoryKind.DIRECT_BUFFERS)).isBetween(150 * MB, 151 * MB);
                assertThat(sample.bytesOf(MemoryKind.MALLOC)).isBetween(20 * MB, 45 * MB);
                assertThat(sample.bytesOf(MemoryKind.JAVA_HEAP)).isBetween(MB, 128 * MB);
                assertThat(sample.bytesOf(MemoryKind.METASPACE)).isPositive();
                assertThat(sample.bytesOf(MemoryKind.OTHER)).isLessThan(sample.totalBytes() / 20);
                assertThat(sample.map()).extracting(ProcessSample.PageRun::name).contains("courier-7");
            });
        }
    }

    @Test
    void whatMallocKeepsIsWhatATrimGivesBack() throws Exception {
        try (var jvm = new OffHeapJvm(Jdks.of(21), folder, "freed");
                var memory = JvmMemory.open(jvm.proc(), new JvmFacts())) {
            var sampler = new ProcessSampler(jvm.proc(), memory);
            Waiting.eventually(
                    Duration.ofSeconds(20),
                    () -> assertThat(sampler.sample().orElseThrow().bytesOf(MemoryKind.MALLOC_FREE))
                            .isGreaterThan(100 * MB));
            ProcessSample before = sampler.sample().orElseThrow();
            jvm.jcmd("System.trim_native_heap");
            ProcessSample after = sampler.sample().orElseThrow();

            assertThat(before.bytesOf(MemoryKind.MALLOC_FREE))
                    .isCloseTo(outsideHeap(before) - outsideHeap(after), within(6 * MB));
        }
    }

    @Test
    void anArenaThatGrowsDuringTheSampleIsStillMallocs() throws Exception {
        try (var jvm = new OffHeapJvm(Jdks.OURS, folder, "unclosed");
                var memory = JvmMemory.open(jvm.proc(), new JvmFacts())) {
            var sampler = new ProcessSampler(jvm.proc(), memory);
            for (long malloc = 0; malloc < 100 * MB; ) {
                ProcessSample sample = sampler.sample().orElseThrow();
                malloc = sample.bytesOf(MemoryKind.MALLOC);

                assertThat(sample.bytesOf(MemoryKind.OTHER)).isLessThan(8 * MB);
            }
        }
    }

    @Test
    void withoutTheRightToReadItGoesByTheMappingsAndGuessesNothing() throws Exception {
        try (var jvm = new OffHeapJvm(Jdks.OURS, folder, "held")) {
            ProcessSample sample = new ProcessSampler(jvm.proc(), null).sample().orElseThrow();

            assertThat(sample.basis()).isEqualTo(ProcessSample.Basis.MAPPINGS);
            assertThat(sample.kinds())
                    .containsOnlyKeys(MemoryKind.FILES, MemoryKind.STACKS, MemoryKind.MALLOC, MemoryKind.OTHER);
            assertThat(sample.bytesOf(MemoryKind.OTHER)).isGreaterThan(150 * MB);
        }
    }

    @Test
    void aJvmThatHasEndedHasNoSample() throws Exception {
        try (var jvm = new OffHeapJvm(Jdks.OURS, folder, "healthy");
                var memory = JvmMemory.open(jvm.proc(), new JvmFacts())) {
            jvm.process.destroyForcibly().onExit().join();

            assertThat(new ProcessSampler(jvm.proc(), memory).sample()).isEmpty();
        }
    }

    @Test
    void theTightestLimitOfVersionTwoCountsAndSoDoesSwap() throws IOException {
        write("cgroup", "0::/pod/app\n");
        write("root/sys/fs/cgroup/pod/app/memory.max", "9000\n");
        write("root/sys/fs/cgroup/pod/app/memory.current", "100\n");
        write("root/sys/fs/cgroup/pod/memory.max", "8000\n");
        write("root/sys/fs/cgroup/pod/memory.current", "7000\n");
        write("root/sys/fs/cgroup/pod/memory.stat", "inactive_file 1000\n");
        write(
                "smaps",
                "1000-2000 r-xp 00000000 08:01 7 /lib/ld-musl-x86_64.so.1\nRss:  4 kB\nPss:  4 kB\nSwap:  8 kB\nVmFlags: rd\n");

        ProcessSample sample = new ProcessSampler(folder, null).sample().orElseThrow();

        assertThat(sample.container()).isEqualTo(new ProcessSample.Container(8000, 6000));
        assertThat(sample.otherChargesBytes()).isEqualTo(6000 - 4096);
        assertThat(sample.swapBytes()).isEqualTo(8192);
        assertThat(sample.allocator()).isEqualTo(ProcessSample.Allocator.OTHER);
    }

    @Test
    void aMappingThatGrowsWhileTheFileIsReadCountsOnce() throws IOException {
        write(
                "smaps",
                "1000-2000 rw-p 0 0:0 0 \nRss:  4 kB\nVmFlags: rd\n1000-3000 rw-p 0 0:0 0 \nRss:  8 kB\nVmFlags: rd\n");

        assertThat(new ProcessSampler(folder, null).sample().orElseThrow().totalBytes())
                .isEqualTo(8192);
    }

    @ParameterizedTest
    @CsvSource({"536870912, 536870912", "9223372036854771712, -1"})
    void aContainerOfVersionOneHasItsGroupAtTheTop(String written, long limit) throws IOException {
        write("cgroup", "4:memory:/docker/1f\n");
        write("root/sys/fs/cgroup/memory/memory.limit_in_bytes", written);
        write("root/sys/fs/cgroup/memory/memory.usage_in_bytes", "4000");

        assertThat(ProcessSampler.containerOf(folder).limitBytes()).isEqualTo(limit);
    }

    private static long outsideHeap(ProcessSample sample) {
        return sample.totalBytes() - sample.bytesOf(MemoryKind.JAVA_HEAP);
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), text);
    }
}
