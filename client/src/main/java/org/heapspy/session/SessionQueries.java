package org.heapspy.session;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.query.Queries;
import org.heapspy.query.QueryMistake;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.heapspy.storage.Unchecked;
import org.heapspy.table.Table;
import org.heapspy.timeline.Progress;
import org.jspecify.annotations.Nullable;

/** Runs a session's queries, one at a time, and keeps the latest answer. The engine starts only when it is asked for. For the Swing thread. */
public final class SessionQueries {
    /** No one reads more in a window, and {@code heapspy query} writes them all. */
    public static final int MOST_ROWS = 10_000;

    private final Tasks tasks;
    private final Property<String> text = new Property<>("");
    private final Property<Optional<Answer>> answer = new Property<>(Optional.empty());
    private final Property<Optional<Task>> running = new Property<>(Optional.empty());

    @NotAnInput
    private volatile @Nullable Queries engine;

    @NotAnInput
    private boolean closed;

    public sealed interface Answer {
        /** {@code objects} are those at the cursor when it was asked. */
        record Result(
                Table<Object[]> table,
                List<Object[]> rows,
                boolean hasMore,
                long micros,
                Optional<HeapSnapshot> objects)
                implements Answer {}

        record Failure(String message) implements Answer {}
    }

    SessionQueries(Tasks tasks) {
        this.tasks = tasks;
    }

    /** What the user has typed, which outlives the tab's components. */
    public Property<String> text() {
        return text;
    }

    public Optional<Answer> answer() {
        return answer.get();
    }

    public boolean isRunning() {
        return Inputs.read(
                () -> running.get().filter(task -> !task.isFinished()).isPresent());
    }

    /** Cancels any query that is still running. */
    public void run(String sql, List<KeptSource> sources, Optional<HeapSnapshot> objects) {
        cancel();
        running.set(Optional.of(tasks.start(
                "The query",
                progress -> {
                    Answer found = answerTo(sql, sources, objects, progress);
                    progress.reached(1);
                    return () -> answer.set(Optional.of(found));
                },
                () -> Optional.ofNullable(engine).ifPresent(Queries::cancel))));
    }

    /** Starts the engine while the user types. A failure is reported when a query is run. */
    public void prepare() {
        Threads.start("query engine", () -> {
            try {
                engine();
            } catch (SourceException | CancellationException ignored) {
                // The first query tries again.
            }
        });
    }

    public void cancel() {
        running.get().ifPresent(Task::cancel);
    }

    /** For another thread, since it waits for a query that has been cancelled. */
    synchronized void close() {
        closed = true;
        Optional.ofNullable(engine).ifPresent(started -> Unchecked.run(started::close));
    }

    private synchronized Queries engine() throws SourceException {
        if (closed) {
            throw new CancellationException();
        }
        Queries queries = engine == null ? new Queries(false) : engine;
        engine = queries;
        return queries;
    }

    private synchronized Answer answerTo(
            String sql, List<KeptSource> sources, Optional<HeapSnapshot> objects, Progress progress)
            throws IOException {
        long start = System.nanoTime();
        try {
            Queries queries = engine();
            progress.reached(0);
            return queries.run(sql, sources, (table, rows) -> {
                List<Object[]> first = rows.limit(MOST_ROWS + 1).toList();
                return new Answer.Result(
                        table,
                        first.subList(0, Math.min(MOST_ROWS, first.size())),
                        first.size() > MOST_ROWS,
                        (System.nanoTime() - start) / 1000,
                        objects);
            });
        } catch (QueryMistake | SourceException e) {
            return new Answer.Failure(String.valueOf(e.getMessage()));
        }
    }
}
