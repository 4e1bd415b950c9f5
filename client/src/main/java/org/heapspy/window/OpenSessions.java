package org.heapspy.window;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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
import org.heapspy.window.heap.HeapLayout;
import org.jspecify.annotations.Nullable;

/** What is open, and what is on its way. What is open stays on show until the next has described its heap. */
final class OpenSessions {

    private static final long RETRY_NANOS = 150_000_000;

    private final WindowOptions windowOptions;
    private final Settings settings;
    private final List<Session> connecting = new ArrayList<>();
    private final Set<Session> failuresShown = new HashSet<>();
    private final Set<Session> endsSeen = new HashSet<>();
    private final Map<Session, SessionLayout> layouts = new HashMap<>();
    private CompletableFuture<Void> disconnects = CompletableFuture.completedFuture(null);
    private @Nullable SessionGroup current;
    private @Nullable Session keptSide;
    private @Nullable OpenRequest pending;
    private @Nullable OpenRequest lastRequest;
    private @Nullable Session lastRun;
    private boolean pauseAtStart;
    private Attempt attempt = Attempt.ASKED;
    private long nextAttemptNanos;
    private BannerMessage problem = BannerMessage.NONE;

    /** Why what is pending is being opened. */
    private enum Attempt {
        ASKED,
        /** As asked, of a server that is not up yet. */
        WAITING,
        /** The server of the run on show has gone, and may come back. */
        AWAITING_RETURN
    }

    OpenSessions(WindowOptions windowOptions, Settings settings) {
        this.windowOptions = windowOptions;
        this.settings = settings;
    }

    @Nullable
    SessionGroup current() {
        return current;
    }

    Optional<OpenRequest> opening() {
        return Optional.ofNullable(pending).filter(request -> attempt == Attempt.ASKED || isWaiting());
    }

    boolean isWaiting() {
        return attempt == Attempt.WAITING;
    }

    SessionLayout layoutOf(Session side) {
        return layouts.computeIfAbsent(
                side,
                key -> new SessionLayout(new HeapLayout(side.cursor(), side.viewState(), windowOptions.largestTile())));
    }

    /** Whether the run before this one is at hand, and not on show. */
    boolean hasLastRun() {
        return lastRun != null && !sides().contains(lastRun);
    }

    void compareWithLastRun() {
        Session now = sides().get(0);
        now.cursor().unlink();
        var both = new SessionGroup(List.of(requireNonNull(lastRun), now), null, true);
        both.activate(now);
        replace(both);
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
            if (kept == null || attempt == Attempt.AWAITING_RETURN) {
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
        keepAsLastRun(null);
        replace(null);
    }

    void closeActiveSide() {
        SessionGroup group = requireNonNull(current);
        Session other = group.otherThan(group.active());
        other.cursor().unlink();
        lastRun = other == lastRun ? null : lastRun;
        replace(new SessionGroup(List.of(other), null, true));
        lastRequest = OpenRequest.of(other.spec());
    }

    /** Completes when every VM that has been let go of is running. */
    CompletableFuture<Void> disconnects() {
        return disconnects;
    }

    void tick() {
        awaitReturnOfEndedServer();
        if (pending == null) {
            currentRuns().forEach(side -> side.takeSuccessor().ifPresent(next -> follow(side, next)));
        }
        if (pending != null
                && connecting.isEmpty()
                && disconnects.isDone()
                && System.nanoTime() - nextAttemptNanos >= 0) {
            start(pending);
        }
        if (pending != null && !connecting.isEmpty()) {
            showWhenStarted(pending);
        }
        Optional.ofNullable(current).ifPresent(SessionGroup::tick);
        for (Session side : sides()) {
            String failure = side.sourceReader().failure();
            // A scenario that fails is a story, whose end is not to be given away.
            boolean isDue = !side.spec().isScripted() || side.cursor().isAtEndOfRun();
            if (failure != null && isDue && side != lastRun && failuresShown.add(side)) {
                problem = BannerMessage.failure(failure);
            }
        }
    }

    private void request(OpenRequest request, boolean pause) {
        cancel();
        pending = request;
        attempt = Attempt.ASKED;
        nextAttemptNanos = System.nanoTime();
        lastRequest = request;
        pauseAtStart = pause;
        keptSide = null;
        problem = BannerMessage.NONE;
    }

    /** Whatever is beside it stays, as the run to compare with. */
    private void awaitReturnOfEndedServer() {
        List<Session> servers = currentRuns().stream()
                .filter(side -> side.spec() instanceof SourceSpec.Server)
                .toList();
        Session run = servers.size() == 1 ? servers.get(0) : null;
        if (run != null && run.sourceReader().hasServerGone() && pending == null && endsSeen.add(run)) {
            pending = OpenRequest.of(run.spec());
            keptSide = sides().stream().filter(side -> side != run).findFirst().orElse(null);
            attempt = Attempt.AWAITING_RETURN;
        }
    }

    /** What the files no longer hold is kept as the last run. */
    private void follow(Session grown, Session next) {
        SessionGroup shown = requireNonNull(current);
        layoutOf(next).copyFrom(layoutOf(grown));
        var group = new SessionGroup(
                sides().stream().map(side -> side == grown ? next : side).toList(), null, true);
        group.activate(shown.active() == grown ? next : shown.active());
        if (!next.startsAs(grown) && sides().size() == 1) {
            keepAsLastRun(grown);
        }
        replace(group);
    }

    /** The sides, but for the last run. */
    private List<Session> currentRuns() {
        return sides().stream().filter(side -> side != lastRun).toList();
    }

    /** The side that each source of a request is a new run of, or none. */
    private List<Session> predecessors(OpenRequest request) {
        List<Session> runs =
                currentRuns().stream().filter(side -> side != keptSide).toList();
        return runs.stream()
                        .map(side -> side.spec().text())
                        .toList()
                        .equals(request.sources().stream().map(SourceSpec::text).toList())
                ? runs
                : List.of();
    }

    private void start(OpenRequest request) {
        boolean steered = predecessors(request).stream().anyMatch(Session::steersItsVm);
        boolean linked = request.sources().size() > 1
                && request.sources().stream().allMatch(SourceSpec.Simulated.class::isInstance);
        for (SourceSpec spec : request.sources()) {
            connecting.add(new Session(
                    spec, windowOptions.options().pausing(pauseAtStart || linked || steered), settings.theme()));
        }
    }

    private void showWhenStarted(OpenRequest request) {
        for (Session session : List.copyOf(connecting)) {
            boolean ended = session.source().state() == RunState.ENDED;
            session.tick();
            if (ended && !session.hasStarted()) {
                failed(request, session);
                return;
            }
        }
        if (connecting.stream().allMatch(Session::hasStarted)) {
            List<Session> before = predecessors(request);
            for (int side = 0; side < before.size(); side++) {
                takeOver(connecting.get(side), before.get(side));
            }
            if (keptSide == null || keptSide != lastRun) {
                keepAsLastRun(
                        before.size() == 1 && request.lesson() == null && keptSide == null ? before.get(0) : null);
            }
            for (Session session : connecting) {
                session.viewState().change(options -> options.withClassic(settings.isOn("classic", false)));
                if (request.lesson() == null
                        && !session.spec().isJvm()
                        && !(session.spec() instanceof SourceSpec.StandardInput)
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
                    ? new OpenRequest(
                            sides.stream()
                                    .filter(side -> side != lastRun)
                                    .map(Session::spec)
                                    .toList(),
                            null)
                    : lastRequest;
            var group = new SessionGroup(
                    sides, request.lesson(), pauseAtStart || sides.get(0).spec().isScripted());
            if (keptSide != null && !before.isEmpty()) {
                group.activate(group.otherThan(keptSide));
            }
            replace(group);
            problem = templates() == RunTraits.Templates.MISSING ? BannerMessage.NO_TEMPLATES : BannerMessage.NONE;
        }
    }

    private void failed(OpenRequest request, Session session) {
        boolean refused = session.sourceReader().wasRefused();
        cancel();
        if (refused || attempt == Attempt.AWAITING_RETURN) {
            pending = request;
            attempt = attempt == Attempt.ASKED || isWaiting() ? Attempt.WAITING : Attempt.AWAITING_RETURN;
            nextAttemptNanos = System.nanoTime() + RETRY_NANOS;
        } else {
            problem = BannerMessage.failure(
                    requireNonNullElse(session.sourceReader().failure(), ""));
        }
    }

    private void takeOver(Session next, Session earlier) {
        next.continueFrom(earlier);
        layoutOf(next).copyFrom(layoutOf(earlier));
        if (earlier.steersItsVm() && !pauseAtStart && connecting.size() == 1) {
            next.cursor().resumeVm();
        }
    }

    private void keepAsLastRun(@Nullable Session ended) {
        Session old = lastRun;
        lastRun = ended;
        if (old != null && !sides().contains(old)) {
            discard(old);
        }
        if (ended != null) {
            await(CompletableFuture.runAsync(ended.sourceReader()::stop, work -> Threads.start("leaving", work)));
        }
    }

    private void discard(Session side) {
        layouts.remove(side);
        endsSeen.remove(side);
        await(side.close());
    }

    private void replace(@Nullable SessionGroup next) {
        sides().stream()
                .filter(side ->
                        side != lastRun && (next == null || !next.sides().contains(side)))
                .forEach(this::discard);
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
