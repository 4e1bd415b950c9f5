package org.heapspy.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** An application's own longest stop under {@code heapspy dump} and under {@code jcmd GC.heap_dump}. The arguments are heap sizes in MB. */
public final class Freezes {
    private static final int ROUNDS = Integer.getInteger("rounds", 3);

    private Freezes() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        System.out.println("     MB   jcmd, ms   heapspy, ms   ratio");
        for (String size : args.length == 0 ? List.of("100", "500", "2000") : List.of(args)) {
            int megabytes = Integer.parseInt(size);
            double[] theirs = new double[ROUNDS];
            double[] ours = new double[ROUNDS];
            try (var launcher = new Launcher();
                    DumpedJvm jvm =
                            Ticker.start(megabytes, 256, "-XX:+UseG1GC", "-Xmx" + (2 * megabytes + 100) + "m")) {
                Path file = launcher.folder().resolve("heap.hprof");
                for (int round = 0; round < ROUNDS; round++) {
                    Ticker.longestStopMillis(jvm);
                    jvm.dump(file);
                    theirs[round] = Ticker.longestStopMillis(jvm);
                    Files.delete(file);
                    launcher.json("dump", "pid:" + jvm.process().pid(), "-o", file.toString());
                    ours[round] = Ticker.longestStopMillis(jvm);
                    Files.delete(file);
                }
            }
            Arrays.sort(theirs);
            Arrays.sort(ours);
            System.out.printf(
                    "%7d %10.0f %13.0f %7.1f%n",
                    megabytes, theirs[ROUNDS / 2], ours[ROUNDS / 2], theirs[ROUNDS / 2] / ours[ROUNDS / 2]);
        }
    }
}
