package org.heapspy.benchmarks;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.file.FileSource;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.SourceException;

/** Times {@code info} and {@code report} on a log of a million collections, and then its reading with and without judging it. */
public final class FindingsCost {
    private static final int COLLECTIONS = 1_000_000;

    private FindingsCost() {}

    public static void main(String[] args) throws IOException, SourceException, InterruptedException {
        try (var launcher = new Launcher()) {
            Path log = launcher.folder().resolve("gc.log");
            try (BufferedWriter out = Files.newBufferedWriter(log)) {
                out.write("[0.003s][info][gc] Using G1\n");
                for (int id = 0; id < COLLECTIONS; id++) {
                    out.write(line(id) + "\n");
                }
            }
            System.out.println(Race.text(new Race()
                    .with("info", "./heapspy info \"$INPUT\"")
                    .with("report", "./heapspy " + Reports.ARGUMENTS)
                    .run(log, 3)));
            for (int round = 0; round < 4; round++) {
                long start = System.nanoTime();
                new FileSource(log).run(frame -> {});
                long read = System.nanoTime();
                int found = judge(log).size();
                long judged = System.nanoTime();
                System.out.printf(
                        "reading %.2f s, with %d findings %.2f s: %+.0f%%%n",
                        (read - start) / 1e9,
                        found,
                        (judged - read) / 1e9,
                        100.0 * (judged - read) / (read - start) - 100);
            }
        }
    }

    static List<Finding> judge(Path log) throws SourceException {
        AnalysedRun run = AnalysedRun.streamed(AnalysedRun.Part.FINDINGS);
        new FileSource(log).run(run);
        return run.diagnosis().findings();
    }

    private static String line(int id) {
        int live = 20 + id / 10_000;
        return String.format(
                Locale.ROOT,
                "[%.3fs][info][gc] GC(%d) Pause %s %dM->%dM(256M) 1.250ms",
                1 + id / 10.0,
                id,
                id % 1000 == 999 ? "Full (G1 Compaction Pause)" : "Young (Normal) (G1 Evacuation Pause)",
                live + 100,
                live);
    }
}
