package org.heapspy.open;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.tools.ToolProvider;
import org.heapspy.sim.MarkingRuns;
import org.heapspy.sim.marking.MarkingProcess;
import org.heapspy.sim.marking.Submission;
import org.heapspy.sim.marking.Verdict;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.heapspy.storage.FileErrors;
import org.jspecify.annotations.Nullable;

/** Marks the collectors that a class has handed in, as many at once as there are cores. */
public final class Marking {
    /** {@code reason} is the first fault. */
    public record Result(
            String submission, boolean passed, @Nullable String reason) {}

    private Marking() {}

    public static List<Result> of(Path folder, List<Path> scenarios, Duration timeLimit)
            throws SourceException, InterruptedException {
        if (ToolProvider.getSystemJavaCompiler() == null) {
            throw new SourceException("Marking needs a JDK, and this Java has no compiler. Run heapspy.jar with one.");
        }
        for (Path scenario : scenarios) {
            MarkingRuns.check(scenario);
        }
        var process = new MarkingProcess(scenarios, timeLimit);
        ExecutorService workers =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors(), Threads.named("marking"));
        try {
            List<Result> results = new ArrayList<>();
            for (Future<Verdict> marked : workers.invokeAll(submissionsIn(folder).stream()
                    .<Callable<Verdict>>map(submission -> () -> process.mark(submission))
                    .toList())) {
                Verdict verdict = marked.get();
                results.add(new Result(verdict.submission(), verdict.fault() == null, verdict.fault()));
            }
            return results;
        } catch (ExecutionException e) {
            throw new SourceException("Cannot run a submission (" + e.getCause() + ").", e);
        } finally {
            workers.shutdownNow();
        }
    }

    private static List<Submission> submissionsIn(Path folder) throws SourceException {
        try {
            List<Submission> submissions = Submission.in(folder);
            if (submissions.isEmpty()) {
                throw new SourceException(folder + " has no submissions. Give each student a folder in it.");
            }
            return submissions;
        } catch (IOException e) {
            throw new SourceException("Cannot list " + folder + ": " + FileErrors.reason(e) + ".", e);
        }
    }
}
