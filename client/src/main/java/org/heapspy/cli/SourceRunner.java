package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
import org.heapspy.text.FreezeText;
import org.heapspy.text.NumberText;
import org.heapspy.text.WarningText;

/**
 * Runs a source for a command. It counts safepoints, prints warnings and progress, and shuts down cleanly on a signal.
 */
final class SourceRunner extends ForwardingSink {
    private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(10);

    /** How long a signal waits for a source that can simply be read again. */
    private static final Duration GRACE = Duration.ofMillis(200);

    private static final long PROGRESS_NANOS = 250_000_000;

    /** How a run ended. */
    enum Outcome {
        /** The source ended, or gave as many safepoints as were wanted. */
        DONE,
        SIGNALLED,
        SOURCE_FAILED,
        /** Writing failed, or heapspy hit an internal error. */
        ABORTED
    }

    /** Work that finishes a command's output. */
    interface Ending {
        void run(Outcome outcome) throws IOException;
    }

    private final Source source;
    private final Terminal terminal;
    private final long limit;
    private final boolean showsProgress;
    private long frames;
    private long lastSafepoint = -1;
    private double share;
    private long lastReport = System.nanoTime();
    private boolean progressIsShown;
    private boolean begun;
    private Outcome outcome = Outcome.ABORTED;
    private volatile boolean signalled;

    SourceRunner(Source source, long limit, Terminal terminal, boolean showsProgress, AnalysedRun run) {
        super(run);
        this.source = source;
        this.limit = limit;
        this.terminal = terminal;
        this.showsProgress = showsProgress && Terminal.isInteractive();
    }

    /**
     * Runs the source, and then always runs {@code ending}. A signal waits for the ending, so it must be quick. A sink
     * reports a failed write as an {@link UncheckedIOException}.
     */
    void run(Ending ending) throws SourceException, IOException {
        run(ending, source.control().isPresent());
    }

    /**
     * Reads the source for a command that does its work afterwards. A signal cancels the command, during or after
     * reading.
     */
    void readAll() throws SourceException, IOException {
        try {
            run(outcome -> {}, false);
        } catch (SourceException e) {
            if (!signalled) {
                throw e;
            }
        }
        if (signalled) {
            throw new CancellationException();
        }
    }

    /** If {@code keepsWhatArrives} is false and reading does not stop promptly, a signal exits without the ending. */
    void run(Ending ending, boolean keepsWhatArrives) throws SourceException, IOException {
        var read = new CountDownLatch(1);
        var done = new CountDownLatch(1);
        Thread hook = Threads.onExit(() -> {
            signalled = true;
            source.close();
            if (Threads.await(read, keepsWhatArrives ? SHUTDOWN_TIMEOUT : GRACE)) {
                Threads.await(done, SHUTDOWN_TIMEOUT);
            }
        });
        Closeable finishing = () -> {
            read.countDown();
            ending.run(outcome);
        };
        try (finishing;
                source) {
            read();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } finally {
            clearProgress();
            done.countDown();
            Threads.cancelOnExit(hook);
        }
    }

    @Override
    public void begin(Run run) {
        super.begin(run);
        source.freeze().ifPresent(freeze -> terminal.error(FreezeText.of(freeze)));
        begun = true;
        closeAtLimit();
    }

    @Override
    public void frame(Frame frame) {
        if (frames < limit) {
            frames++;
            lastSafepoint = frame.safepoint().index();
            super.frame(frame);
        }
        closeAtLimit();
        if (showsProgress && System.nanoTime() - lastReport > PROGRESS_NANOS) {
            lastReport = System.nanoTime();
            progressIsShown = true;
            terminal.err()
                    .format(
                            "\r%s%s ",
                            Counts.text(frames, "safepoint"), share > 0 ? ", " + NumberText.percent(share) : "");
        }
    }

    @Override
    public void warning(Warning warning) {
        clearProgress();
        terminal.error("warning: " + WarningText.of(warning));
        super.warning(warning);
    }

    @Override
    public void report(Report report) {
        // A live source may have run a few safepoints past the limit. Drop the collections that end there.
        if (!(report instanceof GcCollection collection)
                || frames < limit
                || collection.lastSafepoint() <= lastSafepoint) {
            super.report(report);
        }
    }

    @Override
    public void progress(double reached) {
        share = reached;
    }

    /** Warns the sink of lost data whenever the source ends early, for any reason. */
    private void read() throws SourceException {
        try {
            source.run(this);
        } catch (SourceException e) {
            if (begun) {
                // The command prints the failure itself.
                super.warning(Warning.of(Warning.Kind.SOURCE_FAILED, String.valueOf(e.getMessage())));
            }
            outcome = Outcome.SOURCE_FAILED;
            throw e;
        } catch (RuntimeException | OutOfMemoryError e) {
            if (begun && !(e instanceof UncheckedIOException)) {
                super.warning(Warning.of(Warning.Kind.UNEXPECTED_ERROR));
            }
            throw e;
        }
        if (signalled && begun && source.control().isEmpty()) {
            warning(Warning.of(Warning.Kind.READING_INTERRUPTED));
        }
        outcome = signalled ? Outcome.SIGNALLED : Outcome.DONE;
    }

    private void closeAtLimit() {
        if (frames >= limit) {
            source.close();
        }
    }

    private void clearProgress() {
        if (progressIsShown) {
            progressIsShown = false;
            terminal.err().format("\r%40s\r", "");
        }
    }
}
