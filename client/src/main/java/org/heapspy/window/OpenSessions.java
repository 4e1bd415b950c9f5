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
import org.heapspy.model.RunTraits;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.source.RunState;
import org.heapspy.source.Threads;
import org.jspecify.annotations.Nullable;

/** What is open, and what is on its way. What is open stays on show until the next has described its heap. */
final class OpenSessions {

    private final WindowOptions windowOptions;
    private final Settings settings;
    private final List<Session> connecting = new ArrayList<>();
    private final Set<Session> failuresShown = new HashSet<>();
    private CompletableFuture<Void> disconnects = CompletableFuture.completedFuture(null);
    private @Nullable SessionGroup current;
    private @Nullable Session keptSide;
    private @Nullable OpenRequest pending;
    private @Nullable OpenRequest lastRequest;
    private boolean pauseAtStart;
    private BannerMessage problem = BannerMessage.NONE;

    OpenSessions(WindowOptions windowOptions, Settings settings) {
        this.windowOptions = windowOptions;
        this.settings = settings;
    }

    @Nullable
    SessionGroup current() {
        return current;
    }

    Optional<OpenRequest> opening() {
        return Optional.ofNullable(pending);
    }

    BannerMessage problem() {
        return problem;
    }

    void dismissProblem() {
        problem = BannerMessage.NONE;
    }

    /** Whether the active side is a trace file that needs templates, and has found them. */
    RunTraits.Templates templates() {
        return current != null && current.active().spec() instanceof SourceSpec.File
                ? current.active().runData().run().traits().templates()
                : RunTraits.Templates.NOT_NEEDED;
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
        return lastRequest != null;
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

    void open(OpenRequest wanted, boolean pause) {
        OpenRequest request;
        try {
            request = wanted.resolved();
        } catch (IllegalArgumentException e) {
            problem = BannerMessage.failure(String.valueOf(e.getMessage()));
            return;
        }
        request(request, pause);
        lastRequest = wanted;
        for (Session side : sides()) {
            // It may be the same VM, which takes one client at a time.
            if (side.spec().isVm() && request.sources().stream().anyMatch(SourceSpec::isVm)) {
                await(CompletableFuture.runAsync(side.sourceReader()::stop, work -> Threads.start("leaving", work)));
            }
        }
    }

    /** The active side stays, with all that it has received. */
    void openBeside(SourceSpec spec) {
        SessionGroup group = requireNonNull(current);
        request(OpenRequest.of(spec), !group.playback().isMoving());
        keptSide = group.active();
    }

    void reopen() {
        Optional.ofNullable(lastRequest).ifPresent(request -> {
            Session kept = keptSide;
            if (kept == null) {
                open(request, pauseAtStart);
            } else {
                openBeside(request.sources().get(0));
            }
        });
    }

    void cancel() {
        connecting.forEach(session -> await(session.close()));
        connecting.clear();
        pending = null;
    }

    void close() {
        cancel();
        replace(null);
    }

    void closeActiveSide() {
        SessionGroup group = requireNonNull(current);
        Session other = group.otherThan(group.active());
        other.cursor().unlink();
        replace(new SessionGroup(List.of(other), null, true));
        lastRequest = OpenRequest.of(other.spec());
    }

    /** Completes when every VM that has been let go of is running. */
    CompletableFuture<Void> disconnects() {
        return disconnects;
    }

    void tick() {
        if (pending != null && connecting.isEmpty() && disconnects.isDone()) {
            start(pending);
        }
        if (pending != null && !connecting.isEmpty()) {
            showWhenStarted(pending);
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
        pending = request;
        lastRequest = request;
        pauseAtStart = pause;
        keptSide = null;
        problem = BannerMessage.NONE;
    }

    private void start(OpenRequest request) {
        boolean linked = request.sources().size() > 1
                && request.sources().stream().allMatch(SourceSpec.Simulated.class::isInstance);
        for (SourceSpec spec : request.sources()) {
            connecting.add(
                    new Session(spec, windowOptions.options().pausing(pauseAtStart || linked), settings.theme()));
        }
    }

    private void showWhenStarted(OpenRequest request) {
        for (Session session : List.copyOf(connecting)) {
            boolean ended = session.source().state() == RunState.ENDED;
            session.tick();
            if (ended && !session.hasStarted()) {
                problem = BannerMessage.failure(
                        requireNonNullElse(session.sourceReader().failure(), ""));
                cancel();
                return;
            }
        }
        if (connecting.stream().allMatch(Session::hasStarted)) {
            for (Session session : connecting) {
                session.viewState().change(options -> options.withClassic(settings.isOn("classic", false)));
                if (request.lesson() == null
                        && !session.spec().isJvm()
                        && !session.spec().isScripted()) {
                    settings.addRecent(session.spec().text());
                }
            }
            List<Session> sides = Stream.concat(Stream.ofNullable(keptSide), connecting.stream())
                    .toList();
            sides.forEach(side -> side.cursor().unlink());
            connecting.clear();
            pending = null;
            lastRequest = request.lesson() == null
                    ? new OpenRequest(sides.stream().map(Session::spec).toList(), null)
                    : lastRequest;
            replace(new SessionGroup(
                    sides, request.lesson(), pauseAtStart || sides.get(0).spec().isScripted()));
            problem = templates() == RunTraits.Templates.MISSING ? BannerMessage.NO_TEMPLATES : BannerMessage.NONE;
        }
    }

    private void replace(@Nullable SessionGroup next) {
        sides().stream()
                .filter(side -> next == null || !next.sides().contains(side))
                .forEach(side -> await(side.close()));
        current = next;
        keptSide = null;
        failuresShown.retainAll(sides());
        problem = BannerMessage.NONE;
    }

    private List<Session> sides() {
        return current == null ? List.of() : current.sides();
    }

    private void await(CompletableFuture<Void> disconnected) {
        disconnects = CompletableFuture.allOf(disconnects, disconnected);
    }
}
