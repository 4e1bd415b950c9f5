package org.heapspy.session;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.ProgramProgress;
import org.heapspy.timeline.ProgramProgress.Point;

/**
 * Lines two simulations up by how far their programs have come, so that one waits while the other collects.
 * Both stay paused, and are stepped just far enough ahead for it to be known whose turn is next.
 */
final class AllocationLink extends CursorLink {
    private static final int MOST_STEPS_A_TICK = 256;

    private final int[] positions = new int[2];
    private final Property<Boolean> playing = new Property<>(false);

    @NotAnInput
    private long lastAdvance;

    @NotAnInput
    private int pendingSteps;

    /** The largest sum of the two positions that has been shown. */
    @NotAnInput
    private int furthest;

    @NotAnInput
    private long endedSides;
    /** The side that a view has moved, while the other has yet to get as far, or -1. */
    @NotAnInput
    private int movedSide = -1;

    AllocationLink(List<Session> sides, boolean play) {
        super(sides);
        // A side that has been open for a while keeps its place, and the other comes to it.
        positions[0] = cursor(0).position();
        movedSide = positions[0] > 0 ? 0 : -1;
        for (int side = 0; side < 2; side++) {
            cursor(side).moveByLink(positions[side], play);
            sides.get(side).sourceReader().control().ifPresent(Control::pause);
        }
        playing.set(play);
        lastAdvance = System.nanoTime();
    }

    @Override
    void align() {
        for (int side = 0; side < 2; side++) {
            if (cursor(side).position() != positions[side]
                    || (playing.get() && !cursor(side).isPlaying())) {
                positions[side] = cursor(side).position();
                stop();
                movedSide = side;
            }
        }
        if (frameIndex(0).has(positions[0]) && frameIndex(1).has(positions[1])) {
            catchUp();
            advance();
        } else if (endedEmpty(0) || endedEmpty(1)) {
            stop();
        }
        for (int side = 0; side < 2; side++) {
            positions[side] = Math.max(positions[side], frameIndex(side).first());
            cursor(side).moveByLink(positions[side], playing.get());
            runAhead(side);
        }
        furthest = Math.max(furthest, positions[0] + positions[1]);
    }

    @Override
    public void toStart() {
        stop();
        Arrays.setAll(positions, side -> frameIndex(side).first());
        show();
    }

    @Override
    public void back() {
        stop();
        Point now = Collections.max(List.of(pointAt(0, positions[0]), pointAt(1, positions[1])));
        for (int side = 0; side < 2; side++) {
            positions[side] -= frameIndex(side).has(positions[side] - 1)
                            && pointAt(side, positions[side]).equals(now)
                    ? 1
                    : 0;
        }
        show();
    }

    @Override
    public void forward() {
        playing.set(false);
        pendingSteps++;
        show();
    }

    @Override
    public void toEnd() {
        stop();
        boolean more = frameIndex(0).has(positions[0]) && frameIndex(1).has(positions[1]);
        while (more) {
            more = step();
        }
        show();
    }

    @Override
    public void togglePlay() {
        boolean play = !playing.get();
        if (play && isOver(0) && isOver(1)) {
            toStart();
        }
        stop();
        playing.set(play);
        lastAdvance = System.nanoTime();
        show();
    }

    /** The simulations run only as far as the cursor asks, so to pause them is to stop it. */
    @Override
    public boolean canPauseVm() {
        return playing.get() && hasVm();
    }

    @Override
    public void pauseVm() {
        stop();
        show();
    }

    @Override
    public boolean canResumeVm() {
        return !playing.get() && hasVm();
    }

    @Override
    public void resumeVm() {
        if (!playing.get()) {
            togglePlay();
        }
    }

    @Override
    public boolean isMoving() {
        return playing.get();
    }

    @Override
    public boolean isInPast() {
        return hasVm() && positions[0] + positions[1] < furthest;
    }

    private boolean hasVm() {
        return sides.stream().anyMatch(side -> side.source().isConnected());
    }

    private void stop() {
        playing.set(false);
        pendingSteps = 0;
        movedSide = -1;
    }

    private void show() {
        cursor(0).moveByLink(positions[0], playing.get());
        cursor(1).moveByLink(positions[1], playing.get());
    }

    private void catchUp() {
        if (movedSide >= 0) {
            int other = 1 - movedSide;
            Point wanted = pointAt(movedSide, positions[movedSide]);
            int position = progress(other).lastBelow(wanted.amount());
            while (frameIndex(other).has(position + 1)
                    && pointAt(other, position + 1).compareTo(wanted) <= 0) {
                position++;
            }
            positions[other] = Math.max(frameIndex(other).first(), position);
            movedSide = next(other).isPresent() ? -1 : movedSide;
        }
    }

    private void advance() {
        while (pendingSteps > 0 && step()) {
            pendingSteps--;
        }
        long interval = (long) (1e9 / (TimelineCursor.SAFEPOINTS_PER_SECOND * speed()));
        long due = playing.get() ? (System.nanoTime() - lastAdvance) / interval : 0;
        // A breakpoint is checked against each picture as it is shown.
        boolean checking =
                sides.stream().anyMatch(side -> !side.breakpoints().all().isEmpty());
        long checkable = cursor(0).isShown() && cursor(1).isShown() ? 1 : 0;
        long allowed = checking ? Math.min(checkable, due) : due;
        lastAdvance += due * interval;
        while (allowed > 0 && !reachesEndOfSide() && step()) {
            allowed--;
        }
        if (isOver(0) && isOver(1)) {
            stop();
        }
    }

    /** Stops once where a side has ended, since that is often what a comparison is about. */
    private boolean reachesEndOfSide() {
        long before = endedSides;
        // The other side first gets past the allocation at which this one gave up.
        endedSides = IntStream.range(0, 2)
                .filter(side -> isOver(side)
                        && (isOver(1 - side)
                                || pointAt(1 - side, positions[1 - side]).amount()
                                        > pointAt(side, positions[side]).amount()))
                .count();
        playing.set(playing.get() && endedSides <= before);
        return !playing.get();
    }

    /** Moves on the side whose next safepoint comes first, or both, and tells whether it could. */
    private boolean step() {
        List<Point> next = Stream.of(next(0), next(1)).flatMap(Optional::stream).toList();
        if (next.size() < 2 || Collections.min(next).equals(Point.NEVER)) {
            return false;
        }
        for (int side = 0; side < 2; side++) {
            positions[side] += next.get(side).equals(Collections.min(next)) ? 1 : 0;
        }
        return true;
    }

    private void runAhead(int side) {
        SourceReader sourceReader = sides.get(side).sourceReader();
        int usual = playing.get() ? (int) Math.ceil(speed()) : 1;
        int ahead = movedSide == 1 - side ? MOST_STEPS_A_TICK : usual;
        if (sourceReader.state() == RunState.PAUSED) {
            for (int end = frameIndex(side).end(); end <= positions[side] + ahead; end++) {
                sourceReader.control().ifPresent(Control::step);
            }
        }
    }

    /** Empty while it is not known yet. */
    private Optional<Point> next(int side) {
        if (isOver(side)) {
            return Optional.of(Point.NEVER);
        }
        return frameIndex(side).has(positions[side] + 1)
                ? Optional.of(pointAt(side, positions[side] + 1))
                : Optional.empty();
    }

    private boolean isOver(int side) {
        return sides.get(side).source().state() == RunState.ENDED
                && !frameIndex(side).has(positions[side] + 1);
    }

    private boolean endedEmpty(int side) {
        return isOver(side) && frameIndex(side).size() == 0;
    }

    private Point pointAt(int side, int position) {
        return progress(side).at(position);
    }

    private ProgramProgress progress(int side) {
        return ProgramProgress.of(List.of(frameIndex(0), frameIndex(1)), side);
    }

    private FrameIndex frameIndex(int side) {
        return sides.get(side).runData().frameIndex();
    }
}
