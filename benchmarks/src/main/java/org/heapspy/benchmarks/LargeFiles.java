package org.heapspy.benchmarks;

import com.sun.management.ThreadMXBean;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import org.heapspy.file.FileSource;
import org.heapspy.hotspot.Gc;
import org.heapspy.model.Bytes;
import org.heapspy.source.SourceException;

/** Times the reading of a 1 GB region log against a bare loop over its lines, and of other files as they grow. */
public final class LargeFiles {
    private LargeFiles() {}

    public static void main(String[] args) throws IOException, SourceException, InterruptedException {
        try (var launcher = new Launcher()) {
            regionLog(launcher);
            for (Enlarged kind : Enlarged.values()) {
                growth(kind, launcher.folder().resolve("sample"));
            }
        }
    }

    private static void regionLog(Launcher launcher) throws IOException, SourceException, InterruptedException {
        Path log = launcher.folder().resolve("gc.log");
        Process churn =
                Churn.start("-Xms2g", "-Xmx2g", "-Xmn16m", Gc.G1.logFlags().replace("gc.log", log.toString()));
        while (log.toFile().length() < 1 << 30) {
            Churn.allocate(churn, 200);
        }
        churn.getOutputStream().close();
        churn.waitFor();

        long start = System.nanoTime();
        var source = new FileSource(log);
        source.run(frame -> source.close());
        System.out.printf(
                "%s of region log: the first picture after %.2f s%n", Bytes.text(Files.size(log)), since(start));
        for (int round = 0; round < 3; round++) {
            start = System.nanoTime();
            long lines = 0;
            try (BufferedReader in = Files.newBufferedReader(log)) {
                while (in.readLine() != null) {
                    lines++;
                }
            }
            double bare = since(start);
            start = System.nanoTime();
            int status = launcher.start("record", log.toString(), "--overwrite", "-o", log + ".heapspy")
                    .waitFor();
            System.out.printf(
                    "  readLine %.2f s for %,d lines; record %.2f s, %.1f times that, status %d%n",
                    bare, lines, since(start), since(start) / bare, status);
        }
    }

    private static void growth(Enlarged kind, Path file) throws IOException, SourceException {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        // This warms the JIT.
        new FileSource(Files.write(file, kind.times(100))).run(frame -> {});
        for (int times : new int[] {1, 10, 100}) {
            Files.write(file, kind.times(times));
            long allocated = threads.getCurrentThreadAllocatedBytes();
            long start = System.nanoTime();
            new FileSource(file).run(frame -> {});
            System.out.printf(
                    "%s, %s: %.3f s, %s allocated%n",
                    kind,
                    Bytes.text(Files.size(file)),
                    since(start),
                    Bytes.text(threads.getCurrentThreadAllocatedBytes() - allocated));
        }
    }

    private static double since(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }
}
