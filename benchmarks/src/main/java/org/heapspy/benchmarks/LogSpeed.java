package org.heapspy.benchmarks;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;

/** Times {@code info} on G1 logs that a real JVM has just written, against GCViewer's summary of them, start-up included. */
public final class LogSpeed {
    private static final int ROUNDS = 5;

    private LogSpeed() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        try (var launcher = new Launcher()) {
            for (int pauses : new int[] {100, 60_000}) {
                Path log = logOf(pauses, launcher.folder());
                var viewer = new ProcessBuilder(
                                Launcher.JAVA_BIN + "java",
                                "-Djava.awt.headless=true",
                                "-cp",
                                "benchmarks/target/gcviewer.jar",
                                "com.tagtraum.perf.gcviewer.GCViewer",
                                log.toString(),
                                launcher.folder().resolve("summary.csv").toString())
                        .redirectErrorStream(true);
                double[][] seconds = new double[2][ROUNDS];
                for (int round = 0; round < ROUNDS; round++) {
                    seconds[0][round] = secondsOf(System.nanoTime(), launcher.start("info", log.toString()));
                    seconds[1][round] = secondsOf(System.nanoTime(), viewer.start());
                }
                Stream.of(seconds).forEach(Arrays::sort);
                double ours = seconds[0][ROUNDS / 2];
                double theirs = seconds[1][ROUNDS / 2];
                System.out.printf(
                        "%,d pauses in %s: %.2f s against GCViewer's %.2f s, so %.1f times as fast%n",
                        pauses, Bytes.text(Files.size(log)), ours, theirs, theirs / ours);
            }
        }
    }

    private static Path logOf(int pauses, Path folder) throws IOException, InterruptedException {
        Path whole = folder.resolve("whole.log");
        Process churn =
                Churn.start("-Xms256m", "-Xmx256m", "-Xmn3m", "-Dkept=1", "-Xlog:gc*:file=" + whole + "::filecount=0");
        Churn.allocate(churn, 3 * pauses);
        churn.getOutputStream().close();
        churn.waitFor();
        Path log = folder.resolve(pauses + ".log");
        try (Stream<String> lines = Files.lines(whole);
                var kept = new PrintWriter(Files.newBufferedWriter(log))) {
            lines.takeWhile(line -> !line.contains(" GC(" + pauses + ") ")).forEach(kept::println);

            return log;
        }
    }

    private static double secondsOf(long start, Process process) throws IOException, InterruptedException {
        process.getInputStream().transferTo(OutputStream.nullOutputStream());
        if (process.waitFor() != 0) {
            throw new IOException("a reader failed");
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
