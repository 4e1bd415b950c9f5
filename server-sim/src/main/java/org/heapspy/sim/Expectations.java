package org.heapspy.sim;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.heapspy.model.CollectorState;
import org.heapspy.sim.collector.CaptionText;
import org.heapspy.sim.collector.RunEndedException;
import org.heapspy.sim.collector.SimEvent;
import org.heapspy.sim.heap.Heap;
import org.heapspy.sim.script.Statement;
import org.jspecify.annotations.Nullable;

/** Checks what a scenario expects of the heap, and answers its predictions. */
final class Expectations {
    private final Heap heap;
    private final Narrator narrator;

    /** The objects that existed when the open prediction was asked, or null if none is open. */
    private @Nullable BitSet predicted;

    Expectations(Heap heap, Narrator narrator) {
        this.heap = heap;
        this.narrator = narrator;
    }

    boolean awaitsAnswer() {
        return predicted != null;
    }

    void ask(String question) {
        predicted = present();
        narrator.safepoint(SimEvent.STATEMENT, CollectorState.Prompt.PREDICT, () -> question);
    }

    /** Does nothing unless a prediction is open. */
    void answer() {
        BitSet asked = predicted;
        predicted = null;
        if (asked != null) {
            BitSet present = present();
            narrator.setPredictionAhead(false);
            narrator.safepoint(
                    SimEvent.STATEMENT,
                    CollectorState.Prompt.ANSWER,
                    () -> "Survived: "
                            + CaptionText.objects(heap, asked.stream().filter(present::get)) + ". Freed: "
                            + CaptionText.objects(heap, asked.stream().filter(object -> !present.get(object))) + ".");
        }
    }

    /** Returns a caption if the expectation holds, and otherwise ends the run with a fault. */
    String check(Statement.Expect expect) {
        BitSet present = present();
        int[] named = expect.objects().stream().mapToInt(Integer::intValue).toArray();
        int[] wrong = IntStream.of(named)
                .filter(object -> present.get(object) == expect.freed())
                .toArray();
        if (wrong.length > 0) {
            throw new RunEndedException(
                    SimEvent.FAULT,
                    (expect.freed()
                                    ? "Expected to be freed, but still in the heap: "
                                    : "Expected to be live, but freed: ")
                            + CaptionText.objects(heap, IntStream.of(wrong)) + ".");
        }
        return (expect.freed() ? "Freed, as expected: " : "Still in the heap, as expected: ")
                + CaptionText.objects(heap, IntStream.of(named)) + ".";
    }

    /** {@code field} is the field's name as written in the scenario. */
    String checkNull(int object, int slot, String field) {
        if (heap.intended(object, slot) != 0) {
            throw new RunEndedException(
                    SimEvent.FAULT,
                    "Expected to be null, but " + field + " points to "
                            + heap.names().label(heap.intended(object, slot)) + ".");
        }
        return "Null, as expected: " + field + ".";
    }

    private BitSet present() {
        var present = new BitSet();
        heap.objects().map(heap::identity).forEach(present::set);
        return present;
    }
}
