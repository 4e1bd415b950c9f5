package org.heapspy.session;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.heapspy.analysis.inspections.NativeOwners;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.model.Frame;
import org.heapspy.model.ProcessSample;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Property;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.HeapCopier;
import org.heapspy.source.RunState;
import org.heapspy.timeline.Span;

/** The process's memory at the cursor, and the way from it to the Java objects that own it. For the Swing thread. */
public final class ProcessOwners {
    private final SourceReader reader;
    private final RunData runData;
    private final TimelineCursor cursor;
    private final ObjectSelection objects;
    private final Tasks tasks;
    private final Property<Optional<Found>> found = new Property<>(Optional.empty());
    private final Property<OptionalInt> toExplain = new Property<>(OptionalInt.empty());

    /** As of one snapshot. */
    private record Found(List<NativeOwners.Owner> owners, HeapAnalysis heap, long safepoint) {}

    ProcessOwners(SourceReader reader, RunData runData, TimelineCursor cursor, ObjectSelection objects, Tasks tasks) {
        this.reader = reader;
        this.runData = runData;
        this.cursor = cursor;
        this.objects = objects;
        this.tasks = tasks;
    }

    /** The latest sample at or before the cursor, or else the first sample. */
    public Optional<ProcessSample> sample() {
        List<ProcessSample> all = runData.processSamples();
        long safepoint = cursor.frame().map(frame -> frame.safepoint().index()).orElse(Long.MAX_VALUE);
        int after = new Span(0, all.size()).firstWhere(at -> all.get(at).safepoint() > safepoint);
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(Math.max(0, after - 1)));
    }

    /** The largest first. Those that are Java objects are as of the last search. */
    public List<NativeOwners.Owner> owners() {
        return Stream.concat(
                        sample().stream().flatMap(sample -> NativeOwners.of(sample, null).stream()),
                        found.get().stream()
                                .flatMap(last -> last.owners.stream())
                                .filter(owner -> owner.unit() != NativeOwners.Unit.THREAD
                                        && owner.unit() != NativeOwners.Unit.MAPPING))
                .sorted(Comparator.comparingLong(NativeOwners.Owner::bytes).reversed())
                .toList();
    }

    public boolean canSearch() {
        return Inputs.read(() -> reader.state() == RunState.RUNNING
                        && reader.heapCopier().isPresent())
                && !runData.processSamples().isEmpty();
    }

    /** Takes a snapshot, which freezes the JVM briefly, and goes to it. */
    public void search() {
        search(heap -> OptionalInt.empty());
    }

    /** Selects the buffer that owns a run of pages, in a new snapshot. */
    public void explain(ProcessSample.PageRun run) {
        search(heap -> NativeOwners.bufferIn(run, heap));
    }

    /** Goes to the last search's snapshot, and selects one of the owner's objects. */
    public void explain(NativeOwners.Owner owner) {
        found.get().ifPresent(last -> cursor.moveTo(runData.frameIndex().positionOf(last.safepoint)));
        toExplain.set(OptionalInt.of(owner.object()));
    }

    void tick() {
        found.get()
                .ifPresent(last -> toExplain.get().ifPresent(object -> {
                    if (objects.snapshot().filter(last.heap.snapshot()::equals).isPresent()) {
                        toExplain.set(OptionalInt.empty());
                        objects.select(last.heap.snapshot(), object);
                    }
                }));
    }

    private void search(Function<HeapAnalysis, OptionalInt> chosen) {
        HeapCopier copier = reader.heapCopier().orElseThrow();
        List<ProcessSample> samples = runData.processSamples();
        AnalysedRun run = runData.analysed();
        tasks.start("Finding the owners", progress -> {
            Frame frame =
                    copier.copy(HeapCopier.USUAL_MAX_FREEZE, progress::reached).frame();
            reader.run()
                    .keepSnapshot(
                            run.timeline()
                                    .index()
                                    .frames()
                                    .positionOf(frame.safepoint().index()),
                            frame);
            HeapAnalysis heap = run.analysisOf(requireNonNull(frame.objects()));
            var result = new Found(
                    NativeOwners.of(samples.get(samples.size() - 1), heap),
                    heap,
                    frame.safepoint().index());
            OptionalInt object = chosen.apply(heap);
            return () -> {
                found.set(Optional.of(result));
                cursor.moveTo(runData.frameIndex().positionOf(result.safepoint));
                toExplain.set(object);
            };
        });
    }
}
