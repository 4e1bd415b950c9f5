package org.heapspy.session;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.heapspy.timeline.Span;

/** Shows the safepoint of the same number on both sides. Two VMs at their live ends are steered together. */
final class NumberLink extends CursorLink {
    private final int[] seen = new int[2];
    private int leader;

    NumberLink(List<Session> sides) {
        super(sides);
        note();
    }

    @Override
    void align() {
        for (int side = 0; side < 2; side++) {
            if (head(side).position() != seen[side] && !head(side).isFollowing()) {
                leader = side;
            }
        }
        TimelineCursor first = head(leader);
        TimelineCursor second = head(1 - leader);
        Span kept = sides.get(1 - leader).timeline().span();
        if (first.isFollowing() && sides.get(1 - leader).sourceReader().isLive()) {
            second.toEnd();
        } else if (second.isFollowing()
                && first.position() == seen[leader]
                && !sides.get(leader).sourceReader().isLive()) {
            leader = 1 - leader;
        } else if (second.position() != Math.max(kept.from(), Math.min(kept.to() - 1, first.position()))) {
            second.moveTo(first.position());
        }
        note();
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
        if (steered().isEmpty()) {
            moveTo(number() + 1);
        } else {
            steered().forEach(TimelineCursor::forward);
        }
    }

    @Override
    public void toEnd() {
        leader = longest();
        head(0).toEnd();
        head(1).toEnd();
        note();
    }

    @Override
    public void togglePlay() {
        boolean moving = isMoving();
        if (!moving && steered().isEmpty()) {
            leader = longest();
            head(leader).togglePlay();
        } else {
            Stream.of(head(0), head(1))
                    .filter(head -> moving ? head.isMoving() : head.isSteering())
                    .forEach(TimelineCursor::togglePlay);
        }
    }

    @Override
    public boolean canPauseVm() {
        return head(0).canPauseVm() || head(1).canPauseVm();
    }

    @Override
    public void pauseVm() {
        Stream.of(head(0), head(1)).filter(TimelineCursor::canPauseVm).forEach(TimelineCursor::pauseVm);
    }

    @Override
    public boolean canResumeVm() {
        return head(0).canResumeVm() || head(1).canResumeVm();
    }

    @Override
    public void resumeVm() {
        Stream.of(head(0), head(1)).filter(TimelineCursor::canResumeVm).forEach(TimelineCursor::resumeVm);
    }

    @Override
    public boolean isMoving() {
        return head(0).isMoving() || head(1).isMoving();
    }

    private void moveTo(int number) {
        leader = longest();
        head(0).moveTo(number);
        head(1).moveTo(number);
        note();
    }

    private List<TimelineCursor> steered() {
        return Stream.of(head(0), head(1)).filter(TimelineCursor::isSteering).toList();
    }

    private int number() {
        return Math.max(head(0).position(), head(1).position());
    }

    /** A side whose end still grows counts as the longer. */
    private int longest() {
        Comparator<Session> length = Comparator.comparing(
                        (Session side) -> side.sourceReader().control().isPresent())
                .thenComparing(side -> side.timeline().span().to());
        return length.compare(sides.get(1), sides.get(0)) > 0 ? 1 : 0;
    }

    private void note() {
        Arrays.setAll(seen, side -> head(side).position());
    }
}
