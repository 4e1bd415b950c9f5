package org.heapspy.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.heapspy.hotspot.JvmFacts;
import org.heapspy.hotspot.live.JvmSource;
import org.heapspy.hotspot.live.Sampling;
import org.heapspy.hotspot.memory.JvmMemory;
import org.heapspy.hotspot.memory.MemoryObstacle;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;

/** Measures how much each way of watching slows a JVM with 2,048 regions, and how long a sample takes. */
public final class Overhead {
    private static final int MEGABYTES = 12_000;
    private static final int ROUNDS = 5;
    private static final int SAMPLES = 3000;

    private Overhead() {}

    public static void main(String[] args) throws IOException, InterruptedException, MemoryObstacle.Found {
        Map<String, Optional<Sampling>> ways = new LinkedHashMap<>();
        ways.put("alone", Optional.empty());
        ways.put("rate=30", Optional.of(Sampling.only(30)));
        ways.put("as in the window", Optional.of(Sampling.FOR_WINDOW));
        ways.put("by a command", Optional.of(Sampling.FOR_COMMANDS));
        ways.put("by its log", Optional.of(Sampling.NONE));
        Map<String, List<Churn.Pace>> paces = new LinkedHashMap<>();
        Process churn = Churn.start("-Xms2g", "-Xmx2g", "-Xmn128m");
        try {
            Churn.allocate(churn, MEGABYTES);
            timeSamples(churn);
            for (int round = 0; round < ROUNDS; round++) {
                for (Map.Entry<String, Optional<Sampling>> way : ways.entrySet()) {
                    paces.computeIfAbsent(way.getKey(), name -> new ArrayList<>())
                            .add(paceOf(churn, way.getValue()));
                }
            }
        } finally {
            churn.destroy();
        }
        paces.forEach((name, all) -> System.out.printf(
                "%s: a collection every %s, a pause of %s%n",
                name, spread(all, Churn.Pace::cycle), spread(all, Churn.Pace::pause)));
    }

    private static void timeSamples(Process churn) throws IOException, MemoryObstacle.Found {
        try (JvmMemory memory = JvmMemory.open(Path.of("/proc/" + churn.pid()), new JvmFacts())) {
            long[] nanos = new long[SAMPLES];
            for (int at = 0; at < SAMPLES; at++) {
                long start = System.nanoTime();
                if (memory.sampleBetweenPauses().isEmpty()) {
                    throw new IOException("an idle JVM gave no sample");
                }
                nanos[at] = System.nanoTime() - start;
            }
            Arrays.sort(nanos);
            System.out.printf(
                    "a sample: %.2f ms at the median, %.2f ms at the 99th percentile%n",
                    nanos[SAMPLES / 2] / 1e6, nanos[SAMPLES * 99 / 100] / 1e6);
        }
    }

    private static Churn.Pace paceOf(Process churn, Optional<Sampling> sampling)
            throws IOException, InterruptedException {
        if (sampling.isEmpty()) {
            return Churn.allocate(churn, MEGABYTES);
        }
        try (var source = new JvmSource(churn.pid(), sampling.get(), false)) {
            Threads.start("watching", () -> {
                try {
                    source.run(frame -> {});
                } catch (SourceException e) {
                    throw new IllegalStateException(e);
                }
            });
            // Wait for the tools that attaching starts, since they would compete with the program for the CPU.
            Thread.sleep(1500);
            return Churn.allocate(churn, MEGABYTES);
        }
    }

    private static String spread(List<Churn.Pace> paces, ToDoubleFunction<Churn.Pace> figure) {
        double[] sorted = paces.stream().mapToDouble(figure).sorted().toArray();
        return "%.1f ms (%.1f to %.1f)".formatted(sorted[sorted.length / 2], sorted[0], sorted[sorted.length - 1]);
    }
}
