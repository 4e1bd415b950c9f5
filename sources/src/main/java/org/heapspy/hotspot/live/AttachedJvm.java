package org.heapspy.hotspot.live;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.heapspy.model.Frame;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.source.HeapCopier;
import org.heapspy.source.Sink;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** A running JVM that is joined only for snapshots of its heap. A failure says what can be done instead. */
public final class AttachedJvm implements AutoCloseable {
    private final long pid;
    private final JvmSource jvm;
    private final CompletableFuture<Run> run = new CompletableFuture<>();
    private final Queue<ProcessSample> samples = new ConcurrentLinkedQueue<>();
    private volatile @Nullable String unreadable;
    private volatile boolean closed;

    public AttachedJvm(long pid) {
        this.pid = pid;
        jvm = new JvmSource(pid, Sampling.only(1), false);
    }

    /** Returns once the JVM has been described. */
    public Run attach() throws SourceException {
        Threads.start("source", () -> {
            try {
                jvm.run(new Listener());
                run.completeExceptionally(failure(new IOException("it has ended")));
            } catch (SourceException | RuntimeException | Error e) {
                run.completeExceptionally(e);
            }
        });
        try {
            return run.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof SourceException failure) {
                throw failure;
            }
            throw e;
        }
    }

    public HeapCopier.Snapshot snapshot(Duration maxFreeze) throws SourceException {
        try {
            HeapCopier copier =
                    jvm.heapCopier().orElseThrow(() -> new IOException(requireNonNullElse(unreadable, "it has ended")));
            return copier.copy(maxFreeze, share -> {
                if (closed) {
                    throw new CancellationException();
                }
            });
        } catch (IOException | CancellationException e) {
            throw failure(e);
        }
    }

    /** Those of the whole process so far, in order. */
    public List<ProcessSample> processSamples() {
        return List.copyOf(samples);
    }

    @Override
    public void close() {
        closed = true;
        jvm.close();
    }

    /** The message suggests a dump, unless the JVM has ended or has a watchdog that a dump would trigger. */
    private SourceException failure(Exception cause) {
        String why;
        if (closed) {
            why = "the reading was interrupted.";
        } else if (ProcessHandle.of(pid)
                .map(JvmProcess::new)
                .filter(process -> !process.isEnding())
                .isEmpty()) {
            why = "it ended before they were read.";
        } else if (cause instanceof JvmSnapshots.TooLongException) {
            why = cause.getMessage() + ".\nAllow more with --max-freeze.";
        } else {
            why = jvm.watchdog()
                    .map(Watchdog::whyNotFrozen)
                    .orElse(String.valueOf(cause.getMessage()).replaceFirst("\\.$", "") + ".\nTake a dump with 'jcmd "
                            + pid
                            + " GC.heap_dump FILE', and open that. It forces a full collection, and stops the JVM for about 5 s for each GB."
                            + "\nTo find a leak, give 'heapspy leaks' two or three such dumps.");
        }
        return new SourceException("Cannot read the objects of JVM " + pid + ": " + why, cause);
    }

    private final class Listener implements Sink {
        private @Nullable Run described;

        @Override
        public void begin(Run begun) {
            described = begun;
        }

        @Override
        public void frame(Frame frame) {
            run.complete(requireNonNull(described));
        }

        @Override
        public void report(Report report) {
            if (report instanceof ProcessSample sample) {
                samples.add(sample);
            }
        }

        @Override
        public void warning(Warning warning) {
            if (warning.kind() == Warning.Kind.MEMORY_UNREADABLE) {
                unreadable = warning.name(0);
                run.complete(requireNonNull(described));
            }
        }
    }
}
