package org.heapspy.session;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.source.Control;
import org.heapspy.source.RunState;
import org.heapspy.timeline.FrameIndex;

/**
 * Lines two simulations up by the bytes that their programs have allocated, so that one waits while the other collects.
 * Both stay paused, and are stepped just far enough ahead for it to be known whose turn is next.
 */
final class AllocationLink extends CursorLink {
    private static final int MOST_STEPS_A_TICK = 256;

    private final int[] at = new int[2];
    private boolean playing;
    private long lastAdvance;
    private int stepsOwed;
    private long endings;
    /** The side that a view has moved, while the other has yet to get as far, or -1. */
    private int awaited = -1;

    /** A place in a run: the bytes allocated, and how many safepoints have come since they were. */
    private record Moment(long allocated, int depth) implements Comparable<Moment> {
        static final Moment NEVER = new Moment(Long.MAX_VALUE, 0);

        @Override
        public int compareTo(Moment other) {
            return allocated != other.allocated
                    ? Long.compare(allocated, other.allocated)
                    : Integer.compare(depth, other.depth);
        }
    }

    AllocationLink(List<Session> sides, boolean playing) {
        super(sides);
        // A side that has been open for a while keeps its place, and the other comes to it.
        at[0] = head(0).position();
        awaited = at[0] > 0 ? 0 : -1;
        for (int side = 0; side < 2; side++) {
            head(side).drive(at[side], playing);
            sides.get(side).sourceReader().control().ifPresent(Control::pause);
        }
        this.playing = playing;
        lastAdvance = System.nanoTime();
    }

    @Override
    void align() {
        for (int side = 0; side < 2; side++) {
            if (head(side).position() != at[side] || (playing && !head(side).isPlaying())) {
                at[side] = head(side).position();
                stop();
                awaited = side;
            }
        }
        if (marks(0).has(at[0]) && marks(1).has(at[1])) {
            catchUp();
            advance();
        } else if (endedEmpty(0) || endedEmpty(1)) {
            stop();
        }
        for (int side = 0; side < 2; side++) {
            at[side] = Math.max(at[side], marks(side).first());
            head(side).drive(at[side], playing);
            runAhead(side);
        }
    }

    @Override
    public void toStart() {
        stop();
        Arrays.setAll(at, side -> marks(side).first());
        show();
    }

    @Override
    public void back() {
        stop();
        Moment now = Collections.max(List.of(momentAt(0, at[0]), momentAt(1, at[1])));
        for (int side = 0; side < 2; side++) {
            at[side] -=
                    marks(side).has(at[side] - 1) && momentAt(side, at[side]).equals(now) ? 1 : 0;
        }
        show();
    }

    @Override
    public void forward() {
        playing = false;
        stepsOwed++;
        show();
    }

    @Override
    public void toEnd() {
        stop();
        boolean more = marks(0).has(at[0]) && marks(1).has(at[1]);
        while (more) {
            more = step();
        }
        show();
    }

    @Override
    public void togglePlay() {
        boolean play = !playing;
        if (play && isOver(0) && isOver(1)) {
            toStart();
        }
        stop();
        playing = play;
        lastAdvance = System.nanoTime();
        show();
    }

    /** The simulations run only as far as the cursor asks, so to pause them is to stop it. */
    @Override
    public boolean canPauseVm() {
        return playing && hasVm();
    }

    @Override
    public void pauseVm() {
        stop();
        show();
    }

    @Override
    public boolean canResumeVm() {
        return !playing && hasVm();
    }

    @Override
    public void resumeVm() {
        if (!playing) {
            togglePlay();
        }
    }

    @Override
    public boolean isMoving() {
        return playing;
    }

    private boolean hasVm() {
        return sides.stream().anyMatch(side -> side.sourceReader().control().isPresent());
    }

    private void stop() {
        playing = false;
        stepsOwed = 0;
        awaited = -1;
    }

    private void show() {
        head(0).drive(at[0], playing);
        head(1).drive(at[1], playing);
    }

    private void catchUp() {
        if (awaited >= 0) {
            int other = 1 - awaited;
            Moment wanted = momentAt(awaited, at[awaited]);
            int position = marks(other).lastAllocatedBelow(wanted.allocated());
            while (marks(other).has(position + 1)
                    && momentAt(other, position + 1).compareTo(wanted) <= 0) {
                position++;
            }
            at[other] = Math.max(marks(other).first(), position);
            awaited = next(other).isPresent() ? -1 : awaited;
        }
    }

    private void advance() {
        while (stepsOwed > 0 && step()) {
            stepsOwed--;
        }
        long interval = (long) (1e9 / (TimelineCursor.SAFEPOINTS_PER_SECOND * speed()));
        long due = playing ? (System.nanoTime() - lastAdvance) / interval : 0;
        // A breakpoint is checked against each picture as it is shown.
        boolean checking = sides.stream().anyMatch(side -> !side.breakpoints().isEmpty());
        long checkable = head(0).isShown() && head(1).isShown() ? 1 : 0;
        long allowed = checking ? Math.min(checkable, due) : due;
        lastAdvance += due * interval;
        while (allowed > 0 && !reachesAnEnding() && step()) {
            allowed--;
        }
        if (isOver(0) && isOver(1)) {
            stop();
        }
    }

    /** Stops once where a side has ended, since that is often what a comparison is about. */
    private boolean reachesAnEnding() {
        long before = endings;
        // The other side first gets past the allocation at which this one gave up.
        endings = IntStream.range(0, 2)
                .filter(side -> isOver(side)
                        && (isOver(1 - side)
                                || momentAt(1 - side, at[1 - side]).allocated()
                                        > momentAt(side, at[side]).allocated()))
                .count();
        playing &= endings <= before;
        return !playing;
    }

    /** Moves on the side whose next safepoint comes first, or both, and tells whether it could. */
    private boolean step() {
        List<Moment> next =
                Stream.of(next(0), next(1)).flatMap(Optional::stream).toList();
        if (next.size() < 2 || Collections.min(next).equals(Moment.NEVER)) {
            return false;
        }
        for (int side = 0; side < 2; side++) {
            at[side] += next.get(side).equals(Collections.min(next)) ? 1 : 0;
        }
        return true;
    }

    private void runAhead(int side) {
        SourceReader sourceReader = sides.get(side).sourceReader();
        int usual = playing ? (int) Math.ceil(speed()) : 1;
        int ahead = awaited == 1 - side ? MOST_STEPS_A_TICK : usual;
        if (sourceReader.state() == RunState.PAUSED) {
            for (int end = marks(side).end(); end <= at[side] + ahead; end++) {
                sourceReader.control().ifPresent(Control::step);
            }
        }
    }

    /** Empty while it is not known yet. */
    private Optional<Moment> next(int side) {
        if (isOver(side)) {
            return Optional.of(Moment.NEVER);
        }
        return marks(side).has(at[side] + 1) ? Optional.of(momentAt(side, at[side] + 1)) : Optional.empty();
    }

    private boolean isOver(int side) {
        return sides.get(side).sourceReader().state() == RunState.ENDED
                && !marks(side).has(at[side] + 1);
    }

    private boolean endedEmpty(int side) {
        return isOver(side) && marks(side).size() == 0;
    }

    private Moment momentAt(int side, int position) {
        FrameIndex marks = marks(side);
        long allocated = marks.has(position) ? marks.allocated(position) : 0;
        return new Moment(allocated, position - marks.lastAllocatedBelow(allocated) - 1);
    }

    private FrameIndex marks(int side) {
        return sides.get(side).timeline().marks();
    }
}
