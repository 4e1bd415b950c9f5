package org.heapspy.session;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.heapspy.model.Counts;
import org.heapspy.model.EventFilter;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.open.SourceSpec;
import org.heapspy.paint.Theme;
import org.heapspy.paint.ViewOptions;
import org.heapspy.sim.SimSource;
import org.heapspy.source.RunState;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
import org.heapspy.timeline.Breakpoint;
import org.heapspy.timeline.BreakpointChecker;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.Reports;
import org.heapspy.timeline.Search;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/** One open source, and all that the user has set up around it. For the Swing thread, which calls {@link #tick} often. */
public final class Session {
    private static final double REST_WHILE_RUNNING = 20;

    /** {@code count} is the number of safepoints after which to leave the source. */
    public record Options(boolean pauseAtStart, long count, long diskBudget) {
        public static final long USUAL_BUDGET = 4L << 30;

        public Options pausing(boolean pause) {
            return new Options(pause, count, diskBudget);
        }
    }

    private final SourceSpec spec;
    private final SourceReader sourceReader;
    private final TimelineCursor cursor;
    private final Selection selection = new Selection();
    private final List<Task> tasks = new ArrayList<>();
    private List<Breakpoint> breakpoints = List.of();
    private List<EventFilter> filters = List.of();
    private ViewOptions choices;
    private @Nullable Frame pinned;
    private boolean begun;
    private String notice = "";
    private String stopNotice = "";
    private int checked = -1;
    private boolean playedFromChecked;
    private BreakpointChecker checker = new BreakpointChecker(null);

    public Session(SourceSpec spec, Options options, Theme theme) {
        this.spec = spec;
        sourceReader = new SourceReader(spec, options);
        cursor = new TimelineCursor(sourceReader);
        choices = new ViewOptions(theme, false, false, Map.of(), Map.of(), ViewOptions.NONE);
        sourceReader.start();
    }

    public SourceSpec spec() {
        return spec;
    }

    public SourceReader sourceReader() {
        return sourceReader;
    }

    public TimelineCursor cursor() {
        return cursor;
    }

    public Selection selection() {
        return selection;
    }

    /** Whether the source has described its heap. Until then there is no timeline. */
    public boolean hasBegun() {
        return begun;
    }

    public Timeline timeline() {
        return requireNonNull(sourceReader.timeline());
    }

    public Run run() {
        return timeline().run();
    }

    public Reports reports() {
        return sourceReader.reports();
    }

    public Map<String, String> facts() {
        return reports().facts(run());
    }

    /** Whether there is more than one moment to look at, or may come to be. */
    public boolean hasCourse() {
        return sourceReader.isLive() || timeline().span().size() > 1;
    }

    /** Whether it is a simulation, or the recording of one, and so has captions and a score. */
    public boolean isNarrated() {
        return SimSource.FORMAT.equals(run().facts().getOrDefault("Recorded from", run().format()));
    }

    public Optional<Frame> frame() {
        return Optional.ofNullable(cursor.shown()).map(LoadedFrame::frame);
    }

    /** The space of the selected tile, or else the leading one. */
    public Optional<Space> activeSpace() {
        Selection.Tile tile = selection.tile();
        return frame().map(frame -> (tile == null ? Optional.<Space>empty() : frame.space(tile.spaceId()))
                .orElseGet(() -> choices.leadingSpace(frame, null)));
    }

    /** The selected time range, or else the whole run. */
    public Span timeRange() {
        Span whole = timeline().span();
        Span range = selection.time();
        return range == null || range.to() <= whole.from()
                ? whole
                : new Span(Math.max(whole.from(), range.from()), range.to());
    }

    public ViewOptions choices() {
        return choices;
    }

    public void choose(UnaryOperator<ViewOptions> change) {
        choices = change.apply(choices);
    }

    public @Nullable Frame pinned() {
        return pinned;
    }

    public void pin(@Nullable Frame frame) {
        pinned = frame;
    }

    /** What the changes mode compares with. */
    public @Nullable Frame baseline() {
        LoadedFrame shown = cursor.shown();
        return pinned != null || shown == null ? pinned : shown.previous();
    }

    public List<EventFilter> filters() {
        return filters;
    }

    public void setFilters(List<EventFilter> newFilters) {
        filters = List.copyOf(newFilters);
        sourceReader.control().ifPresent(vm -> vm.setFilters(filters));
    }

    public List<Breakpoint> breakpoints() {
        return breakpoints;
    }

    public void setBreakpoints(List<Breakpoint> armed) {
        breakpoints = armed.stream().distinct().toList();
        sourceReader.control().ifPresent(vm -> vm.arm(breakpoints));
    }

    public void addBreakpoint(Breakpoint breakpoint) {
        setBreakpoints(
                Stream.concat(breakpoints.stream(), Stream.of(breakpoint)).toList());
        notice = "Breakpoint set: " + breakpoint.label() + ".";
    }

    /** Moves the cursor to the nearest safepoint after or before it at which one of these is hit. */
    public void search(List<Breakpoint> wanted, boolean forwards) {
        int from = cursor.position();
        Timeline timeline = timeline();
        perform("Searching", progress -> {
            var search = new Search(timeline, wanted, progress);
            Optional<Search.Hit> hit = forwards ? search.forwards(from + 1) : search.backwards(from - 1);
            return () -> hit.ifPresentOrElse(
                    this::stopAt, () -> notice = "No hit " + (forwards ? "after" : "before") + " this safepoint.");
        });
    }

    /** The latest thing worth telling. */
    public String notice() {
        return notice;
    }

    public void tell(String text) {
        notice = text;
    }

    public Optional<Task> task() {
        return tasks.stream().findFirst();
    }

    public void perform(String label, Task.Work work) {
        var task = new Task(label);
        tasks.add(task);
        notice = "";
        task.start(work, this::tell, sourceReader::warning);
    }

    /** A lane whose failures become warnings, and which holds back while a source is delivering. */
    public <T> BackgroundWorker<T> worker(String name, Consumer<T> done) {
        return new BackgroundWorker<>(
                name,
                () -> sourceReader.state() == RunState.RUNNING ? REST_WHILE_RUNNING : 0,
                done,
                failure -> sourceReader.warning(new Warning(
                        Warning.Kind.DAMAGED,
                        "Part of the run cannot be read (" + failure.getMessage() + "), and is left out of the " + name
                                + ".")));
    }

    /** Writes everything that is kept. */
    public void saveAs(Path file) {
        perform("Saving " + file.getFileName(), progress -> {
            int saved = Recorder.saveAll(sourceReader, file, progress);
            return () -> notice = "Saved " + Counts.text(saved, "safepoint") + " to " + file + ".";
        });
    }

    public void record(Path file) {
        Run run = run();
        perform("Recording to " + file.getFileName(), progress -> {
            sourceReader.recorder().start(file, run, sourceReader::newest);
            return () -> {};
        });
    }

    public void tick() {
        Timeline timeline = sourceReader.timeline();
        if (!begun && timeline != null) {
            begun = true;
            choices = ViewOptions.opening(timeline.run(), choices.theme()).withClassic(choices.classic());
            filters = EventFilter.defaults(timeline.run().events().size());
        }
        tasks.removeIf(Task::isFinished);
        Optional.ofNullable(sourceReader.takeHit()).ifPresent(this::stopAt);
        notice = notice.equals(stopNotice) && cursor.isMoving() ? "" : notice;
        stopPlayingAtBreakpoint();
        cursor.tick(!breakpoints.isEmpty());
    }

    /** Leaves the source and drops the timeline, on another thread. The result completes when the VM has been left. */
    public CompletableFuture<Void> close() {
        tasks.forEach(Task::cancel);
        return CompletableFuture.runAsync(sourceReader::discard, work -> Threads.start("closing", work));
    }

    private void stopPlayingAtBreakpoint() {
        LoadedFrame shown = cursor.shown();
        if (shown != null && shown.position() != checked) {
            boolean consecutive = shown.position() == checked + 1;
            // Playback has already stopped by the time that the last safepoint is shown.
            boolean playedOn = consecutive && (cursor.isPlaying() || playedFromChecked);
            playedFromChecked = false;
            checked = shown.position();
            checker = consecutive ? checker : new BreakpointChecker(shown.previous());
            checker.check(breakpoints, shown.frame())
                    .filter(breakpoint -> playedOn)
                    .ifPresent(breakpoint -> stopAt(new Search.Hit(shown.position(), breakpoint)));
        }
        if (cursor.position() == checked) {
            playedFromChecked = cursor.isPlaying();
        }
    }

    private void stopAt(Search.Hit hit) {
        cursor.moveTo(hit.position());
        FrameIndex marks = timeline().marks();
        stopNotice = "Stopped at #" + (marks.has(hit.position()) ? marks.index(hit.position()) : hit.position()) + ": "
                + hit.breakpoint().label() + ".";
        notice = stopNotice;
    }
}
