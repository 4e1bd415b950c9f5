package org.heapspy.sim.marking;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.heapspy.sim.MarkingRuns;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.jspecify.annotations.Nullable;

/** Marks a submission by running {@link MarkingRuns} in a new JVM, with limits on time and memory. */
public record MarkingProcess(List<Path> scenarios, Duration timeLimit) {
    public static final int HEAP_MEGABYTES = 256;
    private static final int LONGEST_FAULT = 2000;

    /** Throws only if the process cannot be started. A faulty submission gives a verdict. */
    public Verdict mark(Submission submission) throws IOException, InterruptedException {
        Path collector;
        try {
            collector = submission.collector().toAbsolutePath();
        } catch (SourceException e) {
            return new Verdict(submission.name(), e.getMessage());
        } catch (IOException | UncheckedIOException e) {
            return new Verdict(submission.name(), "It cannot be read (" + e.getMessage() + ").");
        }
        Path report = Files.createTempFile("heapspy-mark", ".txt");
        try {
            boolean ended = run(collector, report);
            String fault = faultIn(report, ended);
            return new Verdict(
                    submission.name(),
                    fault == null
                            ? null
                            : fault.replace(collector.toString(), String.valueOf(collector.getFileName())));
        } finally {
            Files.deleteIfExists(report);
        }
    }

    /** Returns whether the process ended in time. Its output is discarded, and its input is closed. */
    private boolean run(Path collector, Path report) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + HEAP_MEGABYTES + "m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                MarkingRuns.class.getName(),
                report.toString(),
                collector.toString()));
        scenarios.forEach(scenario -> command.add(scenario.toString()));
        Process process = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        Thread onExit = Threads.onExit(() -> end(process));
        try {
            process.getOutputStream().close();
            return process.waitFor(timeLimit.toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            end(process);
            process.waitFor();
            Threads.cancelOnExit(onExit);
        }
    }

    private static void end(Process process) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    private @Nullable String faultIn(Path report, boolean ended) throws IOException {
        String said;
        try (InputStream in = Files.newInputStream(report)) {
            said = new String(in.readNBytes(LONGEST_FAULT), UTF_8);
        }
        if (said.equals(MarkingRuns.PASSED)) {
            return null;
        } else if (said.startsWith(MarkingRuns.FAILED)) {
            return said.substring(MarkingRuns.FAILED.length());
        }
        return (said.startsWith(MarkingRuns.RUNNING) ? said.substring(MarkingRuns.RUNNING.length()) + ": " : "")
                + (ended
                        ? "The process ended with no verdict. The collector has exited, or has used up its "
                                + HEAP_MEGABYTES + " MB."
                        : "The collector was stopped at the time limit of " + timeLimit.toSeconds() + " s.");
    }
}
