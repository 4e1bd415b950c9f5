package org.heapspy.window;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.Session;
import org.heapspy.source.RunState;
import org.heapspy.source.Threads;
import org.jspecify.annotations.Nullable;

/** Which source is open, and which is on its way. The open one stays on show until the next has described its heap. */
final class Desk {
    private final Launch launch;
    private final Settings settings;
    private CompletableFuture<Void> leaving = CompletableFuture.completedFuture(null);
    private @Nullable Session current;
    private @Nullable Session arriving;
    private @Nullable SourceSpec wanted;
    private @Nullable SourceSpec lastTried;
    private boolean pauseWanted;
    private boolean failureShown;
    private String problem = "";

    Desk(Launch launch, Settings settings) {
        this.launch = launch;
        this.settings = settings;
    }

    @Nullable
    Session current() {
        return current;
    }

    Optional<SourceSpec> opening() {
        return Optional.ofNullable(wanted);
    }

    String problem() {
        return problem;
    }

    void dismissProblem() {
        problem = "";
    }

    boolean canReopen() {
        return lastTried != null;
    }

    void open(String text, boolean pause) {
        try {
            open(SourceSpec.parse(text), pause);
        } catch (IllegalArgumentException e) {
            problem = String.valueOf(e.getMessage());
        }
    }

    void open(SourceSpec spec, boolean pause) {
        cancel();
        wanted = spec;
        lastTried = spec;
        pauseWanted = pause;
        problem = "";
        if (current != null && spec instanceof SourceSpec.Server && current.spec() instanceof SourceSpec.Server) {
            // It may be the same server, which takes one client at a time.
            await(CompletableFuture.runAsync(current.intake()::stop, work -> Threads.start("leaving", work)));
        }
    }

    void reopen() {
        Optional.ofNullable(lastTried).ifPresent(spec -> open(spec, pauseWanted));
    }

    void cancel() {
        Optional.ofNullable(arriving).ifPresent(session -> await(session.close()));
        arriving = null;
        wanted = null;
    }

    void close() {
        cancel();
        replace(null);
    }

    /** Completes when every VM that has been let go of is running. */
    CompletableFuture<Void> leaving() {
        return leaving;
    }

    void tick() {
        if (wanted != null && arriving == null && leaving.isDone()) {
            arriving = new Session(wanted, launch.options().pausing(pauseWanted), settings.theme());
        }
        if (arriving != null) {
            admit(arriving);
        }
        if (current != null) {
            current.tick();
            String failure = current.intake().failure();
            if (failure != null && !failureShown) {
                failureShown = true;
                problem = failure;
            }
        }
    }

    private void admit(Session session) {
        boolean ended = session.intake().state() == RunState.ENDED;
        session.tick();
        if (session.hasBegun()) {
            session.choose(choices -> choices.withClassic(settings.isOn("classic", false)));
            settings.addRecent(session.spec().text());
            arriving = null;
            wanted = null;
            replace(session);
        } else if (ended) {
            problem = requireNonNullElse(session.intake().failure(), "");
            cancel();
        }
    }

    private void replace(@Nullable Session next) {
        Optional.ofNullable(current).ifPresent(session -> await(session.close()));
        current = next;
        failureShown = false;
        problem = "";
    }

    private void await(CompletableFuture<Void> departure) {
        leaving = CompletableFuture.allOf(leaving, departure);
    }
}
