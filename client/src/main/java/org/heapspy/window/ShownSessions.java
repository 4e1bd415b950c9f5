package org.heapspy.window;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.source.Threads;
import org.heapspy.window.heap.HeapLayout;
import org.jspecify.annotations.Nullable;

/** Keeps the sessions that are shown and the previous run, and closes all others. */
final class ShownSessions {
    private final WindowOptions windowOptions;
    private final Runnable replaced;
    private final Set<Session> failuresShown = new HashSet<>();
    private final Set<Session> endsSeen = new HashSet<>();
    private final Map<Session, SessionLayout> layouts = new HashMap<>();
    private CompletableFuture<Void> disconnects = CompletableFuture.completedFuture(null);
    private @Nullable SessionGroup current;
    private @Nullable Session keptSide;
    private @Nullable Session lastRun;

    ShownSessions(WindowOptions windowOptions, Runnable replaced) {
        this.windowOptions = windowOptions;
        this.replaced = replaced;
    }

    @Nullable
    SessionGroup current() {
        return current;
    }

    List<Session> sides() {
        return current == null ? List.of() : current.sides();
    }

    /** The sides, except one that shows the previous run. */
    List<Session> currentRuns() {
        return sides().stream().filter(side -> side != lastRun).toList();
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

    /** This side stays, beside what is shown next. With null, none does. */
    void keep(@Nullable Session side) {
        keptSide = side;
    }

    boolean keepsASide() {
        return keptSide != null;
    }

    /** The sides that the request runs again, one for each of its sources. Empty if it asks for something else. */
    List<Session> predecessors(OpenRequest request) {
        List<Session> runs =
                currentRuns().stream().filter(side -> side != keptSide).toList();
        return runs.stream()
                                .map(side -> side.spec().text())
                                .toList()
                                .equals(request.sources().stream()
                                        .map(SourceSpec::text)
                                        .toList())
                        && runs.get(0).spec().isScripted()
                                == request.sources().get(0).isScripted()
                ? runs
                : List.of();
    }

    /** Shows the sessions of a request, which have all started. */
    void show(OpenRequest request, List<Session> started, boolean paused) {
        List<Session> before = predecessors(request);
        if (keptSide == null || keptSide != lastRun) {
            keepAsLastRun(before.size() == 1 && request.lesson() == null && keptSide == null ? before.get(0) : null);
        }
        List<Session> sides =
                Stream.concat(Stream.ofNullable(keptSide), started.stream()).toList();
        sides.forEach(side -> side.cursor().unlink());
        var group = new SessionGroup(
                sides, request.lesson(), paused || sides.get(0).spec().isScripted());
        if (keptSide != null && !before.isEmpty()) {
            group.activate(group.otherThan(keptSide));
        }
        replace(group);
    }

    /** Puts the sessions that follow grown logs in the place of those that read them first. */
    void followGrownLogs() {
        currentRuns().forEach(side -> side.takeSuccessor().ifPresent(next -> follow(side, next)));
    }

    /** Gives the only server that is shown, the first time that it is found gone. The other side is kept for comparison. */
    Optional<SourceSpec> takeGoneServer() {
        List<Session> servers = currentRuns().stream()
                .filter(side -> side.spec() instanceof SourceSpec.Server)
                .toList();
        Session run = servers.size() == 1 ? servers.get(0) : null;
        if (run == null || !run.sourceReader().hasServerGone() || !endsSeen.add(run)) {
            return Optional.empty();
        }
        keep(sides().stream().filter(side -> side != run).findFirst().orElse(null));
        return Optional.of(run.spec());
    }

    /** Gives the reason why a side has failed, once for each side. */
    Optional<String> takeFailure() {
        for (Session side : currentRuns()) {
            String failure = side.sourceReader().failure();
            // A scenario's failure is shown only at its last step, so that it does not spoil the lesson.
            boolean isDue = !side.spec().isScripted() || side.cursor().isAtEndOfRun();
            if (failure != null && isDue && failuresShown.add(side)) {
                return Optional.of(failure);
            }
        }
        return Optional.empty();
    }

    /** Returns the side that is left. */
    Session closeActiveSide() {
        SessionGroup group = requireNonNull(current);
        Session other = group.otherThan(group.active());
        other.cursor().unlink();
        lastRun = other == lastRun ? null : lastRun;
        replace(new SessionGroup(List.of(other), null, true));
        return other;
    }

    void close() {
        keepAsLastRun(null);
        replace(null);
    }

    /** Leaves a session's source, and keeps what has arrived. */
    void disconnect(Session side) {
        await(CompletableFuture.runAsync(side.sourceReader()::stop, work -> Threads.start("leaving", work)));
    }

    void discard(Session side) {
        layouts.remove(side);
        endsSeen.remove(side);
        await(side.close());
    }

    CompletableFuture<Void> disconnects() {
        return disconnects;
    }

    /** If rotation has overwritten the log's start, the earlier session is kept as the previous run. */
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

    private void keepAsLastRun(@Nullable Session ended) {
        Session old = lastRun;
        lastRun = ended;
        if (old != null && !sides().contains(old)) {
            discard(old);
        }
        if (ended != null) {
            disconnect(ended);
        }
    }

    private void replace(@Nullable SessionGroup next) {
        currentRuns().stream()
                .filter(side -> next == null || !next.sides().contains(side))
                .forEach(this::discard);
        current = next;
        keptSide = null;
        failuresShown.retainAll(sides());
        replaced.run();
    }

    private void await(CompletableFuture<Void> disconnected) {
        disconnects = CompletableFuture.allOf(disconnects, disconnected);
    }
}
