package org.heapspy.session;

import java.awt.EventQueue;
import java.io.EOFException;
import java.util.Optional;
import org.heapspy.model.Frame;
import org.heapspy.model.Space;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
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

    private static final int MOST_TILES_READ_QUICKLY = 2 << 20;

    private enum Mode {
        /** At the newest safepoint, whichever that is. */
        FOLLOWING,
        STOPPED,
        PLAYING
    }

    private final SourceReader sourceReader;
    private final SourceState source;
    private final RunData runData;
    private final BackgroundWorker<LoadedFrame> loader;

    @NotAnInput
    private Timeline.@Nullable Reader reader;

    private final Property<Optional<LoadedFrame>> shown = new Property<>(Optional.empty());
    private final Property<Integer> position = new Property<>(0);

    @NotAnInput
    private int requested = -1;

    private final Property<Integer> damaged = new Property<>(-1);
    private final Property<Mode> mode = new Property<>(Mode.STOPPED);
    private final Property<Boolean> linked = new Property<>(false);
    private final Property<Double> speed = new Property<>(1.0);

    @NotAnInput
    private long lastAdvance;

    TimelineCursor(SourceReader sourceReader, SourceState source, RunData runData) {
        this.sourceReader = sourceReader;
        this.source = source;
        this.runData = runData;
        followIf(source.isLive() || sourceReader.isOpenEnded());
        loader = new BackgroundWorker<>("cursor", () -> 0, this::loaded, failure -> unreadable());
        setSpeed(1);
    }

    /** What the views paint. It may lag the position by the time of one read. */
    public @Nullable LoadedFrame shown() {
        return shown.get().orElse(null);
    }

    public Optional<Frame> frame() {
        return shown.get().map(LoadedFrame::frame);
    }

    public int position() {
        return position.get();
    }

    /** Whether the cursor stays at the newest safepoint. */
    public boolean isFollowing() {
        return mode.get() == Mode.FOLLOWING;
    }

    public boolean isPlaying() {
        return mode.get() == Mode.PLAYING;
    }

    /** Whether the safepoint at the cursor is damaged, so that there is no picture. */
    public boolean isAtDamagedFrame() {
        return damaged.get().equals(position.get()) && shown.get().isEmpty();
    }

    /** Whether the end of the timeline is the present state of a live source. */
    public boolean hasLiveEnd() {
        return source.isLive() && !linked.get();
    }

    /** The source's state as it applies to the frame that is shown. It is not paused until that is the frame of the pause. */
    public RunState shownState() {
        RunState state = source.state();
        boolean behind = isFollowing() && position.get() < span().to() - 1;
        return state == RunState.PAUSED && behind ? RunState.PAUSING : state;
    }

    /** Whether the run has ended, and the cursor is at its last safepoint. */
    public boolean isAtEndOfRun() {
        return source.state() == RunState.ENDED && position.get() >= span().to() - 1;
    }

    @Override
    public boolean isInPast() {
        return hasLiveEnd() && !isFollowing();
    }

    @Override
    public boolean canStepBack() {
        return position.get() > span().from();
    }

    @Override
    public double speed() {
        return speed.get();
    }

    @Override
    public void setSpeed(double multiple) {
        speed.set(multiple);
        sourceReader.playAt(linked.get() ? Double.MAX_VALUE : SAFEPOINTS_PER_SECOND * multiple);
    }

    public void moveTo(int target) {
        Span span = span();
        position.set(Math.max(span.from(), Math.min(span.to() - 1, target)));
        // A VM that stands still is in the present at its last safepoint.
        followIf(hasLiveEnd()
                && position.get() >= span.to() - 1
                && (target >= span.to() || source.state() != RunState.RUNNING));
    }

    @Override
    public void toStart() {
        moveTo(0);
    }

    @Override
    public void back() {
        moveTo(position.get() - 1);
    }

    /** Lets a link set the position. The cursor then neither follows nor plays by itself. */
    void moveByLink(int target, boolean asPlaying) {
        position.set(target);
        mode.set(asPlaying ? Mode.PLAYING : Mode.STOPPED);
        if (!linked.get()) {
            linked.set(true);
            setSpeed(speed.get());
        }
    }

    /** Undoes {@link #moveByLink}. */
    public void unlink() {
        if (linked.get()) {
            linked.set(false);
            setSpeed(speed.get());
            moveTo(position.get());
        }
    }

    boolean isShown() {
        return isAtDamagedFrame() || hasFrameAtPosition();
    }

    /** Whether the controls go to a VM. */
    boolean controlsVm() {
        return controlledVm().isPresent();
    }

    @Override
    public void toEnd() {
        moveTo(Integer.MAX_VALUE);
        followIf(source.isLive() || source.state() != RunState.ENDED);
    }

    /** One safepoint on, which at the live end steps the VM. */
    @Override
    public void forward() {
        Optional<BreakpointStepper> vm = controlledVm();
        if (vm.isPresent()) {
            if (source.state() == RunState.PAUSED) {
                // A held key repeats faster than a simulation plays, and its steps would pile up.
                sourceReader.playAt(Double.MAX_VALUE);
            }
            vm.get().step();
        } else {
            moveTo(position.get() + 1);
        }
    }

    /** At the live end this pauses or resumes the VM, and elsewhere playback. */
    @Override
    public void togglePlay() {
        Optional<BreakpointStepper> vm = controlledVm();
        if (vm.isPresent()) {
            if (source.state() == RunState.RUNNING) {
                vm.get().pause();
            } else {
                resumeVm();
            }
        } else if (isPlaying()) {
            mode.set(Mode.STOPPED);
        } else if (source.state() != RunState.ENDED || span().size() > 1) {
            position.set(isAtEndOfRun() ? span().from() : position.get());
            mode.set(Mode.PLAYING);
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
        setSpeed(speed.get());
        sourceReader.control().ifPresent(BreakpointStepper::resume);
    }

    /** Whether the cursor is at the live end of a VM that can only be watched. */
    public boolean isAtUncontrollableVm() {
        return isFollowing() && source.isConnected() && !source.obstacle().isEmpty();
    }

    @Override
    public boolean isMoving() {
        return isPlaying() || (controlledVm().isPresent() && source.state() == RunState.RUNNING);
    }

    /** Brings the picture up to date. With {@code everyFrame}, playback skips none. */
    void tick(boolean everyFrame) {
        LoadedFrame newest = sourceReader.newest();
        Span span = span();
        if (span.size() == 0) {
            return;
        }
        advance(span, everyFrame);
        int last = newest == null ? span.to() - 1 : newest.position();
        position.set(isFollowing() ? last : Math.max(span.from(), position.get()));
        if (newest != null && newest.position() == position.get()) {
            shown.set(Optional.of(withKeptObjects(newest)));
            requested = position.get();
        } else if (requested != position.get()) {
            requested = position.get();
            showPreviousIfSlowToRead();
            Timeline timeline = sourceReader.run().timeline();
            reader = reader == null ? timeline.reader() : reader;
            load(timeline, reader, position.get());
        }
        shown.set(shown.get().map(this::withKeptObjects));
    }

    /** A frame gains its objects, and then their streams, after it has arrived, and so perhaps after it was read. */
    private LoadedFrame withKeptObjects(LoadedFrame loaded) {
        return sourceReader
                .run()
                .keptSnapshotAt(loaded.position())
                .map(kept -> new LoadedFrame(loaded.position(), kept, loaded.previous()))
                .orElse(loaded);
    }

    /** After a step back the wanted frame is already in memory. Only the frame before it needs a slow read from the last key frame. */
    private void showPreviousIfSlowToRead() {
        shown.get()
                .filter(later -> later.position() == position.get() + 1)
                .map(LoadedFrame::previous)
                .filter(frame -> frame.spaces().stream().mapToLong(Space::tiles).sum() > MOST_TILES_READ_QUICKLY)
                .ifPresent(frame -> shown.set(Optional.of(new LoadedFrame(position.get(), frame, null))));
    }

    private void advance(Span span, boolean everyFrame) {
        long now = System.nanoTime();
        double interval = 1e9 / (SAFEPOINTS_PER_SECOND * speed.get());
        int due = (int) ((now - lastAdvance) / interval);
        if (!isPlaying() || linked.get() || due == 0 || !isShown()) {
            return;
        }
        lastAdvance += (long) (due * interval);
        position.set(Math.min(span.to() - 1, position.get() + (everyFrame ? 1 : due)));
        if (position.get() == span.to() - 1 && (source.isLive() || source.state() == RunState.ENDED)) {
            toEnd();
        }
    }

    private void load(Timeline timeline, Timeline.Reader from, int wanted) {
        loader.submit(() -> {
            Frame previous = null;
            try {
                previous = timeline.span().has(wanted - 1) ? from.read(wanted - 1) : null;
            } catch (GarbledException ignored) {
                // The wanted frame may be a key frame, which can be read without the damaged one.
            }
            try {
                return new LoadedFrame(wanted, from.read(wanted), previous);
            } catch (GarbledException | EOFException e) {
                EventQueue.invokeLater(() -> damaged.set(wanted));
                throw e;
            }
        });
    }

    private void loaded(LoadedFrame frame) {
        boolean bringsPrevious = frame.position() == position.get()
                && frame.previous() != null
                && shown.get().map(LoadedFrame::previous).isEmpty();
        if (!hasFrameAtPosition() || bringsPrevious) {
            shown.set(Optional.of(frame));
        }
    }

    private void unreadable() {
        if (damaged.get().equals(position.get())) {
            shown.set(Optional.empty());
        }
        sourceReader.warning(Warning.of(Warning.Kind.RECORDING_PARTS_DAMAGED));
    }

    private void followIf(boolean follow) {
        mode.set(follow ? Mode.FOLLOWING : Mode.STOPPED);
    }

    private boolean hasFrameAtPosition() {
        LoadedFrame loaded = shown();
        return loaded != null && loaded.position() == position.get();
    }

    private boolean vmIs(RunState state) {
        return hasLiveEnd() && source.obstacle().isEmpty() && source.state() == state;
    }

    private Optional<BreakpointStepper> controlledVm() {
        return Inputs.read(sourceReader::control)
                .filter(vm -> isFollowing() && source.obstacle().isEmpty());
    }

    private Span span() {
        return runData.span();
    }
}
