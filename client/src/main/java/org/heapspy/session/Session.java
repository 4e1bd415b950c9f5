package org.heapspy.session;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.heapspy.file.LogFollower;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.objects.ObjectView;
import org.heapspy.observe.NotAnInput;
import org.heapspy.open.SourceSpec;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.heapspy.source.Threads;
import org.heapspy.timeline.FrameIndex;
import org.jspecify.annotations.Nullable;

/** One open source, with its cursor, selection and other state. Each view is given only the parts that it needs. For the Swing thread. */
public final class Session {
    /** {@code count} is the number of safepoints after which to leave the source. */
    public record Options(boolean pauseAtStart, long count, long diskBudget) {
        public static final long USUAL_BUDGET = 4L << 30;

        public Options pausing(boolean pause) {
            return new Options(pause, count, diskBudget);
        }
    }

    private final Options options;
    private final SourceReader sourceReader;
    private final SourceState source;
    private final RunData runData;
    private final TimelineCursor cursor;
    private final Selection selection;
    private final ObjectSelection objects;
    private final SelectedTiles selectedTiles;
    private final SessionQueries queries;
    private final ViewState viewState;
    private final Breakpoints breakpoints;
    private final HeapWork holders;
    private final Defects defects;
    private final Leaks leaks;
    private final ProcessOwners processOwners;
    private final Findings findings;
    private final Bookmarks bookmarks;
    private final EventFilters eventFilters;
    private final RunSaver saver;
    private final Tasks tasks;
    private final Notices notices;

    @NotAnInput
    private boolean started;

    @NotAnInput
    private boolean hasShownAFrame;

    /** If a log grows after it was opened as finished, this session reads it again and then follows it. */
    @NotAnInput
    private @Nullable Session successor;

    public Session(SourceSpec spec, Options options, Theme theme) {
        this(spec, options, theme, null);
    }

    private Session(SourceSpec spec, Options options, Theme theme, @Nullable LogFollower follower) {
        this.options = options;
        sourceReader = new SourceReader(spec, options, follower);
        source = new SourceState(spec, sourceReader);
        runData = new RunData(sourceReader);
        notices = new Notices();
        tasks = new Tasks(sourceReader, notices);
        cursor = new TimelineCursor(sourceReader, source, runData);
        viewState = new ViewState(cursor, theme);
        selection = new Selection(runData, cursor, viewState);
        holders = new HeapWork(sourceReader, cursor, tasks);
        objects = new ObjectSelection(cursor, viewState, holders, new FrozenObjects(sourceReader, cursor, tasks));
        selectedTiles = new SelectedTiles(cursor, viewState, objects, tasks);
        queries = new SessionQueries(tasks);
        breakpoints = new Breakpoints(sourceReader, runData, cursor, selection, tasks, notices);
        processOwners = new ProcessOwners(sourceReader, runData, cursor, objects, tasks);
        leaks = new Leaks(sourceReader, runData, cursor, viewState, tasks, notices);
        defects = new Defects(runData, cursor, viewState, objects);
        findings = new Findings(runData, cursor, selection, viewState, objects, defects, tasks);
        bookmarks = new Bookmarks(sourceReader, runData, cursor, tasks);
        eventFilters = new EventFilters(sourceReader, runData);
        saver = new RunSaver(sourceReader, tasks, notices);
        sourceReader.start();
    }

    public SourceSpec spec() {
        return source.spec();
    }

    public SourceReader sourceReader() {
        return sourceReader;
    }

    public SourceState source() {
        return source;
    }

    public RunData runData() {
        return runData;
    }

    public TimelineCursor cursor() {
        return cursor;
    }

    public Selection selection() {
        return selection;
    }

    public ObjectSelection objects() {
        return objects;
    }

    public SessionQueries queries() {
        return queries;
    }

    public ViewState viewState() {
        return viewState;
    }

    public Breakpoints breakpoints() {
        return breakpoints;
    }

    public ProcessOwners processOwners() {
        return processOwners;
    }

    public Leaks leaks() {
        return leaks;
    }

    public Defects defects() {
        return defects;
    }

    public Findings findings() {
        return findings;
    }

    public Bookmarks bookmarks() {
        return bookmarks;
    }

    public EventFilters eventFilters() {
        return eventFilters;
    }

    public RunSaver saver() {
        return saver;
    }

    public Tasks tasks() {
        return tasks;
    }

    public Notices notices() {
        return notices;
    }

    /** Whether the source has described its heap. Until then there is no timeline. */
    public boolean hasStarted() {
        return started;
    }

    public void tick() {
        if (!started && sourceReader.run().hasBegun()) {
            started = true;
            viewState.show(MainPicture.bestFor(runData.run(), source.isLive()));
            viewState.change(
                    view -> ViewOptions.opening(runData.run(), view.theme()).withClassic(view.classic()));
        }
        tasks.removeFinished();
        breakpoints.tick();
        cursor.tick(!breakpoints.all().isEmpty() || spec().isScripted());
        if (!hasShownAFrame && cursor.frame().isPresent()) {
            hasShownAFrame = true;
            objects.snapshot()
                    // A runtime's heap that is still empty may turn out to be of any size.
                    .filter(heap -> !(heap instanceof RuntimeHeap listed && listed.size() == 0))
                    .filter(heap -> ObjectView.fitsWhole(heap) && !spec().asksForTiles())
                    .ifPresent(heap -> viewState.show(MainPicture.OBJECTS));
            holders.realHeap()
                    .filter(heap -> runData.isSnapshot())
                    .ifPresent(heap -> viewState.show(MainPicture.HOLDERS));
        }
        objects.frozen().tick();
        leaks.tick();
        processOwners.tick();
        objects.tick();
        if (started) {
            holders.tick();
            selectedTiles.tick();
            defects.tick();
            findings.tick();
        }
    }

    /** Whether a run that takes over from this one must start paused, so that it misses no breakpoint or filter. */
    public boolean steersItsVm() {
        return started && source.isLive() && (!breakpoints.all().isEmpty() || eventFilters.areSet());
    }

    /** Copies the view options, selection and breakpoints of an earlier run of the same source. Both must have started. */
    public void continueFrom(Session earlier) {
        ViewOptions options = earlier.viewState.options();
        // A real heap's highlight is a fixed set of tiles, which would be wrong in another run.
        viewState.change(own -> earlier.objects.hasObjects() ? options.withHighlight(null) : options);
        viewState.show(earlier.viewState.picture());
        hasShownAFrame |= earlier.hasShownAFrame;
        selection.copyFrom(earlier.selection);
        eventFilters.copyFrom(earlier.eventFilters);
        breakpoints.copyFrom(earlier.breakpoints);
        source.askForObjects(earlier.source.asksForObjects());
    }

    /**
     * The session that is to take this one's place and follow its log, once that has grown and has been read again.
     * A reader that has come to the end of a log has closed its open collections, and so cannot go on.
     */
    public Optional<Session> takeSuccessor() {
        if (successor == null && sourceReader.hasGrown()) {
            successor = new Session(spec(), options, viewState.options().theme(), new LogFollower());
        }
        Session next = successor;
        if (next == null) {
            return Optional.empty();
        }
        next.tick();
        if (!next.started || !(source.isReadingFile() || next.hasCaughtUpWith(this))) {
            return Optional.empty();
        }
        successor = null;
        next.continueFrom(this);
        if (next.startsAs(this)) {
            next.selection.setTime(selection.time());
            bookmarks.all().forEach(mark -> next.bookmarks.put(mark.safepoint(), mark.note()));
            if (cursor.position() > 0 && !cursor.isAtEndOfRun()) {
                next.cursor.moveTo(cursor.position());
            }
        }
        return Optional.of(next);
    }

    /** Whether it has all of an earlier reading of its log. Rotation or a new JVM may have overwritten the start. */
    public boolean startsAs(Session earlier) {
        FrameIndex own = runData.frameIndex();
        FrameIndex other = earlier.runData.frameIndex();
        int middle = (Math.min(own.end(), other.end()) - 1) / 2;
        return other.size() == 0
                || (own.has(middle)
                        && other.has(middle)
                        && own.timeMicros(middle) == other.timeMicros(middle)
                        && own.used(middle) == other.used(middle));
    }

    private boolean hasCaughtUpWith(Session earlier) {
        return sourceReader.followedLogWritten().isPresent()
                || runData.span().to() > earlier.runData.span().to();
    }

    /** Leaves the source and drops the timeline, on another thread. The result completes when the VM has been left. */
    public CompletableFuture<Void> close() {
        tasks.cancelAll();
        return CompletableFuture.allOf(
                successor == null ? CompletableFuture.completedFuture(null) : successor.close(),
                CompletableFuture.runAsync(queries::close, work -> Threads.start("closing queries", work)),
                CompletableFuture.runAsync(sourceReader::discard, work -> Threads.start("closing", work)));
    }
}
