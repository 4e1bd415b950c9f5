package org.heapspy.cli;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.analysis.conditions.ConditionChecker;
import org.heapspy.export.Captures;
import org.heapspy.export.SnapshotDump;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.recording.RecentRecording;
import org.heapspy.source.HeapCopier;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
import org.heapspy.storage.FileErrors;
import org.heapspy.text.FreezeText;
import org.heapspy.text.NumberText;
import org.jspecify.annotations.Nullable;

/** Keeps the last minutes of a JVM's run, and saves them when a condition holds or the JVM ends. */
final class CapturingSink implements Sink, Closeable {
    /** {@code maxFreeze} is null if no dump is wanted. */
    record Plan(
            Function<Run, List<Condition>> conditions,
            Captures captures,
            Duration keep,
            @Nullable Duration maxFreeze) {}

    private final Source source;
    private final Plan plan;
    private final Terminal terminal;
    private final RecentRecording recent;
    private final Map<String, ConditionChecker> checkers = new LinkedHashMap<>();
    private @Nullable Frame last;
    /** Saving waits for the next frame, so that the recording includes the reports of the matching collection. */
    private @Nullable Hit unsaved;

    private CompletableFuture<?> dumping = CompletableFuture.completedFuture(null);
    private boolean jvmEnded;
    private volatile boolean failed;

    private record Hit(String reason, Captures.Capture capture) {}

    CapturingSink(Source source, Plan plan, Terminal terminal) {
        this.source = source;
        this.plan = plan;
        this.terminal = terminal;
        recent = new RecentRecording(plan.keep);
    }

    @Override
    public void begin(Run run) {
        plan.conditions
                .apply(run)
                .forEach(condition -> checkers.put(
                        condition.text(), new ConditionChecker(condition, transition -> ConditionChecker.UNKNOWN)));
        recent.begin(run);
        terminal.error("Watching. A capture is saved when "
                + Stream.concat(checkers.keySet().stream(), Stream.of("the JVM ends"))
                        .collect(Collectors.joining(", or when "))
                + ".");
    }

    @Override
    public void frame(Frame frame) {
        save();
        if (plan.captures.areAllTaken() && dumping.isDone()) {
            source.close();
        }
        recent.frame(frame);
        last = frame;
        test(frame.safepoint().index(), frame, null);
    }

    @Override
    public void report(Report report) {
        recent.report(report);
        if (report instanceof GcCollection ended) {
            test(
                    ended.lastSafepoint(),
                    last != null && last.safepoint().index() == ended.lastSafepoint() ? last : null,
                    ended);
        }
        jvmEnded |= report instanceof Report.Status status && status.state() == Report.ProgramState.ENDED;
    }

    @Override
    public void warning(Warning warning) {
        recent.warning(warning);
    }

    /** Call this after the source has ended. */
    void finish() {
        if (jvmEnded && unsaved == null && !plan.captures.areAllTaken()) {
            unsaved = new Hit(
                    "The JVM has ended" + (plan.maxFreeze == null ? "" : ", so it cannot be dumped"),
                    plan.captures.next());
        }
        save();
        dumping.join();
        if (last != null) {
            terminal.error(
                    plan.captures.isEmpty()
                            ? "Nothing was captured."
                            : "'heapspy info FILE' says what a capture shows.");
        }
    }

    boolean hasFailed() {
        return failed;
    }

    @Override
    public void close() throws IOException {
        recent.close();
    }

    private void test(long safepoint, @Nullable Frame frame, @Nullable GcCollection ended) {
        checkers.forEach((text, checker) -> {
            if (checker.holds(safepoint, frame, ended)
                    && unsaved == null
                    && dumping.isDone()
                    && plan.captures.isDue()) {
                Captures.Capture capture = plan.captures.next();
                unsaved = new Hit(text + " holds at #" + safepoint, capture);
                Duration maxFreeze = plan.maxFreeze;
                if (maxFreeze != null) {
                    dumping = CompletableFuture.runAsync(
                                    () -> dump(capture.dump(), maxFreeze), job -> Threads.start("dump", job))
                            // Only a collection frees the heap copy, and heapspy allocates too little to trigger one.
                            .thenRun(System::gc);
                }
            }
        });
    }

    private void save() {
        Hit hit = unsaved;
        unsaved = null;
        if (hit != null) {
            try {
                Duration span = recent.saveAs(hit.capture.recording());
                tell(hit.reason + ". The last " + NumberText.briefDuration(span.toNanos() / 1000) + " are in "
                        + hit.capture.recording());
            } catch (IOException e) {
                fail(hit.capture.recording(), FileErrors.reason(e));
            }
        }
    }

    private void dump(Path file, Duration maxFreeze) {
        try {
            HeapCopier.Snapshot snapshot = source.heapCopier()
                    .orElseThrow(() -> new IOException("heapspy cannot read this JVM's memory"))
                    .copy(maxFreeze, share -> {});
            SnapshotDump.write(snapshot, file, true, share -> {});
            tell(FreezeText.of(snapshot.freeze()) + " Its heap is in " + file);
        } catch (IOException e) {
            fail(file, FileErrors.reason(e));
        }
    }

    private synchronized void tell(String line) {
        try {
            terminal.print(line);
        } catch (IOException ignored) {
            // The watch must continue even if the terminal has closed.
        }
    }

    private void fail(Path file, String cause) {
        failed = true;
        terminal.error("Cannot write " + file + ": " + cause + ".");
    }
}
