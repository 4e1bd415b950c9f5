package org.heapspy.session;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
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

    /** Weak, since views and their workers are made anew for each theme. */
    private final Set<BackgroundWorker<?>> workers = Collections.newSetFromMap(new WeakHashMap<>());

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

    /** Starts work that the user has not asked for, and so keeps the latest notice in view. */
    Task startUnasked(String label, Task.Work work) {
        var task = new Task(label, notices::show);
        running.add(task);
        task.start(work, reader::warning);
        return task;
    }

    /** A worker for a view. It runs less often while the source is delivering frames. */
    public <T> BackgroundWorker<T> worker(String name, Consumer<T> done) {
        var worker = new BackgroundWorker<>(
                name,
                () -> reader.state() == RunState.RUNNING ? WAIT_PER_WORK_WHILE_RUNNING : 0,
                done,
                failure -> reader.warning(
                        Warning.of(Warning.Kind.TIMELINE_UNREADABLE, String.valueOf(failure.getMessage()), name)));
        workers.add(worker);
        return worker;
    }

    /** Whether the result of a task or a worker is still to come. */
    public boolean isBusy() {
        return !running.isEmpty() || workers.stream().anyMatch(BackgroundWorker::isBusy);
    }

    void removeFinished() {
        running.removeIf(Task::isFinished);
    }

    void cancelAll() {
        running.forEach(Task::cancel);
    }
}
