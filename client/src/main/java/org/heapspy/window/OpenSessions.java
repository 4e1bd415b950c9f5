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
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.source.RunState;
import org.heapspy.source.Threads;
import org.jspecify.annotations.Nullable;

/** What is open, and what is on its way. What is open stays on show until the next has described its heap. */
final class OpenSessions {

    private final WindowOptions launch;
    private final Settings settings;
    private final List<Session> arriving = new ArrayList<>();
    private final Set<Session> failuresShown = new HashSet<>();
    private CompletableFuture<Void> leaving = CompletableFuture.completedFuture(null);
    private @Nullable SessionGroup current;
    private @Nullable Session staying;
    private @Nullable OpenRequest wanted;
    private @Nullable OpenRequest lastTried;
    private boolean pauseWanted;
    private BannerMessage problem = BannerMessage.NONE;

    OpenSessions(WindowOptions launch, Settings settings) {
        this.launch = launch;
        this.settings = settings;
    }

    @Nullable
    SessionGroup current() {
        return current;
    }

    Optional<OpenRequest> opening() {
        return Optional.ofNullable(wanted);
    }

    BannerMessage problem() {
        return problem;
    }

    void dismissProblem() {
        problem = BannerMessage.NONE;
    }

    /** Where the active side's templates were found, if it is a trace file that needs any. */
    Optional<String> templatesFact() {
        return Optional.ofNullable(current)
                .map(SessionGroup::active)
                .filter(side -> side.spec() instanceof SourceSpec.File)
                .map(side -> side.run().facts().get(Run.TEMPLATES));
    }

    void reopenWithTemplates(Path folder) {
        open(
                new OpenRequest(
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
            open(OpenRequest.of(SourceSpec.parse(text)), pause);
        } catch (IllegalArgumentException e) {
            problem = BannerMessage.failure(String.valueOf(e.getMessage()));
        }
    }

    void open(SourceSpec spec) {
        open(OpenRequest.of(spec), false);
    }

    void open(OpenRequest request, boolean pause) {
        request(request, pause);
        for (Session side : sides()) {
            // It may be the same VM, which takes one client at a time.
            if (side.spec().isVm() && request.sources().stream().anyMatch(SourceSpec::isVm)) {
                await(CompletableFuture.runAsync(side.sourceReader()::stop, work -> Threads.start("leaving", work)));
            }
        }
    }

    /** The active side stays, with all that it has received. */
    void openBeside(SourceSpec spec) {
        SessionGroup stage = requireNonNull(current);
        request(OpenRequest.of(spec), !stage.player().isMoving());
        staying = stage.active();
    }

    void reopen() {
        Optional.ofNullable(lastTried).ifPresent(request -> {
            Session stays = staying;
            if (stays == null) {
                open(request, pauseWanted);
            } else {
                openBeside(request.sources().get(0));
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
        SessionGroup stage = requireNonNull(current);
        Session other = stage.otherThan(stage.active());
        other.cursor().release();
        replace(new SessionGroup(List.of(other), null, true));
        lastTried = OpenRequest.of(other.spec());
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
        Optional.ofNullable(current).ifPresent(SessionGroup::tick);
        for (Session side : sides()) {
            String failure = side.sourceReader().failure();
            if (failure != null && failuresShown.add(side)) {
                problem = BannerMessage.failure(failure);
            }
        }
    }

    private void request(OpenRequest request, boolean pause) {
        cancel();
        wanted = request;
        lastTried = request;
        pauseWanted = pause;
        staying = null;
        problem = BannerMessage.NONE;
    }

    private void start(OpenRequest request) {
        boolean linedUp = request.sources().size() > 1
                && request.sources().stream().allMatch(SourceSpec.Simulated.class::isInstance);
        for (SourceSpec spec : request.sources()) {
            arriving.add(new Session(spec, launch.options().pausing(pauseWanted || linedUp), settings.theme()));
        }
    }

    private void admit(OpenRequest request) {
        for (Session session : List.copyOf(arriving)) {
            boolean ended = session.sourceReader().state() == RunState.ENDED;
            session.tick();
            if (ended && !session.hasBegun()) {
                problem = BannerMessage.failure(
                        requireNonNullElse(session.sourceReader().failure(), ""));
                cancel();
                return;
            }
        }
        if (arriving.stream().allMatch(Session::hasBegun)) {
            for (Session session : arriving) {
                session.choose(choices -> choices.withClassic(settings.isOn("classic", false)));
                if (request.lesson() == null && !session.spec().isJvm()) {
                    settings.addRecent(session.spec().text());
                }
            }
            List<Session> sides =
                    Stream.concat(Stream.ofNullable(staying), arriving.stream()).toList();
            sides.forEach(side -> side.cursor().release());
            arriving.clear();
            wanted = null;
            lastTried = new OpenRequest(sides.stream().map(Session::spec).toList(), request.lesson());
            replace(new SessionGroup(sides, request.lesson(), pauseWanted));
            problem = templatesFact().filter(Run.NO_TEMPLATES::equals).isPresent()
                    ? BannerMessage.NO_TEMPLATES
                    : BannerMessage.NONE;
        }
    }

    private void replace(@Nullable SessionGroup next) {
        sides().stream()
                .filter(side -> next == null || !next.sides().contains(side))
                .forEach(side -> await(side.close()));
        current = next;
        staying = null;
        failuresShown.retainAll(sides());
        problem = BannerMessage.NONE;
    }

    private List<Session> sides() {
        return current == null ? List.of() : current.sides();
    }

    private void await(CompletableFuture<Void> departure) {
        leaving = CompletableFuture.allOf(leaving, departure);
    }
}
