package org.heapspy.sim;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.heapspy.model.CollectorState;
import org.heapspy.sim.collector.SimEvent;

/** Passes safepoints on, with what a lesson adds to them. */
final class Narrator {
    private final List<Cue> cues;
    private final Simulation.SafepointListener listener;
    private final Map<SimEvent, Integer> occurrences = new EnumMap<>(SimEvent.class);
    private CollectorState.Prompt prompt = CollectorState.Prompt.NONE;
    private boolean awaitsAnswer;
    private boolean predictionAhead;
    private boolean quiet;
    private int scriptLine;

    Narrator(List<Cue> cues, Simulation.SafepointListener listener) {
        this.cues = cues;
        this.listener = listener;
    }

    /** Of the safepoint that is being passed on. */
    CollectorState.Prompt prompt() {
        return prompt;
    }

    int scriptLine() {
        return scriptLine;
    }

    void setScriptLine(int line) {
        scriptLine = line;
    }

    /** Whether the class has yet to hear the answer to a question about the heap as it now is. */
    boolean isPredictionAhead() {
        return predictionAhead || awaitsAnswer;
    }

    void setPredictionAhead(boolean ahead) {
        predictionAhead = ahead;
    }

    /** While it is quiet, there are no safepoints. */
    void setQuiet(boolean wanted) {
        quiet = wanted;
    }

    void safepoint(SimEvent event, Supplier<String> caption) {
        int occurrence = occurrences.merge(event, 1, Integer::sum);
        List<Cue> due = cues.stream()
                .filter(cue -> cue.event() == event && cue.occurrence() == occurrence)
                .toList();
        CollectorState.Prompt wanted = CollectorState.Prompt.NONE;
        if (due.stream().anyMatch(Cue::predicts)) {
            awaitsAnswer = true;
            wanted = CollectorState.Prompt.PREDICT;
        } else if (awaitsAnswer && event == SimEvent.GC_END) {
            awaitsAnswer = false;
            wanted = CollectorState.Prompt.ANSWER;
        }
        safepoint(
                event,
                wanted,
                () -> due.stream().map(cue -> cue.text() + " ").collect(Collectors.joining()) + caption.get());
    }

    void safepoint(SimEvent event, CollectorState.Prompt wanted, Supplier<String> caption) {
        prompt = wanted;
        if (!quiet) {
            listener.safepoint(event, caption);
        }
    }
}
