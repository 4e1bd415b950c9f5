package org.heapspy.session;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.observe.NotAnInput;
import org.heapspy.timeline.Span;

/** Shows the safepoint of the same number on both sides. Two VMs at their live ends are controlled together. */
final class NumberLink extends CursorLink {
    private final int[] lastPositions = new int[2];

    @NotAnInput
    private int leader;

    NumberLink(List<Session> sides) {
        super(sides);
        rememberPositions();
    }

    @Override
    void align() {
        for (int side = 0; side < 2; side++) {
            if (cursor(side).position() != lastPositions[side] && !cursor(side).isFollowing()) {
                leader = side;
            }
        }
        TimelineCursor first = cursor(leader);
        TimelineCursor second = cursor(1 - leader);
        Span kept = sides.get(1 - leader).runData().span();
        if (first.isFollowing() && sides.get(1 - leader).source().isLive()) {
            second.toEnd();
        } else if (second.isFollowing()
                && first.position() == lastPositions[leader]
                && !sides.get(leader).source().isLive()) {
            leader = 1 - leader;
        } else if (second.position() != Math.max(kept.from(), Math.min(kept.to() - 1, first.position()))) {
            second.moveTo(first.position());
        }
        rememberPositions();
    }

    @Override
    public void toStart() {
        moveTo(0);
    }

    @Override
    public void back() {
        moveTo(number() - 1);
    }

    @Override
    public void forward() {
        if (vmCursors().isEmpty()) {
            moveTo(number() + 1);
        } else {
            vmCursors().forEach(TimelineCursor::forward);
        }
    }

    @Override
    public void toEnd() {
        leader = longest();
        cursor(0).toEnd();
        cursor(1).toEnd();
        rememberPositions();
    }

    @Override
    public void togglePlay() {
        boolean moving = isMoving();
        if (!moving && vmCursors().isEmpty()) {
            leader = longest();
            cursor(leader).togglePlay();
        } else {
            Stream.of(cursor(0), cursor(1))
                    .filter(cursor -> moving ? cursor.isMoving() : cursor.controlsVm())
                    .forEach(TimelineCursor::togglePlay);
        }
    }

    @Override
    public boolean canPauseVm() {
        return cursor(0).canPauseVm() || cursor(1).canPauseVm();
    }

    @Override
    public void pauseVm() {
        Stream.of(cursor(0), cursor(1)).filter(TimelineCursor::canPauseVm).forEach(TimelineCursor::pauseVm);
    }

    @Override
    public boolean canResumeVm() {
        return cursor(0).canResumeVm() || cursor(1).canResumeVm();
    }

    @Override
    public void resumeVm() {
        Stream.of(cursor(0), cursor(1)).filter(TimelineCursor::canResumeVm).forEach(TimelineCursor::resumeVm);
    }

    @Override
    public boolean isMoving() {
        return cursor(0).isMoving() || cursor(1).isMoving();
    }

    @Override
    public boolean isInPast() {
        return cursor(0).isInPast() || cursor(1).isInPast();
    }

    private void moveTo(int number) {
        leader = longest();
        cursor(0).moveTo(number);
        cursor(1).moveTo(number);
        rememberPositions();
    }

    private List<TimelineCursor> vmCursors() {
        return Stream.of(cursor(0), cursor(1))
                .filter(TimelineCursor::controlsVm)
                .toList();
    }

    private int number() {
        return Math.max(cursor(0).position(), cursor(1).position());
    }

    /** A side that is still connected counts as the longer. */
    private int longest() {
        Comparator<Session> length = Comparator.comparing(
                        (Session side) -> side.source().isConnected())
                .thenComparing(side -> side.runData().span().to());
        return length.compare(sides.get(1), sides.get(0)) > 0 ? 1 : 0;
    }

    private void rememberPositions() {
        Arrays.setAll(lastPositions, side -> cursor(side).position());
    }
}
