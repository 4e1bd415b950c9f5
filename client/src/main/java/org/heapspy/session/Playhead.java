package org.heapspy.session;

import java.awt.EventQueue;
import java.io.EOFException;
import java.util.Optional;
import org.heapspy.model.Frame;
import org.heapspy.source.RunState;
import org.heapspy.source.Warning;
import org.heapspy.timeline.LockStep;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/** The one cursor that all views follow. It follows a live end, stands in the past, or plays. For the Swing thread. */
public final class Playhead implements Player {
    static final double SAFEPOINTS_PER_SECOND = 12;
    /** Slow enough for a caption to be read. */
    static final double LESSON_SPEED = 0.5;

    private final Intake intake;
    private final Lane<Shown> loader;
    private Timeline.@Nullable Reader reader;
    private @Nullable Shown shown;
    private int position;
    private int requested = -1;
    private int damaged = -1;
    private boolean following;
    private boolean playing;
    private boolean driven;
    private double speed = 1;
    private long lastAdvance;

    Playhead(Intake intake) {
        this.intake = intake;
        following = intake.isLive();
        loader = new Lane<>("cursor", () -> 0, this::loaded, failure -> unreadable());
        setSpeed(1);
    }

    /** What the views paint. It may lag the position by the time of one read. */
    public @Nullable Shown shown() {
        return shown;
    }

    public int position() {
        return position;
    }

    /** Whether the cursor stays at the newest safepoint. */
    public boolean isFollowing() {
        return following;
    }

    public boolean isPlaying() {
        return playing;
    }

    /** Whether the safepoint at the cursor is damaged, so that there is no picture. */
    public boolean isAtDamage() {
        return damaged == position && shown == null;
    }

    /** Whether there is a present, at the live end, as opposed to the past. */
    public boolean hasPresent() {
        return intake.isLive() && !driven;
    }

    /** Whether the run has ended, and the cursor is at its last safepoint. */
    public boolean isAtEndOfRun() {
        return intake.state() == RunState.ENDED && position >= span().to() - 1;
    }

    public boolean isLookingBack() {
        return hasPresent() && !following;
    }

    @Override
    public boolean hasPast() {
        return position > span().from();
    }

    @Override
    public double speed() {
        return speed;
    }

    @Override
    public void setSpeed(double multiple) {
        speed = multiple;
        intake.playAt(driven ? Double.MAX_VALUE : SAFEPOINTS_PER_SECOND * multiple);
    }

    public void moveTo(int target) {
        Span span = span();
        position = Math.max(span.from(), Math.min(span.to() - 1, target));
        playing = false;
        // A VM that stands still is in the present at its last safepoint.
        following = hasPresent()
                && position >= span.to() - 1
                && (target >= span.to() || intake.state() != RunState.RUNNING);
    }

    @Override
    public void toStart() {
        moveTo(0);
    }

    @Override
    public void back() {
        moveTo(position - 1);
    }

    /** Lets a link set the position. The cursor then neither follows nor plays by itself. */
    void drive(int target, boolean asPlaying) {
        position = target;
        playing = asPlaying;
        following = false;
        if (!driven) {
            driven = true;
            setSpeed(speed);
        }
    }

    /** Undoes {@link #drive}. */
    public void release() {
        if (driven) {
            driven = false;
            setSpeed(speed);
            moveTo(position);
        }
    }

    boolean isShown() {
        return isAtDamage() || (shown != null && shown.position() == position);
    }

    /** Whether the controls go to a VM. */
    boolean isSteering() {
        return steered().isPresent();
    }

    @Override
    public void toEnd() {
        moveTo(Integer.MAX_VALUE);
        following = intake.isLive() || intake.state() != RunState.ENDED;
    }

    /** One safepoint on, which at the live end steps the VM. */
    @Override
    public void forward() {
        Optional<LockStep> vm = steered();
        if (vm.isPresent()) {
            if (intake.state() == RunState.PAUSED) {
                // A held key repeats faster than a simulation plays, and its steps would pile up.
                intake.playAt(Double.MAX_VALUE);
            }
            vm.get().step();
        } else {
            moveTo(position + 1);
        }
    }

    /** At the live end this pauses or resumes the VM, and elsewhere playback. */
    @Override
    public void togglePlay() {
        Optional<LockStep> vm = steered();
        if (vm.isPresent()) {
            if (intake.state() == RunState.RUNNING) {
                vm.get().pause();
            } else {
                resumeVm();
            }
        } else if (playing) {
            playing = false;
        } else if (intake.state() != RunState.ENDED || span().size() > 1) {
            position = isAtEndOfRun() ? span().from() : position;
            following = false;
            playing = true;
            lastAdvance = System.nanoTime();
        }
    }

    @Override
    public boolean canPauseVm() {
        return vmIs(RunState.RUNNING);
    }

    @Override
    public void pauseVm() {
        intake.control().ifPresent(LockStep::pause);
    }

    @Override
    public boolean canResumeVm() {
        return vmIs(RunState.PAUSED) || vmIs(RunState.PAUSING);
    }

    @Override
    public void resumeVm() {
        setSpeed(speed);
        intake.control().ifPresent(LockStep::resume);
    }

    /** Whether the cursor is at the live end of a VM that can only be watched. */
    public boolean isOnlyWatching() {
        return following && intake.control().isPresent() && !intake.obstacle().isEmpty();
    }

    @Override
    public boolean isMoving() {
        return playing || (steered().isPresent() && intake.state() == RunState.RUNNING);
    }

    /** Brings the picture up to date. With {@code everyFrame}, playback skips none. */
    void tick(boolean everyFrame) {
        Timeline timeline = intake.timeline();
        Shown newest = intake.newest();
        Span span = span();
        if (timeline == null || span.size() == 0) {
            return;
        }
        advance(span, everyFrame);
        int last = newest == null ? span.to() - 1 : newest.position();
        position = following ? last : Math.max(span.from(), position);
        if (newest != null && newest.position() == position) {
            shown = newest;
            requested = position;
        } else if (requested != position) {
            requested = position;
            reader = reader == null ? timeline.reader() : reader;
            load(timeline, reader, position);
        }
    }

    private void advance(Span span, boolean everyFrame) {
        long now = System.nanoTime();
        double interval = 1e9 / (SAFEPOINTS_PER_SECOND * speed);
        int due = (int) ((now - lastAdvance) / interval);
        if (!playing || driven || due == 0 || !isShown()) {
            return;
        }
        lastAdvance += (long) (due * interval);
        position = Math.min(span.to() - 1, position + (everyFrame ? 1 : due));
        if (position == span.to() - 1 && (intake.isLive() || intake.state() == RunState.ENDED)) {
            toEnd();
        }
    }

    private void load(Timeline timeline, Timeline.Reader from, int wanted) {
        loader.submit(() -> {
            Frame previous = null;
            try {
                previous = timeline.span().has(wanted - 1) ? from.read(wanted - 1) : null;
            } catch (GarbledException ignored) {
                // The wanted frame may be a key, and so sound by itself.
            }
            try {
                return new Shown(wanted, from.read(wanted), previous);
            } catch (GarbledException | EOFException e) {
                EventQueue.invokeLater(() -> damaged = wanted);
                throw e;
            }
        });
    }

    private void loaded(Shown frame) {
        if (shown == null || shown.position() != position) {
            shown = frame;
        }
    }

    private void unreadable() {
        if (damaged == position) {
            shown = null;
        }
        intake.warning(new Warning(
                Warning.Kind.DAMAGED,
                "Part of this recording is damaged or cannot be read, and is not shown. 'heapspy info' tells which."));
    }

    private boolean vmIs(RunState state) {
        return hasPresent() && intake.obstacle().isEmpty() && intake.state() == state;
    }

    private Optional<LockStep> steered() {
        return intake.control().filter(vm -> following && vm.obstacle().isEmpty());
    }

    private Span span() {
        return Optional.ofNullable(intake.timeline()).map(Timeline::span).orElse(new Span(0, 0));
    }
}
