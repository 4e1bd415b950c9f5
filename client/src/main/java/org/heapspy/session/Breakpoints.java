package org.heapspy.session;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.analysis.conditions.Vocabulary;
import org.heapspy.model.Counts;
import org.heapspy.model.Run;
import org.heapspy.model.Space;
import org.heapspy.model.StreamLayout;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.timeline.Breakpoint;
import org.heapspy.timeline.BreakpointChecker;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.Search;
import org.heapspy.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/** The armed breakpoints. They stop a VM and playback alike, and can be searched for in the timeline. */
public final class Breakpoints {
    private final SourceReader reader;
    private final RunData runData;
    private final TimelineCursor cursor;
    private final Selection selection;
    private final Tasks tasks;
    private final Notices notices;
    private final Property<List<Breakpoint>> armed = new Property<>(List.of());
    private final Property<Optional<Capturing>> capturing = new Property<>(Optional.empty());

    @NotAnInput
    private String stopNotice = "";

    @NotAnInput
    private int stopPosition = -1;

    @NotAnInput
    private @Nullable Condition stoppedBy;

    /** The condition whose tiles are to be selected once the frame of its hit is shown. */
    @NotAnInput
    private @Nullable Condition tilesToShow;

    @NotAnInput
    private int checkedPosition = -1;

    @NotAnInput
    private boolean playedFromChecked;

    @NotAnInput
    private BreakpointChecker checker = new BreakpointChecker(null);

    Breakpoints(
            SourceReader reader,
            RunData runData,
            TimelineCursor cursor,
            Selection selection,
            Tasks tasks,
            Notices notices) {
        this.reader = reader;
        this.runData = runData;
        this.cursor = cursor;
        this.selection = selection;
        this.tasks = tasks;
        this.notices = notices;
    }

    public List<Breakpoint> all() {
        return armed.get();
    }

    /** Present while a hit saves the run, and lets the JVM go on. */
    public Optional<Capturing> capturing() {
        return capturing.get();
    }

    public void captureAtHits(Path folder, boolean withDumps) {
        capturing.set(Optional.of(new Capturing(folder, withDumps, reader, tasks, notices)));
        arm(all());
    }

    public void stopAtHits() {
        capturing.set(Optional.empty());
        arm(all());
    }

    public void add(Breakpoint breakpoint) {
        arm(Stream.concat(all().stream(), Stream.of(breakpoint)).distinct().toList());
        notices.show("Breakpoint set: " + breakpoint.label() + ".");
    }

    public void remove(Breakpoint breakpoint) {
        arm(all().stream().filter(other -> !other.equals(breakpoint)).toList());
    }

    /** Goes back to the last change, which may be at this safepoint. A repeated call goes to the change before that. */
    public void goToLastChange(Breakpoint change) {
        int from = cursor.position()
                - (cursor.position() == stopPosition && change.condition().equals(stoppedBy) ? 1 : 0);
        Timeline timeline = runData.timeline();
        tasks.start("Searching", progress -> {
            Optional<Search.Hit> hit = new Search(timeline, List.of(change), progress).backwards(from);
            return () -> hit.ifPresentOrElse(
                    this::stopAt, () -> notices.show("It has not changed before, in the safepoints that are kept."));
        });
    }

    /** Moves the cursor to the nearest safepoint after or before it at which one of these is hit. */
    public void search(List<Breakpoint> wanted, boolean forwards) {
        int from = cursor.position();
        Timeline timeline = runData.timeline();
        tasks.start("Searching", progress -> {
            var search = new Search(timeline, wanted, progress);
            Optional<Search.Hit> hit = forwards ? search.forwards(from + 1) : search.backwards(from - 1);
            return () -> hit.ifPresentOrElse(
                    this::stopAt, () -> notices.show("No hit " + (forwards ? "after" : "before") + " this safepoint."));
        });
    }

    /** If the new run has other events or streams, each condition is parsed again, and dropped if it is no longer valid. */
    void copyFrom(Breakpoints other) {
        Run run = runData.run();
        Function<Run, List<Object>> names = each -> List.of(
                each.events(),
                each.spaces().stream()
                        .map(space -> List.of(
                                space.id(),
                                space.name(),
                                space.streams().stream().map(StreamLayout::name).toList()))
                        .toList());
        boolean alike = names.apply(run).equals(names.apply(other.runData.run()));
        List<Breakpoint> kept = new ArrayList<>();
        for (Breakpoint old : other.all()) {
            try {
                Condition condition =
                        alike ? old.condition() : new Condition(old.condition().text(), new Vocabulary(run, List.of()));
                kept.add(new Breakpoint(old.label(), condition, runData.timeline()));
            } catch (IllegalArgumentException e) {
                notices.show("The breakpoint at " + old.label() + " is gone. " + e.getMessage());
            }
        }
        arm(kept);
    }

    void tick() {
        // A pipe cannot be stopped, so a hit there only stops a cursor that follows it.
        Optional.ofNullable(reader.takeHit())
                .filter(hit -> reader.isLive() || cursor.isFollowing())
                .ifPresent(hit -> capturing
                        .get()
                        .ifPresentOrElse(captures -> captures.take(hit.breakpoint()), () -> stopAt(hit)));
        if (notices.latest().equals(stopNotice) && (cursor.isMoving() || cursor.position() != stopPosition)) {
            notices.clear();
        }
        showTilesOfHit();
        stopPlaybackAtHit();
    }

    private void arm(List<Breakpoint> breakpoints) {
        armed.set(breakpoints);
        reader.arm(breakpoints, capturing.get().isEmpty());
    }

    private void stopPlaybackAtHit() {
        LoadedFrame shown = cursor.shown();
        if (shown != null && shown.position() != checkedPosition) {
            boolean consecutive = shown.position() == checkedPosition + 1;
            // Playback has already stopped by the time that the last safepoint is shown.
            boolean playedOn = consecutive && (cursor.isPlaying() || playedFromChecked);
            playedFromChecked = false;
            checkedPosition = shown.position();
            checker = consecutive ? checker : new BreakpointChecker(shown.previous());
            checker.check(all(), shown.frame())
                    .filter(breakpoint -> playedOn)
                    .ifPresent(breakpoint -> stopAt(new Search.Hit(shown.position(), breakpoint)));
        }
        if (cursor.position() == checkedPosition) {
            playedFromChecked = cursor.isPlaying();
        }
    }

    private void stopAt(Search.Hit hit) {
        cursor.moveTo(hit.position());
        stopPosition = cursor.position();
        stoppedBy = hit.breakpoint().condition();
        Condition condition = hit.breakpoint().condition();
        tilesToShow = condition.readsTiles() && !condition.readsSafepoint() ? condition : null;
        FrameIndex frameIndex = runData.frameIndex();
        stopNotice =
                "Stopped at #" + (frameIndex.has(hit.position()) ? frameIndex.index(hit.position()) : hit.position())
                        + ": " + hit.breakpoint().label() + ".";
        notices.show(stopNotice);
    }

    private void showTilesOfHit() {
        Condition condition = tilesToShow;
        LoadedFrame shown = cursor.shown();
        if (condition == null || shown == null || shown.position() != stopPosition) {
            return;
        }
        tilesToShow = null;
        int count = 0;
        for (Space space : shown.frame().spaces()) {
            BitSet tiles = condition.tilesIn(space);
            if (count == 0 && !tiles.isEmpty()) {
                selection.select(new Selection.Tile(space.id(), tiles.nextSetBit(0)));
            }
            count += tiles.cardinality();
        }
        stopNotice +=
                count == 1 ? " Its tile is selected." : " The first of " + Counts.text(count, "tile") + " is selected.";
        notices.show(stopNotice);
    }
}
