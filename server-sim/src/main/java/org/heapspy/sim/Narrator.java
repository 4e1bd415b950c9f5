package org.heapspy.sim;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.heapspy.model.CollectorState;
import org.heapspy.sim.collector.SimEvent;

/** Forwards safepoints to a listener, adding a lesson's cues and prompts. */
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

    /** The prompt of the safepoint that is being forwarded. */
    CollectorState.Prompt prompt() {
        return prompt;
    }

    int scriptLine() {
        return scriptLine;
    }

    void setScriptLine(int line) {
        scriptLine = line;
    }

    /** Whether students are about to make a prediction about the current heap, or are waiting for its answer. */
    boolean isPredictionAhead() {
        return predictionAhead || awaitsAnswer;
    }

    void setPredictionAhead(boolean ahead) {
        predictionAhead = ahead;
    }

    /** While quiet, no safepoints are forwarded. */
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
