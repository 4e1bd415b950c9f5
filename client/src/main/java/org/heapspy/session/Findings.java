package org.heapspy.session;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.Figure;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.Stretch;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.model.SpaceLayout;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.Property;
import org.heapspy.observe.Update;
import org.heapspy.paint.FindingTiles;
import org.heapspy.timeline.FrameIndex;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;

/** The findings of the whole run, which keep up with the source, and the figures of the selected range. For the Swing thread. */
public final class Findings {
    /** A chart of fewer safepoints shows nothing, so a shorter range is highlighted but not selected. */
    private static final int LEAST_SELECTED = 8;

    private final RunData runData;
    private final TimelineCursor cursor;
    private final Selection selection;
    private final ViewState viewState;
    private final ObjectSelection objects;
    private final Defects defects;
    private final Property<Optional<Diagnosis>> ofRun = new Property<>(Optional.empty());
    private final Property<Optional<Diagnosis>> ofRange = new Property<>(Optional.empty());
    private final BackgroundWorker<Diagnosis> runWorker;
    private final BackgroundWorker<Diagnosis> rangeWorker;
    private final Update runUpdate = new Update(this::judgeRun);
    private final Update rangeUpdate = new Update(this::judgeRange);

    Findings(
            RunData runData,
            TimelineCursor cursor,
            Selection selection,
            ViewState viewState,
            ObjectSelection objects,
            Defects defects,
            Tasks tasks) {
        this.defects = defects;
        this.objects = objects;
        this.runData = runData;
        this.cursor = cursor;
        this.selection = selection;
        this.viewState = viewState;
        runWorker = tasks.worker("findings", found -> ofRun.set(Optional.of(found)));
        rangeWorker = tasks.worker("figures", found -> ofRange.set(Optional.of(found)));
    }

    public Optional<Diagnosis> ofRun() {
        return ofRun.get();
    }

    /** One of each kind, however many processes have it. */
    public List<Finding> all() {
        return Inputs.read(() -> ofRun().map(Diagnosis::distinct).orElse(List.of()));
    }

    public List<Finding> troubles() {
        return Inputs.read(() -> ofRun().map(Diagnosis::troubles).orElse(List.of()));
    }

    /** Of the selected range, or else of the run. */
    public Map<Figure, Double> figures() {
        return (selection.time() == null ? ofRun : ofRange)
                .get()
                .map(Diagnosis::figures)
                .orElse(Map.of());
    }

    /** Goes to a finding's safepoint, selects its time range, and highlights its tiles. */
    public void show(Finding finding) {
        FrameIndex frames = runData.frameIndex();
        Stretch stretch = finding.stretch();
        if (finding.defect().isPresent()) {
            defects.show(finding.defect().get());
        } else if (frames.size() > 0 && stretch != null && stretch.safepoint() != Readings.UNKNOWN) {
            Span span =
                    Span.between(frames.positionOf(stretch.fromSafepoint()), frames.positionOf(stretch.toSafepoint()));
            cursor.moveTo(frames.positionOf(stretch.safepoint()));
            selection.setTime(span.size() >= LEAST_SELECTED ? span : null);
            selection.light(span);
            List<SpaceLayout> spaces =
                    cursor.frame().map(Frame::layouts).orElse(runData.run().spaces());
            viewState.change(options -> options.withHighlight(FindingTiles.of(finding, runData.run(), spaces)));
            finding.holders().stream()
                    .findFirst()
                    .ifPresent(holder -> objects.snapshot().ifPresent(heap -> objects.select(heap, holder.object())));
        }
    }

    void tick() {
        runUpdate.refresh();
        rangeUpdate.refresh();
    }

    private void judgeRun() {
        // A verdict on part of a file would mislead, and would slow the reading.
        if (runData.isReadingToEnd()) {
            return;
        }
        RunIndex index = runData.index();
        // Read these as inputs, since they arrive after the frame and change the findings.
        runData.oldObjects();
        runData.defects();
        objects.work().after(HeapWork.Stage.WASTE);
        Optional<Frame> withObjects =
                objects.work().after(HeapWork.Stage.HOLDERS).flatMap(heap -> cursor.frame());
        runWorker.submit(() -> runData.analysed().diagnosis(index, withObjects));
    }

    private void judgeRange() {
        if (selection.time() != null) {
            RunIndex index = selection.index();
            rangeWorker.submit(() -> runData.analysed().diagnosis(index, Optional.empty()));
        }
    }
}
