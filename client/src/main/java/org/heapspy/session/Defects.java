package org.heapspy.session;

import java.util.Optional;
import org.heapspy.analysis.conditions.Watch;
import org.heapspy.model.Corruption;
import org.heapspy.model.Defect;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.RuntimeHeap;
import org.heapspy.objects.ObjectView;
import org.heapspy.observe.NotAnInput;
import org.heapspy.timeline.FrameIndex;
import org.jspecify.annotations.Nullable;

/** Goes to where a collector has gone wrong, and selects the pointer or the object at fault. For the Swing thread. */
public final class Defects {
    private final RunData runData;
    private final TimelineCursor cursor;
    private final ViewState viewState;
    private final ObjectSelection objects;

    /** The defect to select once its frame is shown. */
    @NotAnInput
    private @Nullable Defect pending;

    @NotAnInput
    private boolean hasShownFirst;

    Defects(RunData runData, TimelineCursor cursor, ViewState viewState, ObjectSelection objects) {
        this.runData = runData;
        this.cursor = cursor;
        this.viewState = viewState;
        this.objects = objects;
    }

    public void show(Defect defect) {
        if (runData.frameIndex().size() > 0) {
            cursor.moveTo(runData.frameIndex().positionOf(defect.safepoint()));
            pending = defect;
            tick();
        }
    }

    /** The root or field at fault, once its safepoint is on show. */
    public Optional<Watch> pointerAtFault() {
        return cursor.frame()
                .flatMap(frame -> runData.corruptionAt(frame)
                        .map(Corruption::pointer)
                        .flatMap(pointer -> Optional.ofNullable(frame.objects()).map(heap -> watchOf(pointer, heap))));
    }

    void tick() {
        Defect first = runData.defects().stream().findFirst().orElse(null);
        FrameIndex frames = runData.frameIndex();
        // A lesson reaches its defect at its own pace, and a user who has moved the cursor is not interrupted.
        if (!hasShownFirst
                && first != null
                && !runData.isSimulated()
                && frames.size() > 0
                && frames.index(frames.end() - 1) >= first.safepoint()) {
            hasShownFirst = true;
            if (cursor.isFollowing() || cursor.position() == 0) {
                show(first);
            }
        }
        LoadedFrame shown = cursor.shown();
        Defect defect = pending;
        if (defect != null && shown != null && shown.position() == cursor.position()) {
            pending = null;
            if (shown.frame().safepoint().index() == defect.safepoint() && !(defect instanceof Defect.Crash)) {
                Optional.ofNullable(shown.frame().objects()).ifPresent(heap -> select(defect, heap));
            }
        }
    }

    private void select(Defect defect, HeapSnapshot heap) {
        objects.clear();
        Corruption found = defect instanceof Corruption corruption ? corruption : null;
        long address = defect instanceof Defect.FailedAssertion failed ? failed.address() : 0;
        if (found != null) {
            Corruption.Seen subject = found.subject();
            address = subject == null ? 0 : subject.address();
        }
        int object =
                address == 0 ? ObjectGraph.NONE : heap.listed().orElseThrow().covering(address);
        if (object != ObjectGraph.NONE) {
            objects.select(heap, object);
        }
        pointerAtFault().ifPresent(objects::selectPointer);
        boolean needsGraph = found != null && found.pointer() != null && !ObjectView.fitsWhole(heap);
        viewState.show(needsGraph ? MainPicture.GRAPH : MainPicture.OBJECTS);
    }

    private static Watch watchOf(Corruption.Pointer pointer, HeapSnapshot heap) {
        RuntimeHeap listed = heap.listed().orElseThrow();
        int owner = pointer.owner() == null
                ? ObjectGraph.NONE
                : listed.startingAt(pointer.owner().address());
        return owner == ObjectGraph.NONE
                ? new Watch.OfRoot(pointer.name())
                : new Watch.OfField(listed.identity(owner), pointer.name());
    }
}
