package org.heapspy.run;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.heapspy.analysis.RunTotals;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.Evidence;
import org.heapspy.analysis.holders.HolderParts;
import org.heapspy.analysis.inspections.ThreadMemory;
import org.heapspy.analysis.inspections.Waste;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.suspects.Suspects;
import org.heapspy.analysis.verify.HeapVerifier;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.RunTraits;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.recording.Recording;
import org.heapspy.source.ForwardingSink;
import org.heapspy.source.Sink;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
import org.heapspy.timeline.LogEntries;
import org.heapspy.timeline.Reports;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/**
 * A run, with all that is worked out from it. The source feeds it, and it passes each thing on to the next sink once it
 * has taken that in. A <em>streamed</em> run keeps only its last frame, and is for one thread. A <em>kept</em> run has a
 * timeline, and any thread may read it while the source goes on.
 */
public final class AnalysedRun extends ForwardingSink implements AutoCloseable {
    /** Work that has to be done while the run arrives. It is left out unless it is asked for. */
    public enum Part {
        /** The next sink gets each frame {@linkplain #withDerivedStreams with its derived streams}. */
        DERIVED_STREAMS,
        /** For {@link #totals}. */
        TOTALS,
        /** For the {@link #diagnosis} of a streamed run, and to {@link #conclude} a kept run. */
        FINDINGS,
        /** Keeps the log's entries among the {@link #reports}. */
        LOG
    }

    /** Enough for both sides of a collection, and for the freeze before. */
    private static final int SNAPSHOTS_KEPT = 3;

    private static final Sink NOWHERE = frame -> {};

    private final Set<Part> parts;
    private final Timeline.@Nullable Budget budget;
    private final HeapSnapshots snapshots;
    private final Warnings warnings = new Warnings();
    private final Reports reports = new Reports();
    private final @Nullable RunTotals totals;
    private @Nullable Evidence evidence;
    private @Nullable HeapVerifier verifier;
    private @Nullable Frame lastWithObjects;
    private volatile @Nullable Timeline timeline;
    private volatile @Nullable Run run;
    private volatile @Nullable Frame last;
    private long frames;
    private volatile @Nullable Concluded concluded;

    private record Concluded(RunIndex index, Diagnosis diagnosis) {}

    private AnalysedRun(Timeline.@Nullable Budget budget, Sink next, Part... parts) {
        super(next);
        this.budget = budget;
        this.parts = Set.of(parts);
        snapshots = new HeapSnapshots(budget == null ? 1 : SNAPSHOTS_KEPT);
        totals = this.parts.contains(Part.TOTALS) ? new RunTotals() : null;
    }

    public static AnalysedRun streamed(Part... parts) {
        return streamed(NOWHERE, parts);
    }

    public static AnalysedRun streamed(Sink next, Part... parts) {
        return new AnalysedRun(null, next, parts);
    }

    public static AnalysedRun kept(Timeline.Budget budget) {
        return kept(budget, NOWHERE);
    }

    public static AnalysedRun kept(Timeline.Budget budget, Sink next, Part... parts) {
        return new AnalysedRun(budget, next, parts);
    }

    @Override
    public void begin(Run described) {
        if (totals != null) {
            totals.begin(described);
        }
        evidence = parts.contains(Part.FINDINGS) ? new Evidence(described.traits(), true) : null;
        timeline = budget == null ? null : new Timeline(described, budget, snapshots::frameAt);
        verifier = described.traits().has(RunTraits.Feature.LISTS_OBJECTS) ? new HeapVerifier() : null;
        run = described;
        super.begin(described);
    }

    /** Begins a kept run whose frames stay in their recording. The caller reads its summaries and reports, if it needs them. */
    public void beginInPlace(Recording recording) {
        timeline = Timeline.of(recording);
        run = recording.run();
        recording.warnings().forEach(this::warning);
    }

    /** Throws {@link UncheckedIOException} if the timeline cannot keep it. */
    @Override
    public void frame(Frame frame) {
        Run known = run().withEventOf(frame.safepoint(), frame.readings());
        run = known;
        if (verifier == null) {
            add(frame);
        } else {
            HeapVerifier.Verified verified = verifier.verify(known.events(), frame);
            add(verified.frame());
            Optional.ofNullable(verified.corruption()).ifPresent(this::report);
        }
    }

    private void add(Frame frame) {
        if (HeapSnapshots.isOne(frame)) {
            snapshots.keep(frames, frame);
        }
        Timeline kept = timeline;
        if (kept != null) {
            append(frame, kept);
        }
        frames++;
        last = frame;
        lastWithObjects = frame.objects() instanceof RuntimeHeap ? frame : lastWithObjects;
        if (totals != null) {
            totals.frame(frame);
        }
        if (evidence != null) {
            evidence.frame(frame);
        }
        super.frame(parts.contains(Part.DERIVED_STREAMS) ? withDerivedStreams(frame) : frame);
    }

    @Override
    public void report(Report report) {
        if (totals != null) {
            totals.report(report);
        }
        if (evidence != null) {
            evidence.report(report);
        }
        Timeline kept = timeline;
        if (kept != null && Timeline.keeps(report)) {
            kept.add(report);
            noteWhatWasDropped(kept);
        } else if (keeps(report) && !reports.add(report)) {
            warning(Warning.of(Warning.Kind.LOG_TAB_FULL).counting(LogEntries.MOST_ENTRIES));
        }
        super.report(report);
    }

    /** Any thread may warn. A warning that is repeated goes no further. */
    @Override
    public void warning(Warning warning) {
        if (warnings.add(warning)) {
            super.warning(warning);
        }
    }

    /** Whether the source has described its heap. Until then there is no {@link #run} and no {@link #timeline}. */
    public boolean hasBegun() {
        return run != null;
    }

    /** As the source first described it, with any events that have come since. */
    public Run run() {
        Timeline kept = timeline;
        return kept == null ? requireNonNull(run) : kept.run();
    }

    /** With the spaces of the last frame, and their derived streams. It waits for a snapshot's holders. */
    public Run runAtLastFrame() {
        return lastFrame()
                .map(frame -> run().withSpaces(snapshotOf(frame)
                        .map(heap -> HolderStreams.layoutsOf(frame, heap))
                        .orElse(frame.layouts())))
                .orElse(run());
    }

    /** Of a kept run. */
    public Timeline timeline() {
        return requireNonNull(timeline);
    }

    /** A streamed run keeps no samples of classes, since they grow with the run. */
    public Reports reports() {
        return reports;
    }

    public List<Warning> warnings() {
        return warnings.all();
    }

    public boolean hasLostData() {
        return warnings.hasLostData();
    }

    public RunTotals totals() {
        return requireNonNull(totals, "TOTALS was not asked for");
    }

    /** With any objects and streams that it has gained since it arrived. */
    public Optional<Frame> lastFrame() {
        return Optional.ofNullable(last).map(snapshots::latestFormOf);
    }

    /** For the source's thread. A runtime need not list its objects at every safepoint. */
    public Optional<Frame> lastFrameWithObjects() {
        return lastFrame().filter(frame -> frame.objects() != null).or(() -> Optional.ofNullable(lastWithObjects));
    }

    /** The figures and findings of all that has arrived. It waits for the holders of the latest snapshot. */
    public Diagnosis diagnosis() {
        return timeline == null
                ? judge(requireNonNull(evidence, "FINDINGS was not asked for"), snapshots.latestWhole())
                : diagnosis(timeline().index(), snapshots.latestWhole());
    }

    /** Starts the search for waste in the latest snapshot on another core. Once the result has been run, a diagnosis has what was found. */
    public Runnable searchForWaste() {
        return startOnSnapshot("waste", heap -> Waste.of(heap, share -> {}));
    }

    /** Works out all that can be shown of the latest snapshot, on all cores. */
    public void analyseSnapshot() {
        List.of(
                        startOnSnapshot("threads", ThreadMemory::of),
                        startOnSnapshot("holders", heap -> HolderParts.of(heap, share -> {})),
                        startOnSnapshot("dominators", ClassTotals::of),
                        startOnSnapshot("strengths", HeapAnalysis::totals),
                        searchForWaste())
                .forEach(Runnable::run);
    }

    /** Running the result waits for the work, whose result must be cached. If the work failed, the caller's thread repeats it and gets the error. */
    private Runnable startOnSnapshot(String name, Consumer<HeapAnalysis> work) {
        Optional<HeapAnalysis> heap = snapshots.latestWhole().flatMap(this::snapshotOf);
        Runnable task = () -> heap.ifPresent(work);
        heap.ifPresent(each -> Threads.start(name, new FutureTask<>(task, null)));
        return task;
    }

    /** For the source's thread, once a kept run has ended. It judges the run from what was gathered as it arrived, which saves a pass over the timeline. */
    public void conclude() {
        if (evidence != null && snapshots.latestWhole().isEmpty()) {
            concluded = new Concluded(timeline().index(), judge(evidence, Optional.empty()));
            timeline().keepFlows(timeline().index(), evidence);
        }
    }

    /** The figures and findings of an index of a kept run, and of the objects of one frame. It waits for their holders. */
    public Diagnosis diagnosis(RunIndex index, Optional<Frame> withObjects) {
        Concluded whole = concluded;
        return whole != null && whole.index.equals(index) && withObjects.isEmpty()
                ? whole.diagnosis
                : judge(evidenceOf(index), withObjects);
    }

    public List<ProcessSample> processSamples() {
        return reports.processSamples();
    }

    /** What a flight recording's samples of old objects point to, for each of its processes. */
    public List<Suspects> suspects() {
        return reports.oldObjects().stream().map(Suspects::of).toList();
    }

    /** From now on a position is read as this frame, which has the objects of a frozen JVM. */
    public void keepSnapshot(int position, Frame frame) {
        snapshots.keep(position, frame);
    }

    public Optional<Frame> keptSnapshotAt(int position) {
        return Optional.ofNullable(snapshots.frameAt(position));
    }

    /** A snapshot's analysis is shared. A simulation has a small graph at each safepoint, whose analysis is the caller's own. */
    public HeapAnalysis analysisOf(HeapSnapshot objects) {
        return snapshots.analysisOf(objects);
    }

    /** Present if the frame has all the objects of a real heap, and is one of the latest that have. */
    public Optional<HeapAnalysis> snapshotOf(Frame frame) {
        return snapshots.wholeHeapOf(frame);
    }

    public Frame withDerivedStreams(Frame frame) {
        return withDerivedStreams(frame, share -> {});
    }

    /**
     * A snapshot gains the {@link HolderStreams}, here and in the timeline. Any other frame stays as it is.
     * {@code progress} may stop the work by throwing.
     */
    public Frame withDerivedStreams(Frame frame, DoubleConsumer progress) {
        return snapshotOf(frame)
                .map(heap -> snapshots.replace(HolderStreams.addTo(snapshots.latestFormOf(frame), heap, progress)))
                .orElse(frame);
    }

    @Override
    public void close() {
        snapshots.close();
        Optional.ofNullable(timeline).ifPresent(Timeline::close);
    }

    private Evidence evidenceOf(RunIndex index) {
        Evidence seen = index.evidence(reports.defects());
        reports.processSamples().stream()
                .filter(sample -> index.has(sample.safepoint()))
                .forEach(seen::report);
        return seen;
    }

    private Diagnosis judge(Evidence seen, Optional<Frame> withObjects) {
        withObjects.ifPresent(frame -> snapshotOf(frame).ifPresent(heap -> seen.objects(heap, frame.safepoint())));
        reports.oldObjects().forEach(seen::report);
        return Diagnosis.of(seen);
    }

    private boolean keeps(Report report) {
        if (report instanceof Report.Entry) {
            return parts.contains(Part.LOG);
        }
        return budget != null || !(report instanceof Report.Classes);
    }

    private void append(Frame frame, Timeline kept) {
        try {
            kept.append(frame);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        noteWhatWasDropped(kept);
    }

    /** The next sink has had all that the timeline drops, so it is not warned. */
    private void noteWhatWasDropped(Timeline kept) {
        kept.dropped().ifPresent(warnings::add);
    }
}
