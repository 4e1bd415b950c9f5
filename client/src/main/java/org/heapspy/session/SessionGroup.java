package org.heapspy.session;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.heapspy.sim.Lesson;
import org.heapspy.sim.StepSize;
import org.jspecify.annotations.Nullable;

/** What the window shows: one session, or two side by side. For the Swing thread. */
public final class SessionGroup {
    private final List<Session> sides;
    private final @Nullable Lesson lesson;
    private final @Nullable CursorLink link;
    private int active;
    private boolean changes;

    /** The sessions have begun. Two simulations start to play unless {@code paused}. */
    public SessionGroup(List<Session> sides, @Nullable Lesson lesson, boolean paused) {
        this.sides = List.copyOf(sides);
        this.lesson = lesson;
        link = sides.size() < 2
                ? null
                : sides.stream().allMatch(Session::isNarrated)
                        ? new AllocationLink(this.sides, !paused)
                        : new NumberLink(this.sides);
        player().setSpeed(lesson == null ? player().speed() : TimelineCursor.LESSON_SPEED);
    }

    public List<Session> sides() {
        return sides;
    }

    public Optional<Lesson> lesson() {
        return Optional.ofNullable(lesson);
    }

    public PlaybackControl player() {
        return link == null ? sides.get(0).cursor() : link;
    }

    public void stepBy(StepSize stride) {
        sides.forEach(side -> side.sourceReader().simulation().ifPresent(sim -> sim.stepBy(stride)));
    }

    public boolean hasScoreboard() {
        return link instanceof AllocationLink;
    }

    /** The side that the menus, the inspector and the tabs are about. */
    public Session active() {
        return sides.get(active);
    }

    public void activate(Session side) {
        active = sides.indexOf(side);
    }

    /** With one side, that one. */
    public Session otherThan(Session side) {
        return sides.get(sides.size() - 1 - sides.indexOf(side));
    }

    public String title() {
        return lesson != null
                ? lesson.title()
                : sides.stream().map(side -> side.spec().title()).collect(Collectors.joining(" | "));
    }

    public void tick() {
        if (link != null) {
            link.align();
        }
        sides.forEach(Session::tick);
        if (sides.stream().anyMatch(side -> side.choices().changes() != changes)) {
            changes = !changes;
            sides.forEach(side -> side.choose(choices -> choices.withChanges(changes)));
        }
    }
}
