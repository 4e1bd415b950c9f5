package org.heapspy.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.netbeans.lib.profiler.heap.HeapFactory;

/** Times heapspy and NetBeans' engine from the command to the 20 largest retainers of a dump. */
public final class HeapDumps {
    private HeapDumps() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        try (var launcher = new Launcher()) {
            double ours = Double.MAX_VALUE;
            for (int round = 0; round < 3; round++) {
                try (var fresh = new Launcher()) {
                    double first = seconds(fresh, args[0]);
                    double again = seconds(fresh, args[0]);
                    ours = Math.min(ours, first);
                    System.out.printf(
                            "heapspy %.2f s, and %.2f s with its kept indexes: %.1f times as fast%n",
                            first, again, first / again);
                }
            }
            // The engine leaves a cache beside what it opens.
            Path link = Files.createSymbolicLink(
                    launcher.folder().resolve("dump.hprof"), Path.of(args[0]).toAbsolutePath());
            long start = System.nanoTime();
            int status = new ProcessBuilder(
                            Launcher.JAVA_BIN + "java",
                            "-Xmx2g",
                            "-cp",
                            System.getProperty("java.class.path"),
                            NetBeans.class.getName(),
                            link.toString())
                    .inheritIO()
                    .start()
                    .waitFor();
            double theirs = (System.nanoTime() - start) / 1e9;
            System.out.printf("NetBeans %.1f s, status %d: %.1f times heapspy's best%n", theirs, status, theirs / ours);
        }
    }

    private static double seconds(Launcher launcher, String dump) throws IOException, InterruptedException {
        long start = System.nanoTime();
        if (launcher.start("export", dump, "--table", "objects", "--top", "20").waitFor() != 0) {
            throw new IOException("heapspy could not read " + dump);
        }
        return (System.nanoTime() - start) / 1e9;
    }

    /** The baseline. */
    public static final class NetBeans {
        private NetBeans() {}

        public static void main(String[] args) throws IOException {
            System.out.println(HeapFactory.createHeap(new File(args[0]))
                            .getBiggestObjectsByRetainedSize(20)
                            .size() + " retainers");
        }
    }
}
