package org.heapspy.session;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.heapspy.analysis.holders.HolderParts;
import org.heapspy.analysis.holders.Holders;
import org.heapspy.analysis.inspections.Waste;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.browse.BrowserTree;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Update;
import org.heapspy.storage.TemporaryFolderException;
import org.jspecify.annotations.Nullable;

/** Analyses a real heap in stages, after its tiles and classes are on show. For the Swing thread. */
public final class HeapWork {
    /** In the order in which they are worked out. */
    public enum Stage {
        HOLDERS("Finding what holds the memory"),
        PARTS("Finding what the holders are made of"),
        RETAINED_SIZES("Working out the retained sizes"),
        BROWSING("Indexing the references"),
        WASTE("Looking for waste");

        private final String label;

        Stage(String label) {
            this.label = label;
        }
    }

    private final SourceReader reader;
    private final TimelineCursor cursor;
    private final Tasks tasks;
    private final Map<HeapAnalysis, Stage> done = new WeakHashMap<>();
    private final Update update;

    @NotAnInput
    private @Nullable Task work;

    HeapWork(SourceReader reader, TimelineCursor cursor, Tasks tasks) {
        this.reader = reader;
        this.cursor = cursor;

        this.tasks = tasks;
        update = Update.onChange(this::realHeap, heap -> start());
    }

    /** The heap at the cursor, once a stage is done. */
    public Optional<HeapAnalysis> after(Stage stage) {
        return Inputs.read(() -> realHeap().filter(heap -> isDone(heap, stage)));
    }

    /** Whether a stage of the heap at the cursor is still to come. */
    public boolean isPending(Stage stage) {
        return realHeap().isPresent() && after(stage).isEmpty();
    }

    /** Whether the work has been cancelled. */
    public boolean canStart() {
        return isPending(Stage.WASTE) && tasks.current().isEmpty();
    }

    /** Starts the first stage that is not done. */
    public void start() {
        Optional.ofNullable(work).ifPresent(Task::makeObsolete);
        LoadedFrame shown = cursor.shown();
        HeapAnalysis heap = realHeap().orElse(null);
        Stage stage = Stream.of(Stage.values())
                .filter(each -> heap != null && !isDone(heap, each))
                .findFirst()
                .orElse(null);
        if (shown == null || heap == null || stage == null) {
            return;
        }
        work = tasks.startUnasked(stage.label, progress -> {
            Frame frame = run(stage, heap, shown.frame(), progress::reached);
            return () -> {
                if (stage == Stage.HOLDERS) {
                    reader.run().keepSnapshot(shown.position(), frame);
                }
                done.put(heap, stage);
                work = null;
                start();
            };
        });
    }

    private Frame run(Stage stage, HeapAnalysis heap, Frame frame, DoubleConsumer progress) throws IOException {
        try {
            switch (stage) {
                case HOLDERS -> Holders.of(heap, progress);
                case RETAINED_SIZES -> heap.dominators(progress);
                case PARTS -> HolderParts.of(heap, progress);
                case BROWSING -> BrowserTree.prepare(heap, progress);
                case WASTE -> Waste.of(heap, progress);
            }
            heap.totals();
            return reader.run().withDerivedStreams(frame, progress);
        } catch (UncheckedIOException e) {
            throw new IOException(
                    e.getCause() instanceof TemporaryFolderException full ? full.getMessage() : e.getMessage(), e);
        }
    }

    private boolean isDone(HeapAnalysis heap, Stage stage) {
        return done.containsKey(heap) && done.get(heap).compareTo(stage) >= 0;
    }

    /** The heap at the cursor, unless only one tile's objects have been read. */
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
