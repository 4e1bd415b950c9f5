package org.heapspy.analysis.verify;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import org.heapspy.derive.CollectionStages;
import org.heapspy.model.CollectionStage;
import org.heapspy.model.Corruption;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.RuntimeHeap;
import org.jspecify.annotations.Nullable;

/** Verifies a run's frames in order. It assigns identities to a runtime's objects, and finds the first corruption. */
public final class HeapVerifier {
    private final CollectionStages stages = new CollectionStages();
    private @Nullable Moment previous;
    private @Nullable Moment lastConsistent;
    private @Nullable Moment start;
    private @Nullable Moment beforeLastCollection;
    private final Identities identities = new Identities();
    private boolean programRan;
    private boolean hasFound;

    /** {@code corruption} is null except at the first corrupt safepoint. */
    public record Verified(Frame frame, @Nullable Corruption corruption) {}

    /** {@code events} holds the names of all events known so far. */
    public Verified verify(List<String> events, Frame frame) {
        CollectionStage named = stages.next(events, frame);
        RuntimeHeap listed = Optional.ofNullable(frame.objects())
                .flatMap(HeapSnapshot::toVerify)
                .orElse(null);
        if (named == CollectionStage.START || !stages.sawStart()) {
            start = null;
            programRan = false;
        }
        if (listed == null) {
            return new Verified(frame, null);
        }
        CollectionStage stage = requireNonNullElse(listed.notes().stage(), named);
        programRan |= listed.has(RuntimeHeap.Trait.PROGRAM_RAN);
        Moment before = stage == CollectionStage.END && !programRan ? start : null;
        Pairing pairing = before == null ? null : new Pairing(before.heap(), listed);
        RuntimeHeap heap = identities.assign(listed, previous == null ? null : previous.heap(), pairing);
        var now = new Moment(frame.safepoint().index(), stage, heap);
        Corruption corruption = hasFound ? null : find(now, pairing);
        hasFound |= corruption != null;
        remember(now);
        return new Verified(frame.objects() instanceof RuntimeHeap ? frame.withObjects(heap) : frame, corruption);
    }

    private @Nullable Corruption find(Moment now, @Nullable Pairing pairing) {
        CollectionStage stage = now.stage();
        if (stage == CollectionStage.INSIDE) {
            return null;
        }
        Moment earlier = stage == CollectionStage.END && programRan ? previous : lastConsistent;
        var explainer = new Explainer(now, pairing == null ? earlier : start, beforeLastCollection, pairing);
        var walk = new Walk(now.heap());
        if (stage == CollectionStage.MARKED) {
            return Invariants.whiteObjects(walk, start, true)
                    .map(explainer::white)
                    .orElse(null);
        }
        return Invariants.layout(now.heap())
                .map(explainer::layout)
                .or(() -> Invariants.invalidPointers(walk).map(explainer::invalid))
                .or(() -> Optional.ofNullable(pairing)
                        .flatMap(Pairing::difference)
                        .map(explainer::difference))
                .or(() -> stage == CollectionStage.END && !programRan
                        ? Invariants.whiteObjects(walk, start, false).map(explainer::white)
                        : Optional.empty())
                .or(() -> Invariants.notRemembered(walk).map(explainer::notRemembered))
                .orElse(null);
    }

    private void remember(Moment now) {
        CollectionStage stage = now.stage();
        previous = now;
        if (stage == CollectionStage.END) {
            beforeLastCollection = start == null ? lastConsistent : start;
            start = null;
        } else if (stage == CollectionStage.START) {
            start = now;
        }
        if (stage != CollectionStage.INSIDE && stage != CollectionStage.MARKED) {
            lastConsistent = now;
        }
    }
}
