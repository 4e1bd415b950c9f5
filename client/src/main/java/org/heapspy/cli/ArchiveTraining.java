package org.heapspy.cli;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs commands on a log and on a dump, so that the launcher can archive the classes that they load. Its argument is the log. */
public final class ArchiveTraining {
    private ArchiveTraining() {}

    public static void main(String[] args) throws IOException {
        var silent = new Terminal(Writer.nullWriter(), new PrintWriter(Writer.nullWriter()));
        Path folder = Files.createTempDirectory("heapspy-");
        Path dump = folder.resolve("own.hprof");
        Path report = folder.resolve("own.html");
        try {
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(dump.toString(), true);
            Main.run(silent, "info", args[0]);
            for (List<String> command : List.of(
                    List.of("info"),
                    List.of("export", "--table", "findings"),
                    List.of("export", "--table", "objects", "--top", "1"),
                    List.of("report", "-o", report.toString()))) {
                Main.run(
                        silent,
                        Stream.concat(command.stream(), Stream.of("--no-cache", dump.toString()))
                                .toArray(String[]::new));
            }
        } finally {
            Files.deleteIfExists(dump);
            Files.deleteIfExists(report);
            Files.delete(folder);
        }
    }
}
