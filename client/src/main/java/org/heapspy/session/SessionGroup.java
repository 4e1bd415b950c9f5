package org.heapspy.session;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.model.StreamLayout;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.open.LessonText;
import org.heapspy.open.SourceSpec;
import org.jspecify.annotations.Nullable;

/** What the window shows: one session, or two side by side. For the Swing thread. */
public final class SessionGroup {
    private final List<Session> sides;
    private final @Nullable LessonText lesson;
    private final @Nullable CursorLink link;
    private final @Nullable SharedView shared;
    private final Property<Integer> active = new Property<>(0);

    private final Update kindsUpdate = new Update(this::shareKinds);

    @NotAnInput
    private boolean changes;

    /** The sessions have begun. Two simulations start to play unless {@code paused}. */
    public SessionGroup(List<Session> sides, @Nullable LessonText lesson, boolean paused) {
        this.sides = List.copyOf(sides);
        this.lesson = lesson;
        link = linkOf(this.sides, paused);
        shared = sides.size() < 2 ? null : new SharedView(this.sides);
        // The second of two snapshots has their difference in its tables.
        if (sides.stream().allMatch(side -> side.runData().isSnapshot())) {
            active.set(sides.size() - 1);
        }
        playback()
                .setSpeed(
                        lesson == null
                                ? playback().speed()
                                : TimelineCursor.LESSON_SPEED
                                        / (sides.get(0).spec().isScripted() ? 4 : 1));
    }

    private static @Nullable CursorLink linkOf(List<Session> sides, boolean paused) {
        if (sides.size() < 2) {
            return null;
        }
        return sides.stream().allMatch(side -> side.runData().isSimulated())
                ? new AllocationLink(sides, !paused)
                : new NumberLink(sides);
    }

    public List<Session> sides() {
        return sides;
    }

    public Optional<LessonText> lesson() {
        return Optional.ofNullable(lesson);
    }

    public PlaybackControl playback() {
        return link == null ? sides.get(0).cursor() : link;
    }

    /** By its position in {@link Simulation#STEP_SIZES}. */
    public void setStepSize(int position) {
        sides.forEach(side -> side.source().simulation().ifPresent(simulation -> simulation.setStepSize(position)));
    }

    /** With two sides. */
    public void goToFirstDifference() {
        new DifferenceSearch(this).start();
    }

    public boolean hasScoreboard() {
        return link instanceof AllocationLink;
    }

    /** The side that the menus, the inspector and the tabs are about. */
    public Session active() {
        return sides.get(active.get());
    }

    public void activate(Session side) {
        active.set(sides.indexOf(side));
    }

    /** With one side, that one. */
    public Session otherThan(Session side) {
        return sides.get(sides.size() - 1 - sides.indexOf(side));
    }

    /** A title that differs from the other side's, even if both show the same source. */
    public String titleOf(Session side) {
        String title = side.spec().title();
        if (otherThan(side) == side || !otherThan(side).spec().title().equals(title)) {
            return title;
        }
        return title
                + (side.spec().isVm() ? List.of(", last run", ", this run") : List.of(", left", ", right"))
                        .get(sides.indexOf(side));
    }

    /** Like {@link #titleOf}, but two simulations are named by how they differ. */
    public String headingOf(Session side) {
        return SourceSpec.headings(sides.stream().map(Session::spec).toList())
                .map(headings -> headings.get(sides.indexOf(side)))
                .orElseGet(() -> titleOf(side));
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
        kindsUpdate.refresh();
        Optional.ofNullable(shared).ifPresent(SharedView::tick);
        if (sides.stream().anyMatch(side -> side.viewState().options().changes() != changes)) {
            changes = !changes;
            sides.forEach(side -> side.viewState().change(options -> options.withChanges(changes)));
        }
    }

    /** So that a holder or a class has one colour on both sides. */
    private void shareKinds() {
        if (sides.size() > 1
                && sides.stream()
                        .allMatch(side -> side.objects().work().realHeap().isPresent())) {
            Map<String, List<String>> kinds = Inputs.read(() -> sides.stream()
                    .flatMap(side -> side.cursor().frame().stream())
                    .flatMap(frame -> frame.layouts().stream())
                    .flatMap(space -> space.streams().stream())
                    .filter(StreamLayout::isEnum)
                    .collect(Collectors.toMap(
                            StreamLayout::name,
                            StreamLayout::enumNames,
                            (first, second) -> Stream.concat(first.stream(), second.stream())
                                    .distinct()
                                    .toList())));
            sides.forEach(side -> side.viewState().change(options -> options.withSharedKinds(kinds)));
        }
    }
}
