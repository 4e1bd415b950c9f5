package org.heapspy.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Measures what being watched costs a JVM for each collection. */
public final class Overhead {
    private static final int MEGABYTES = 20_000;

    private Overhead() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        for (int regions : new int[] {256, 2048}) {
            Process churn = Churn.start("-Xms" + regions + "m", "-Xmx" + regions + "m", "-Xmn128m");
            try (var launcher = new Launcher()) {
                Churn.allocate(churn, MEGABYTES);
                double alone = Churn.allocate(churn, MEGABYTES);
                Path recording = launcher.folder().resolve("run.heapspy");
                Process watcher = launcher.start("record", "pid:" + churn.pid(), "-o", recording.toString());
                while (watcher.isAlive() && !Files.exists(recording)) {
                    Thread.sleep(100);
                }
                Churn.allocate(churn, MEGABYTES);
                double watched = Churn.allocate(churn, MEGABYTES);
                watcher.destroy();
                watcher.waitFor();
                System.out.printf(
                        "%,d regions: a collection every %.1f ms alone, %.1f ms watched, %.1f ms afterwards%n",
                        regions, alone, watched, Churn.allocate(churn, MEGABYTES));
            } finally {
                churn.destroy();
            }
        }
    }
}
