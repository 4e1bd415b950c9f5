package org.heapspy.objects;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.heapspy.model.CollectorState;
import org.heapspy.model.Counts;
import org.heapspy.model.HeapSnapshot;
import org.heapspy.model.ObjectGraph;
import org.heapspy.text.ObjectText;

/** The text shown to students while they make a prediction, and when it is answered. */
final class PredictionText {
    private PredictionText() {}

    /** Empty unless the safepoint asks or answers a prediction. */
    static Optional<String> of(ObjectView view) {
        HeapSnapshot heap = view.analysis().snapshot();
        if (view.isPredicting()) {
            return Optional.of(
                    view.style().isInteractive()
                            ? "Click each object that will survive, and then step forward. Picked: "
                                    + view.picks().size() + "."
                            : "");
        } else if (ObjectView.promptOf(heap) != CollectorState.Prompt.ANSWER
                || view.picks().isEmpty()) {
            return Optional.empty();
        }
        List<String> wrong = view.picks().entrySet().stream()
                .filter(pick -> heap.find(pick.getKey()) == ObjectGraph.NONE)
                .map(Map.Entry::getValue)
                .sorted()
                .toList();
        List<String> missed = IntStream.range(0, heap.graph().size())
                .filter(object -> !view.picks().containsKey(heap.identity(object)))
                .mapToObj(object -> ObjectText.brief(heap, object))
                .toList();
        return Optional.of((view.picks().size() - wrong.size()) + " of "
                + Counts.text(view.picks().size(), "pick") + " survived."
                + (wrong.isEmpty() ? "" : " Picked, but freed: " + String.join(", ", wrong) + ".")
                + (missed.isEmpty() ? "" : " Not picked: " + String.join(", ", missed) + "."));
    }
}
