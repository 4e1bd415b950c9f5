package org.heapspy.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.heapspy.observe.Inputs;
import org.heapspy.source.RunState;
import org.heapspy.source.Warning;

/** Runs slow work off the Swing thread, and turns its failures into warnings. */
public final class Tasks {
    private static final double WAIT_PER_WORK_WHILE_RUNNING = 20;

    private final SourceReader reader;
    private final Notices notices;
    private final List<Task> running = new ArrayList<>();

    Tasks(SourceReader reader, Notices notices) {
        this.reader = reader;
        this.notices = notices;
    }

    public Optional<Task> current() {
        return Inputs.read(() -> running.stream().findFirst());
    }

    /** Starts work that the user has asked for. */
    public void start(String label, Task.Work work) {
        notices.clear();
        startUnasked(label, work);
    }

    /** For work that reports no progress while it waits. {@code interrupt} makes it stop once it is cancelled. */
    Task start(String label, Task.Work work, Runnable interrupt) {
        notices.clear();
        Task task = startUnasked(label, work);
        task.whenCancelled(interrupt);
        return task;
    }

    /** It leaves the latest notice in view. */
    Task startUnasked(String label, Task.Work work) {
        var task = new Task(label, notices::show);
        running.add(task);
        task.start(work, reader::warning);
        return task;
    }

    /** A worker for a view. It holds back while the source is delivering. */
    public <T> BackgroundWorker<T> worker(String name, Consumer<T> done) {
        return new BackgroundWorker<>(
                name,
                () -> reader.state() == RunState.RUNNING ? WAIT_PER_WORK_WHILE_RUNNING : 0,
                done,
                failure -> reader.warning(
                        Warning.of(Warning.Kind.TIMELINE_UNREADABLE, String.valueOf(failure.getMessage()), name)));
    }

    void removeFinished() {
        running.removeIf(Task::isFinished);
    }

    void cancelAll() {
        running.forEach(Task::cancel);
    }
}
