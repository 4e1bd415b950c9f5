package org.heapspy.session;

import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.heapspy.analysis.holders.LeakSearch;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.Highlight;
import org.heapspy.run.LeakHunt;
import org.heapspy.source.HeapCopier;
import org.heapspy.source.RunState;
import org.heapspy.source.Warning;
import org.jspecify.annotations.Nullable;

/** Searches a running JVM for leaks, and highlights the tiles of the chosen leak. For the Swing thread. */
public final class Leaks {
    private final SourceReader reader;
    private final RunData runData;
    private final TimelineCursor cursor;
    private final ViewState viewState;
    private final Tasks tasks;
    private final Notices notices;
    private final Property<Optional<Found>> found = new Property<>(Optional.empty());
    private final Property<Integer> chosen = new Property<>(0);
    private final Property<Optional<Task>> searching = new Property<>(Optional.empty());
    private final Update update = Update.onChange(this::wanted, this::light);

    @NotAnInput
    private @Nullable Highlight shown;

    /**
     * What one search found.
     *
     * @param tiles of the new objects of each of the result's growers
     * @param safepoint of the last snapshot
     */
    public record Found(LeakSearch.Result result, List<Duration> freezes, List<Highlight> tiles, long safepoint) {}

    Leaks(
            SourceReader reader,
            RunData runData,
            TimelineCursor cursor,
            ViewState viewState,
            Tasks tasks,
            Notices notices) {
        this.reader = reader;
        this.runData = runData;
        this.cursor = cursor;
        this.viewState = viewState;
        this.tasks = tasks;
        this.notices = notices;
    }

    public Optional<Found> found() {
        return found.get();
    }

    /** A position among the growers. */
    public int chosen() {
        return chosen.get();
    }

    /** Shows the last snapshot, with this grower's new objects lit. */
    public void choose(int grower) {
        chosen.set(grower);
        found().ifPresent(last -> cursor.moveTo(runData.frameIndex().positionOf(last.safepoint)));
        viewState.show(MainPicture.TILES);
    }

    public boolean canSearch() {
        return Inputs.read(() -> reader.state() == RunState.RUNNING
                && searching.get().filter(task -> !task.isFinished()).isEmpty());
    }

    public void search(Duration span) {
        HeapCopier copier = reader.heapCopier().orElse(null);
        if (copier == null) {
            notices.show(
                    "heapspy cannot copy this JVM's objects. Take two dumps with File › Dump now, and compare their holders. Each forces a full collection.");
            return;
        }
        notices.clear();
        searching.set(Optional.of(tasks.startUnasked("Finding leaks", progress -> {
            double[] reached = {0};
            var hunt = new LeakHunt();
            hunt.run(
                    () -> copier.copy(HeapCopier.USUAL_MAX_FREEZE, share -> progress.reached(reached[0])),
                    span,
                    share -> {
                        reached[0] = Math.min(1, share);
                        progress.reached(reached[0]);
                    });
            LeakSearch.Result result = hunt.result();
            List<Highlight> tiles = result.growers().stream()
                    .map(grower -> hunt.tilesOfNew(grower.change()))
                    .<Highlight>map(lit -> space -> lit.getOrDefault(space.id(), new BitSet()))
                    .toList();
            return () -> show(hunt, result, tiles);
        })));
    }

    void tick() {
        update.refresh();
    }

    private void show(LeakHunt hunt, LeakSearch.Result result, List<Highlight> tiles) {
        long safepoint = hunt.lastFrame().safepoint().index();
        reader.run().keepSnapshot(runData.frameIndex().positionOf(safepoint), hunt.lastFrame());
        found.set(Optional.of(new Found(result, hunt.freezes(), tiles, safepoint)));
        if (!hunt.isWhole()) {
            reader.warning(Warning.of(Warning.Kind.HEAP_WALKED_IN_PART));
        }
        if (!result.leaks().isEmpty()) {
            choose(0);
        }
    }

    private Optional<Highlight> wanted() {
        return found().filter(last -> chosen() < last.tiles.size()
                        && cursor.frame()
                                .filter(frame -> frame.safepoint().index() == last.safepoint)
                                .isPresent())
                .map(last -> last.tiles.get(chosen()));
    }

    private void light(Optional<Highlight> tiles) {
        Highlight before = shown;
        shown = tiles.orElse(null);
        viewState.change(options -> tiles.isPresent() || Objects.equals(options.highlight(), before)
                ? options.withHighlight(shown)
                : options);
    }
}
