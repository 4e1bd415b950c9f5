package org.heapspy.window;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.heapspy.model.RunTraits;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.source.RunState;
import org.jspecify.annotations.Nullable;

/** Opens sources. The current source stays in view until the next one has described its heap. */
final class OpenSessions {
    private static final long RETRY_NANOS = 150_000_000;

    private final WindowOptions windowOptions;
    private final Settings settings;
    private final ShownSessions shown;
    private State state = new Idle();
    private @Nullable OpenRequest lastRequest;
    private boolean pauseAtStart;
    private BannerMessage problem = BannerMessage.NONE;

    private sealed interface State {}

    private record Idle() implements State {}

    private sealed interface Opening extends State {
        OpenRequest request();

        Reason reason();
    }

    /** The opening starts at {@code atNanos}, or later if heapspy is still disconnecting from a VM. */
    private record Scheduled(OpenRequest request, Reason reason, long atNanos) implements Opening {}

    /** Not all of its sessions have described their heaps. */
    private record Connecting(OpenRequest request, Reason reason, List<Session> sessions) implements Opening {}

    private enum Reason {
        ASKED,
        /** The user asked for a server that does not listen yet. */
        SERVER_NOT_UP,
        /** The server of the run on show has gone, and may come back. */
        SERVER_GONE
    }

    OpenSessions(WindowOptions windowOptions, Settings settings) {
        this.windowOptions = windowOptions;
        this.settings = settings;
        shown = new ShownSessions(windowOptions, this::dismissProblem);
    }

    @Nullable
    SessionGroup current() {
        return shown.current();
    }

    /** What the user has asked for, until it is on show. */
    Optional<OpenRequest> opening() {
        return openingFor(Reason.ASKED).or(() -> openingFor(Reason.SERVER_NOT_UP));
    }

    boolean isWaiting() {
        return openingFor(Reason.SERVER_NOT_UP).isPresent();
    }

    /** The request for the server on show, while that has gone and may come back. */
    Optional<OpenRequest> awaitedReturn() {
        return openingFor(Reason.SERVER_GONE);
    }

    SessionLayout layoutOf(Session side) {
        return shown.layoutOf(side);
    }

    boolean hasLastRun() {
        return shown.hasLastRun();
    }

    void compareWithLastRun() {
        shown.compareWithLastRun();
    }

    BannerMessage problem() {
        return problem;
    }

    void dismissProblem() {
        problem = BannerMessage.NONE;
    }

    /** Whether the active side is a trace file that needs templates, and has found them. */
    RunTraits.Templates templates() {
        SessionGroup group = current();
        return group != null && group.active().spec() instanceof SourceSpec.File
                ? group.active().runData().run().traits().templates()
                : RunTraits.Templates.NOT_NEEDED;
    }

    void reopenWithTemplates(Path folder) {
        open(
                new OpenRequest(
                        shown.sides().stream()
                                .map(side -> side.spec() instanceof SourceSpec.File file
                                        ? new SourceSpec.File(file.path(), folder)
                                        : side.spec())
                                .toList(),
                        null),
                false);
    }

    boolean canReopen() {
        return lastRequest != null
                && lastRequest.sources().stream().noneMatch(SourceSpec.StandardInput.class::isInstance);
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
        ask(request, pause, null);
        lastRequest = wanted;
        if (request.sources().stream().anyMatch(SourceSpec::isVm)) {
            // It may be the same VM, which takes one client at a time.
            shown.sides().stream().filter(side -> side.spec().isVm()).forEach(shown::disconnect);
        }
    }

    /** The active side stays, with all that it has received. */
    void openBeside(SourceSpec spec) {
        SessionGroup group = requireNonNull(current());
        ask(OpenRequest.of(spec), !group.playback().isMoving(), group.active());
    }

    void reopen() {
        Optional.ofNullable(lastRequest).ifPresent(request -> {
            if (shown.keepsASide() && awaitedReturn().isEmpty()) {
                openBeside(request.sources().get(0));
            } else {
                open(request, pauseAtStart);
            }
        });
    }

    void cancel() {
        if (state instanceof Connecting connecting) {
            connecting.sessions().forEach(shown::discard);
        }
        state = new Idle();
    }

    void close() {
        cancel();
        shown.close();
    }

    void closeActiveSide() {
        lastRequest = OpenRequest.of(shown.closeActiveSide().spec());
        // A server whose side has been closed must not come back in the place of the other side.
        if (awaitedReturn().map(shown::predecessors).filter(List::isEmpty).isPresent()) {
            cancel();
        }
    }

    /** Completes when every disconnected VM is running again. */
    CompletableFuture<Void> disconnects() {
        return shown.disconnects();
    }

    /** A request may pass through several states in one tick. */
    void tick() {
        if (state instanceof Idle) {
            shown.takeGoneServer()
                    .ifPresentOrElse(
                            server -> schedule(OpenRequest.of(server), Reason.SERVER_GONE, 0), shown::followGrownLogs);
        }
        if (state instanceof Scheduled scheduled
                && disconnects().isDone()
                && System.nanoTime() - scheduled.atNanos() >= 0) {
            connect(scheduled);
        }
        if (state instanceof Connecting connecting) {
            showWhenStarted(connecting);
        }
        Optional.ofNullable(current()).ifPresent(SessionGroup::tick);
        shown.takeFailure().ifPresent(failure -> problem = BannerMessage.failure(failure));
    }

    private Optional<OpenRequest> openingFor(Reason reason) {
        return state instanceof Opening opening && opening.reason() == reason
                ? Optional.of(opening.request())
                : Optional.empty();
    }

    private void ask(OpenRequest request, boolean pause, @Nullable Session keptSide) {
        schedule(request, Reason.ASKED, 0);
        lastRequest = request;
        pauseAtStart = pause;
        shown.keep(keptSide);
        dismissProblem();
    }

    private void schedule(OpenRequest request, Reason reason, long delayNanos) {
        cancel();
        state = new Scheduled(request, reason, System.nanoTime() + delayNanos);
    }

    private void connect(Scheduled scheduled) {
        OpenRequest request = scheduled.request();
        boolean steered = shown.predecessors(request).stream().anyMatch(Session::steersItsVm);
        boolean linked = request.sources().size() > 1
                && request.sources().stream().allMatch(SourceSpec.Simulated.class::isInstance);
        Session.Options options = windowOptions.options().pausing(pauseAtStart || linked || steered);
        state = new Connecting(
                request,
                scheduled.reason(),
                request.sources().stream()
                        .map(spec -> new Session(spec, options, settings.theme()))
                        .toList());
    }

    private void showWhenStarted(Connecting connecting) {
        for (Session session : connecting.sessions()) {
            boolean ended = session.source().state() == RunState.ENDED;
            session.tick();
            if (ended && !session.hasStarted()) {
                failed(connecting, session);
                return;
            }
        }
        if (connecting.sessions().stream().allMatch(Session::hasStarted)) {
            state = new Idle();
            show(connecting.request(), connecting.sessions());
        }
    }

    private void failed(Connecting connecting, Session session) {
        if (connecting.reason() == Reason.SERVER_GONE) {
            schedule(connecting.request(), Reason.SERVER_GONE, RETRY_NANOS);
        } else if (session.sourceReader().wasRefused()) {
            schedule(connecting.request(), Reason.SERVER_NOT_UP, RETRY_NANOS);
        } else {
            cancel();
            problem = BannerMessage.failure(
                    requireNonNullElse(session.sourceReader().failure(), ""));
        }
    }

    private void show(OpenRequest request, List<Session> started) {
        List<Session> before = shown.predecessors(request);
        for (int side = 0; side < before.size(); side++) {
            takeOver(started.get(side), before.get(side), started.size() == 1);
        }
        started.forEach(
                session -> session.viewState().change(options -> options.withClassic(settings.isOn("classic", false))));
        shown.show(request, started, pauseAtStart);
        if (request.lesson() == null) {
            started.stream()
                    .map(Session::spec)
                    .filter(spec -> !spec.isJvm() && !(spec instanceof SourceSpec.StandardInput) && !spec.isScripted())
                    .forEach(spec -> settings.addRecent(spec.text()));
            lastRequest = new OpenRequest(
                    shown.currentRuns().stream().map(Session::spec).toList(), null);
        }
        problem = templates() == RunTraits.Templates.MISSING ? BannerMessage.NO_TEMPLATES : BannerMessage.NONE;
    }

    private void takeOver(Session next, Session earlier, boolean alone) {
        next.continueFrom(earlier);
        layoutOf(next).copyFrom(layoutOf(earlier));
        if (earlier.steersItsVm() && !pauseAtStart && alone) {
            next.cursor().resumeVm();
        }
    }
}
