package org.heapspy.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.memory.JvmMemory;
import org.heapspy.hotspot.memory.MemoryObstacle;
import org.heapspy.hotspot.memory.ProcessSampler;
import org.heapspy.model.Bytes;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;

/** Times a sample of a process of 4 GB, and follows each piece of advice for memory that malloc has kept. */
public final class NativeMemory {
    private static final String PROGRAM = "protocol/src/test/resources/programs/OffHeap.java";
    private static final int SAMPLES = 21;

    private NativeMemory() {}

    public static void main(String[] args) throws IOException, InterruptedException, MemoryObstacle.Found {
        Process large = start("held", Map.of(), "-Xms4g", "-Xmx4g", "-XX:+AlwaysPreTouch");
        try (JvmMemory memory = JvmMemory.open(procOf(large), new JvmFacts())) {
            var sampler = new ProcessSampler(procOf(large), memory);
            long[] millis = new long[SAMPLES];
            long bytes = 0;
            for (int at = 0; at < SAMPLES; at++) {
                long start = System.nanoTime();
                bytes = sampler.sample().orElseThrow().totalBytes();
                millis[at] = (System.nanoTime() - start) / 1_000_000;
            }
            long first = millis[0];
            Arrays.sort(millis);
            System.out.printf(
                    "a sample of %s: %d ms at the median, and %d ms for the first%n",
                    Bytes.text(bytes), millis[SAMPLES / 2], first);
        } finally {
            large.destroy();
        }
        report("as it is", start("arenas", Map.of()));
        Process trimmed = start("arenas", Map.of());
        Launcher.jcmd(trimmed, "System.trim_native_heap");
        report("after a trim", trimmed);
        report("with MALLOC_ARENA_MAX=2", start("arenas", Map.of("MALLOC_ARENA_MAX", "2")));
        Process trimming = start("arenas", Map.of(), "-XX:TrimNativeHeapInterval=5000");
        Thread.sleep(6000);
        report("with TrimNativeHeapInterval", trimming);
    }

    private static Process start(String mode, Map<String, String> environment, String... options) throws IOException {
        var command = new ProcessBuilder(
                Launcher.JAVA_BIN + "java", "-XX:+UseG1GC", "-Xmx128m", "-XX:MaxDirectMemorySize=1g");
        command.command().addAll(List.of(options));
        command.command().addAll(List.of(PROGRAM, mode));
        command.environment().putAll(environment);
        Process program = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        if (program.inputReader(UTF_8).lines().noneMatch("ready"::equals)) {
            throw new IOException("the program did not start");
        }
        return program;
    }

    private static void report(String name, Process program) throws IOException, MemoryObstacle.Found {
        try (JvmMemory memory = JvmMemory.open(procOf(program), new JvmFacts())) {
            ProcessSample sample =
                    new ProcessSampler(procOf(program), memory).sample().orElseThrow();
            System.out.printf(
                    "%s: %s resident, of which malloc keeps %s%n",
                    name, Bytes.text(sample.totalBytes()), Bytes.text(sample.bytesOf(MemoryKind.MALLOC_FREE)));
        } finally {
            program.destroy();
        }
    }

    private static Path procOf(Process program) {
        return Path.of("/proc", Long.toString(program.pid()));
    }
}
