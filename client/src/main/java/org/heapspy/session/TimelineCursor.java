package org.heapspy.session;

import java.awt.EventQueue;
import java.io.EOFException;
import java.util.Optional;
import org.heapspy.model.Frame;
import org.heapspy.source.RunState;
import org.heapspy.source.Warning;
import org.heapspy.timeline.BreakpointStepper;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;
import org.heapspy.wire.GarbledException;
import org.jspecify.annotations.Nullable;

/** The one cursor that all views follow. It follows a live end, stands in the past, or plays. For the Swing thread. */
public final class TimelineCursor implements PlaybackControl {
    static final double SAFEPOINTS_PER_SECOND = 12;
    /** Slow enough for a caption to be read. */
    static final double LESSON_SPEED = 0.5;

    private final SourceReader sourceReader;
    private final BackgroundWorker<LoadedFrame> loader;
    private Timeline.@Nullable Reader reader;
    private @Nullable LoadedFrame shown;
    private int position;
    private int requested = -1;
    private int damaged = -1;
    private boolean following;
    private boolean playing;
    private boolean driven;
    private double speed = 1;
    private long lastAdvance;

    TimelineCursor(SourceReader sourceReader) {
        this.sourceReader = sourceReader;
        following = sourceReader.isLive();
        loader = new BackgroundWorker<>("cursor", () -> 0, this::loaded, failure -> unreadable());
        setSpeed(1);
    }

    /** What the views paint. It may lag the position by the time of one read. */
    public @Nullable LoadedFrame shown() {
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
        return sourceReader.isLive() && !driven;
    }

    /** Whether the run has ended, and the cursor is at its last safepoint. */
    public boolean isAtEndOfRun() {
        return sourceReader.state() == RunState.ENDED && position >= span().to() - 1;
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
        sourceReader.playAt(driven ? Double.MAX_VALUE : SAFEPOINTS_PER_SECOND * multiple);
    }

    public void moveTo(int target) {
        Span span = span();
        position = Math.max(span.from(), Math.min(span.to() - 1, target));
        playing = false;
        // A VM that stands still is in the present at its last safepoint.
        following = hasPresent()
                && position >= span.to() - 1
                && (target >= span.to() || sourceReader.state() != RunState.RUNNING);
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
        following = sourceReader.isLive() || sourceReader.state() != RunState.ENDED;
    }

    /** One safepoint on, which at the live end steps the VM. */
    @Override
    public void forward() {
        Optional<BreakpointStepper> vm = steered();
        if (vm.isPresent()) {
            if (sourceReader.state() == RunState.PAUSED) {
                // A held key repeats faster than a simulation plays, and its steps would pile up.
                sourceReader.playAt(Double.MAX_VALUE);
            }
            vm.get().step();
        } else {
            moveTo(position + 1);
        }
    }

    /** At the live end this pauses or resumes the VM, and elsewhere playback. */
    @Override
    public void togglePlay() {
        Optional<BreakpointStepper> vm = steered();
        if (vm.isPresent()) {
            if (sourceReader.state() == RunState.RUNNING) {
                vm.get().pause();
            } else {
                resumeVm();
            }
        } else if (playing) {
            playing = false;
        } else if (sourceReader.state() != RunState.ENDED || span().size() > 1) {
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
        sourceReader.control().ifPresent(BreakpointStepper::pause);
    }

    @Override
    public boolean canResumeVm() {
        return vmIs(RunState.PAUSED) || vmIs(RunState.PAUSING);
    }

    @Override
    public void resumeVm() {
        setSpeed(speed);
        sourceReader.control().ifPresent(BreakpointStepper::resume);
    }

    /** Whether the cursor is at the live end of a VM that can only be watched. */
    public boolean isOnlyWatching() {
        return following
                && sourceReader.control().isPresent()
                && !sourceReader.obstacle().isEmpty();
    }

    @Override
    public boolean isMoving() {
        return playing || (steered().isPresent() && sourceReader.state() == RunState.RUNNING);
    }

    /** Brings the picture up to date. With {@code everyFrame}, playback skips none. */
    void tick(boolean everyFrame) {
        Timeline timeline = sourceReader.timeline();
        LoadedFrame newest = sourceReader.newest();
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
        if (position == span.to() - 1 && (sourceReader.isLive() || sourceReader.state() == RunState.ENDED)) {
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
                return new LoadedFrame(wanted, from.read(wanted), previous);
            } catch (GarbledException | EOFException e) {
                EventQueue.invokeLater(() -> damaged = wanted);
                throw e;
            }
        });
    }

    private void loaded(LoadedFrame frame) {
        if (shown == null || shown.position() != position) {
            shown = frame;
        }
    }

    private void unreadable() {
        if (damaged == position) {
            shown = null;
        }
        sourceReader.warning(new Warning(
                Warning.Kind.DAMAGED,
                "Part of this recording is damaged or cannot be read, and is not shown. 'heapspy info' tells which."));
    }

    private boolean vmIs(RunState state) {
        return hasPresent() && sourceReader.obstacle().isEmpty() && sourceReader.state() == state;
    }

    private Optional<BreakpointStepper> steered() {
        return sourceReader.control().filter(vm -> following && vm.obstacle().isEmpty());
    }

    private Span span() {
        return Optional.ofNullable(sourceReader.timeline()).map(Timeline::span).orElse(new Span(0, 0));
    }
}
