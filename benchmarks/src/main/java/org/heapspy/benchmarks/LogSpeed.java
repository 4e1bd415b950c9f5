package org.heapspy.benchmarks;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.heapspy.model.Bytes;

/** Times {@code info} on G1 logs that a real JVM has just written, against the baseline release and GCViewer's summary, start-up included. */
public final class LogSpeed {
    private static final int ROUNDS = 5;

    private LogSpeed() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        try (var launcher = new Launcher()) {
            Race race = Race.ofReleases("info \"$INPUT\"")
                    .with(
                            "GCViewer",
                            Launcher.JAVA_BIN
                                    + "java -Djava.awt.headless=true -cp benchmarks/target/gcviewer.jar com.tagtraum.perf.gcviewer.GCViewer \"$INPUT\" \"$SCRATCH/summary.csv\"");
            for (int pauses : new int[] {100, 60_000}) {
                Path log = logOf(pauses, launcher.folder());
                System.out.printf(
                        "%,d pauses in %s: %s%n",
                        pauses,
                        Bytes.text(Files.size(log)),
                        Race.text(race.run(log, pauses < 1000 ? 3 * ROUNDS : ROUNDS)));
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
}
