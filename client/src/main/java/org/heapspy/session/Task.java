package org.heapspy.session;

import java.awt.EventQueue;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.source.FrozenHeap;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
import org.heapspy.storage.FileErrors;
import org.heapspy.text.WarningText;
import org.heapspy.timeline.Progress;

/** Long work that the user asked for, which shows its progress and can be cancelled. */
public final class Task implements Progress {
    /** Returns what to do on the Swing thread afterwards. */
    public interface Work {
        Runnable run(Progress progress) throws IOException;
    }

    private final String label;
    private final Consumer<String> notice;

    @NotAnInput
    private volatile double share;

    private final AtomicReference<State> state = new AtomicReference<>(State.RUNNING);

    @NotAnInput
    private Runnable interrupt = () -> {};

    private enum State {
        RUNNING,
        CANCELLED,
        /** It is no longer needed. It stops without a notice to the user. */
        OBSOLETE,
        FINISHED
    }

    Task(String label, Consumer<String> notice) {
        this.notice = notice;
        this.label = label;
    }

    public String label() {
        return label;
    }

    public double share() {
        return Inputs.read(() -> share);
    }

    /** The task looks finished at once. The work stops when it next reports progress, which it always does before it replaces a file. */
    public void cancel() {
        if (state.compareAndSet(State.RUNNING, State.CANCELLED)) {
            interrupt.run();
            EventQueue.invokeLater(() -> notice.accept(label + " was cancelled."));
        }
    }

    void whenCancelled(Runnable stop) {
        interrupt = stop;
    }

    void makeObsolete() {
        state.compareAndSet(State.RUNNING, State.OBSOLETE);
    }

    boolean isFinished() {
        return state.get() == State.FINISHED || state.get() == State.CANCELLED;
    }

    @Override
    public void reached(double done) {
        share = done;
        if (state.get() != State.RUNNING) {
            throw new CancellationException();
        }
    }

    void start(Work work, Consumer<Warning> warning) {
        Threads.start("task", () -> {
            try {
                EventQueue.invokeLater(work.run(this));
            } catch (CancellationException | FrozenHeap.ReleasedException ignored) {
                // The user has cancelled it, or has stepped on and wants it no longer.
            } catch (IOException e) {
                var failed = Warning.of(
                        Warning.Kind.TASK_FAILED,
                        label,
                        e instanceof ClosedChannelException
                                ? "its safepoints are no longer kept"
                                : FileErrors.reason(e));
                EventQueue.invokeLater(() -> {
                    notice.accept(WarningText.of(failed));
                    warning.accept(failed);
                });
            } finally {
                state.set(State.FINISHED);
            }
        });
    }
}
