package org.heapspy.session;

import java.util.concurrent.CompletableFuture;
import org.heapspy.objects.ObjectView;
import org.heapspy.observe.NotAnInput;
import org.heapspy.open.SourceSpec;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.heapspy.source.Threads;

/** One open source: makes its parts, and ticks them. Views are given the parts, never this. For the Swing thread. */
public final class Session {
    /** {@code count} is the number of safepoints after which to leave the source. */
    public record Options(boolean pauseAtStart, long count, long diskBudget) {
        public static final long USUAL_BUDGET = 4L << 30;

        public Options pausing(boolean pause) {
            return new Options(pause, count, diskBudget);
        }
    }

    private final SourceReader sourceReader;
    private final SourceState source;
    private final RunData runData;
    private final TimelineCursor cursor;
    private final Selection selection;
    private final ObjectSelection objects;
    private final ViewState viewState;
    private final Breakpoints breakpoints;
    private final Holders holders;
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

    public Session(SourceSpec spec, Options options, Theme theme) {
        sourceReader = new SourceReader(spec, options);
        source = new SourceState(spec, sourceReader);
        runData = new RunData(sourceReader);
        notices = new Notices();
        tasks = new Tasks(sourceReader, notices);
        cursor = new TimelineCursor(sourceReader, source, runData);
        viewState = new ViewState(cursor, theme);
        selection = new Selection(runData, cursor, viewState);
        holders = new Holders(sourceReader, cursor, viewState, tasks);
        objects = new ObjectSelection(cursor, viewState, holders, new HeldObjects(sourceReader, cursor, tasks));
        breakpoints = new Breakpoints(sourceReader, runData, cursor, selection, tasks, notices);
        findings = new Findings(runData, cursor, selection, viewState, objects, tasks);
        bookmarks = new Bookmarks(sourceReader, runData, cursor, tasks);
        eventFilters = new EventFilters(sourceReader, runData);
        saver = new RunSaver(sourceReader, runData, tasks, notices);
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

    public ViewState viewState() {
        return viewState;
    }

    public Breakpoints breakpoints() {
        return breakpoints;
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
        if (!started && sourceReader.timeline() != null) {
            started = true;
            viewState.show(MainPicture.bestFor(runData.run(), source.isLive()));
            viewState.change(options ->
                    ViewOptions.opening(runData.run(), options.theme()).withClassic(options.classic()));
        }
        tasks.removeFinished();
        breakpoints.tick();
        cursor.tick(!breakpoints.all().isEmpty() || spec().isScripted());
        if (!hasShownAFrame && cursor.frame().isPresent()) {
            hasShownAFrame = true;
            objects.graph().filter(ObjectView::fitsWhole).ifPresent(graph -> viewState.show(MainPicture.OBJECTS));
        }
        objects.held().tick();
        objects.tick();
        if (started) {
            holders.tick();
            findings.tick();
        }
    }

    /** Whether a run that takes over from this one must start paused, so that it misses no breakpoint or filter. */
    public boolean steersItsVm() {
        return started && source.isLive() && (!breakpoints.all().isEmpty() || eventFilters.areSet());
    }

    /** Takes over how an earlier run of the same source was looked at. Both have started. */
    public void continueFrom(Session earlier) {
        ViewOptions options = earlier.viewState.options();
        // Only a condition lights the right tiles of another run, and a real heap's highlight is none.
        viewState.change(own -> earlier.objects.hasObjects() ? options.withHighlight(null) : options);
        viewState.show(earlier.viewState.picture());
        hasShownAFrame |= earlier.hasShownAFrame;
        selection.copyFrom(earlier.selection);
        eventFilters.copyFrom(earlier.eventFilters);
        breakpoints.copyFrom(earlier.breakpoints);
    }

    /** Leaves the source and drops the timeline, on another thread. The result completes when the VM has been left. */
    public CompletableFuture<Void> close() {
        tasks.cancelAll();
        return CompletableFuture.runAsync(sourceReader::discard, work -> Threads.start("closing", work));
    }
}
