package org.heapspy.session;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Frame;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.Highlight;
import org.heapspy.paint.Retention;
import org.heapspy.timeline.Timeline;

/** Works out what holds a real heap's memory, after its tiles and classes are on show. For the Swing thread. */
public final class Holders {
    private final SourceReader reader;
    private final TimelineCursor cursor;
    private final ViewState viewState;
    private final Tasks tasks;
    private final Property<Optional<HeapAnalysis>> analysed = new Property<>(Optional.empty());
    private final Update update;

    Holders(SourceReader reader, TimelineCursor cursor, ViewState viewState, Tasks tasks) {
        this.reader = reader;
        this.cursor = cursor;
        this.viewState = viewState;
        this.tasks = tasks;
        update = Update.onChange(this::realHeap, heap -> start());
    }

    /** Present once the dominators are known. */
    public Optional<HeapAnalysis> analysed() {
        return analysed.get();
    }

    /** Whether the work has been cancelled. */
    public boolean canStart() {
        return realHeap().isPresent() && analysed().isEmpty() && tasks.current().isEmpty();
    }

    public void start() {
        realHeap()
                .ifPresent(heap -> cursor.frame()
                        .ifPresent(frame -> tasks.start("Finding what holds the memory", progress -> {
                            Frame explained;
                            try {
                                explained = Retention.addTo(frame, heap, progress::reached);
                            } catch (UncheckedIOException noRoom) {
                                throw requireNonNull(noRoom.getCause());
                            }
                            return () -> {
                                reader.replaceNewest(explained);
                                analysed.set(Optional.of(heap));
                            };
                        })));
    }

    /** Lights the tiles of some objects and of all that they retain. */
    void light(HeapAnalysis heap, IntPredicate wanted) {
        cursor.frame()
                .filter(frame -> heap.isSmall() || analysed().isPresent())
                .ifPresent(frame -> tasks.start("Finding the tiles", progress -> {
                    Highlight tiles = Retention.tilesOf(frame, heap, wanted);
                    return () -> viewState.change(options -> options.withHighlight(tiles));
                }));
    }

    public Optional<HeapAnalysis> realHeap() {
        return Inputs.read(() -> cursor.frame()
                .flatMap(frame -> Optional.ofNullable(reader.timeline()))
                .flatMap(Timeline::realHeap));
    }

    void tick() {
        update.refresh();
    }
}
