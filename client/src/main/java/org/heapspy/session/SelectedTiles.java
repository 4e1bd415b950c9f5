package org.heapspy.session;

import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.heapspy.analysis.holders.HolderParts;
import org.heapspy.analysis.holders.Retention;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Space;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Update;
import org.heapspy.paint.Highlight;
import org.jspecify.annotations.Nullable;

/** Highlights the tiles of everything that the selection in a real heap retains. That takes a pass over the heap, so it waits until the tiles are in view. */
final class SelectedTiles {
    private final TimelineCursor cursor;
    private final ViewState viewState;
    private final ObjectSelection objects;
    private final BackgroundWorker<Lit> worker;
    private final Update update = Update.onChange(this::wanted, this::light);

    @NotAnInput
    private @Nullable Highlight shown;

    private record Wanted(HeapAnalysis heap, int object, Optional<ObjectSelection.Several> several) {}

    private record Lit(Wanted wanted, Highlight tiles) {}

    SelectedTiles(TimelineCursor cursor, ViewState viewState, ObjectSelection objects, Tasks tasks) {
        this.cursor = cursor;
        this.viewState = viewState;
        this.objects = objects;
        worker = tasks.worker("selection's tiles", this::show);
    }

    void tick() {
        update.refresh();
    }

    private Optional<Wanted> wanted() {
        return objects.work()
                .after(HeapWork.Stage.RETAINED_SIZES)
                .filter(heap -> viewState.picture() == MainPicture.TILES)
                .map(heap -> new Wanted(heap, objects.object(), objects.several()))
                .filter(wanted -> wanted.object != ObjectGraph.NONE || wanted.several.isPresent());
    }

    private void light(Optional<Wanted> wanted) {
        viewState.change(
                options -> shown != null && shown.equals(options.highlight()) ? options.withHighlight(null) : options);
        wanted.ifPresent(selection -> cursor.frame()
                .ifPresent(frame -> worker.submit(() -> {
                    Map<Integer, BitSet> lit = frame.spaces().stream()
                            .collect(Collectors.toMap(Space::id, space -> tilesOf(selection, space)));
                    return new Lit(selection, space -> lit.getOrDefault(space.id(), new BitSet()));
                })));
    }

    private void show(Lit lit) {
        if (wanted().equals(Optional.of(lit.wanted))) {
            shown = lit.tiles;
            viewState.change(options -> options.withHighlight(lit.tiles));
        }
    }

    private static BitSet tilesOf(Wanted wanted, Space space) {
        HeapAnalysis heap = wanted.heap;
        ObjectSelection.Several several = wanted.several.orElse(null);
        if (several instanceof ObjectSelection.Several.OfPart selected) {
            return Retention.tilesWith(
                    heap, space, HolderParts.of(heap, share -> {}).within(selected.part()));
        } else if (several instanceof ObjectSelection.Several.OfClass selected) {
            return Retention.tilesOf(heap, space, ClassTotals.instancesOf(heap.graph(), selected.type()::covers));
        } else if (several instanceof ObjectSelection.Several.Found found) {
            return Retention.tilesOf(heap, space, found.objects()::get);
        }
        return Retention.tilesOf(heap, space, object -> object == wanted.object);
    }
}
