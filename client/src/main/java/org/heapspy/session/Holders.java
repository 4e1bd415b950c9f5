package org.heapspy.session;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.Retention;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.Space;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Update;
import org.heapspy.paint.Highlight;
import org.jspecify.annotations.Nullable;

/** Works out what holds a real heap's memory, after its tiles and classes are on show. For the Swing thread. */
public final class Holders {
    private final SourceReader reader;
    private final TimelineCursor cursor;
    private final ViewState viewState;
    private final Tasks tasks;
    private final Set<HeapAnalysis> explained = Collections.newSetFromMap(new WeakHashMap<>());
    private final Update update;

    @NotAnInput
    private @Nullable Task work;

    Holders(SourceReader reader, TimelineCursor cursor, ViewState viewState, Tasks tasks) {
        this.reader = reader;
        this.cursor = cursor;
        this.viewState = viewState;
        this.tasks = tasks;
        update = Update.onChange(this::realHeap, heap -> start());
    }

    /** Present once the dominators are known. */
    public Optional<HeapAnalysis> analysed() {
        return Inputs.read(() -> realHeap().filter(explained::contains));
    }

    /** Whether the dominators of the heap at the cursor are still to come. */
    public boolean isPending() {
        return realHeap().isPresent() && analysed().isEmpty();
    }

    /** Whether the work has been cancelled. */
    public boolean canStart() {
        return isPending() && tasks.current().isEmpty();
    }

    public void start() {
        Optional.ofNullable(work).ifPresent(Task::makeObsolete);
        LoadedFrame shown = cursor.shown();
        HeapAnalysis heap = realHeap().filter(each -> !explained.contains(each)).orElse(null);
        if (shown == null || heap == null) {
            return;
        }
        work = tasks.startUnasked("Finding what holds the memory", progress -> {
            Frame withHolders;
            try {
                withHolders = reader.run().withDerivedStreams(shown.frame(), progress::reached);
                heap.totals();
            } catch (UncheckedIOException noRoom) {
                throw requireNonNull(noRoom.getCause());
            }
            return () -> {
                reader.keepObjects(shown.position(), withHolders);
                explained.add(heap);
            };
        });
    }

    /** Lights the tiles of some objects and of all that they retain. */
    void light(HeapAnalysis heap, IntPredicate wanted) {
        cursor.frame()
                .filter(frame -> heap.isSmall() || analysed().isPresent())
                .ifPresent(frame -> tasks.start("Finding the tiles", progress -> {
                    Map<Integer, BitSet> lit = frame.spaces().stream()
                            .collect(Collectors.toMap(Space::id, space -> Retention.tilesOf(heap, space, wanted)));
                    Highlight tiles = space -> lit.getOrDefault(space.id(), new BitSet());
                    return () -> viewState.change(options -> options.withHighlight(tiles));
                }));
    }

    /** The one at the cursor, unless it is only an excerpt. */
    public Optional<HeapAnalysis> realHeap() {
        return Inputs.read(() -> cursor.frame().flatMap(reader.run()::snapshotOf));
    }

    HeapAnalysis analysisOf(HeapSnapshot objects) {
        return reader.run().analysisOf(objects);
    }

    void tick() {
        update.refresh();
    }
}
