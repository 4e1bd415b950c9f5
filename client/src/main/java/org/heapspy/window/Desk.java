package org.heapspy.window;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.heapspy.model.Run;
import org.heapspy.open.Programme;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.Session;
import org.heapspy.session.Stage;
import org.heapspy.source.RunState;
import org.heapspy.source.Threads;
import org.jspecify.annotations.Nullable;

/** What is open, and what is on its way. What is open stays on show until the next has described its heap. */
final class Desk {

    private final Launch launch;
    private final Settings settings;
    private final List<Session> arriving = new ArrayList<>();
    private final Set<Session> failuresShown = new HashSet<>();
    private CompletableFuture<Void> leaving = CompletableFuture.completedFuture(null);
    private @Nullable Stage current;
    private @Nullable Session staying;
    private @Nullable Programme wanted;
    private @Nullable Programme lastTried;
    private boolean pauseWanted;
    private Problem problem = Problem.NONE;

    Desk(Launch launch, Settings settings) {
        this.launch = launch;
        this.settings = settings;
    }

    @Nullable
    Stage current() {
        return current;
    }

    Optional<Programme> opening() {
        return Optional.ofNullable(wanted);
    }

    Problem problem() {
        return problem;
    }

    void dismissProblem() {
        problem = Problem.NONE;
    }

    /** Where the active side's templates were found, if it is a trace file that needs any. */
    Optional<String> templatesFact() {
        return Optional.ofNullable(current)
                .map(Stage::active)
                .filter(side -> side.spec() instanceof SourceSpec.File)
                .map(side -> side.run().facts().get(Run.TEMPLATES));
    }

    void reopenWithTemplates(Path folder) {
        open(
                new Programme(
                        sides().stream()
                                .map(side -> side.spec() instanceof SourceSpec.File file
                                        ? new SourceSpec.File(file.path(), folder)
                                        : side.spec())
                                .toList(),
                        null),
                false);
    }

    boolean canReopen() {
        return lastTried != null;
    }

    void open(String text, boolean pause) {
        try {
            open(Programme.of(SourceSpec.parse(text)), pause);
        } catch (IllegalArgumentException e) {
            problem = Problem.failure(String.valueOf(e.getMessage()));
        }
    }

    void open(SourceSpec spec) {
        open(Programme.of(spec), false);
    }

    void open(Programme programme, boolean pause) {
        request(programme, pause);
        for (Session side : sides()) {
            // It may be the same VM, which takes one client at a time.
            if (side.spec().isVm() && programme.sources().stream().anyMatch(SourceSpec::isVm)) {
                await(CompletableFuture.runAsync(side.intake()::stop, work -> Threads.start("leaving", work)));
            }
        }
    }

    /** The active side stays, with all that it has received. */
    void openBeside(SourceSpec spec) {
        Stage stage = requireNonNull(current);
        request(Programme.of(spec), !stage.player().isMoving());
        staying = stage.active();
    }

    void reopen() {
        Optional.ofNullable(lastTried).ifPresent(programme -> {
            Session stays = staying;
            if (stays == null) {
                open(programme, pauseWanted);
            } else {
                openBeside(programme.sources().get(0));
            }
        });
    }

    void cancel() {
        arriving.forEach(session -> await(session.close()));
        arriving.clear();
        wanted = null;
    }

    void close() {
        cancel();
        replace(null);
    }

    void closeActiveSide() {
        Stage stage = requireNonNull(current);
        Session other = stage.otherThan(stage.active());
        other.playhead().release();
        replace(new Stage(List.of(other), null, true));
        lastTried = Programme.of(other.spec());
    }

    /** Completes when every VM that has been let go of is running. */
    CompletableFuture<Void> leaving() {
        return leaving;
    }

    void tick() {
        if (wanted != null && arriving.isEmpty() && leaving.isDone()) {
            start(wanted);
        }
        if (wanted != null && !arriving.isEmpty()) {
            admit(wanted);
        }
        Optional.ofNullable(current).ifPresent(Stage::tick);
        for (Session side : sides()) {
            String failure = side.intake().failure();
            if (failure != null && failuresShown.add(side)) {
                problem = Problem.failure(failure);
            }
        }
    }

    private void request(Programme programme, boolean pause) {
        cancel();
        wanted = programme;
        lastTried = programme;
        pauseWanted = pause;
        staying = null;
        problem = Problem.NONE;
    }

    private void start(Programme programme) {
        boolean linedUp = programme.sources().size() > 1
                && programme.sources().stream().allMatch(SourceSpec.Simulated.class::isInstance);
        for (SourceSpec spec : programme.sources()) {
            arriving.add(new Session(spec, launch.options().pausing(pauseWanted || linedUp), settings.theme()));
        }
    }

    private void admit(Programme programme) {
        for (Session session : List.copyOf(arriving)) {
            boolean ended = session.intake().state() == RunState.ENDED;
            session.tick();
            if (ended && !session.hasBegun()) {
                problem = Problem.failure(requireNonNullElse(session.intake().failure(), ""));
                cancel();
                return;
            }
        }
        if (arriving.stream().allMatch(Session::hasBegun)) {
            for (Session session : arriving) {
                session.choose(choices -> choices.withClassic(settings.isOn("classic", false)));
                if (programme.lesson() == null && !session.spec().isJvm()) {
                    settings.addRecent(session.spec().text());
                }
            }
            List<Session> sides =
                    Stream.concat(Stream.ofNullable(staying), arriving.stream()).toList();
            sides.forEach(side -> side.playhead().release());
            arriving.clear();
            wanted = null;
            lastTried = new Programme(sides.stream().map(Session::spec).toList(), programme.lesson());
            replace(new Stage(sides, programme.lesson(), pauseWanted));
            problem =
                    templatesFact().filter(Run.NO_TEMPLATES::equals).isPresent() ? Problem.NO_TEMPLATES : Problem.NONE;
        }
    }

    private void replace(@Nullable Stage next) {
        sides().stream()
                .filter(side -> next == null || !next.sides().contains(side))
                .forEach(side -> await(side.close()));
        current = next;
        staying = null;
        failuresShown.retainAll(sides());
        problem = Problem.NONE;
    }

    private List<Session> sides() {
        return current == null ? List.of() : current.sides();
    }

    private void await(CompletableFuture<Void> departure) {
        leaving = CompletableFuture.allOf(leaving, departure);
    }
}
