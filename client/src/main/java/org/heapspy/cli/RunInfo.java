package org.heapspy.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.heapspy.analysis.RunTotals;
import org.heapspy.export.CollectionRows;
import org.heapspy.model.Run;
import org.heapspy.source.Warning;
import org.heapspy.timeline.Diagnosis;

/**
 * What {@code info} has found.
 *
 * @param run with the spaces of its last safepoint
 * @param wasRead false if the source was only described
 * @param samples the labels of the samples of classes
 */
record RunInfo(
        Run run,
        Map<String, String> facts,
        boolean wasRead,
        boolean isComplete,
        long safepoints,
        long firstMicros,
        long timeMicros,
        RunTotals totals,
        Diagnosis diagnosis,
        long entries,
        List<String> samples,
        long methods,
        List<Warning> warnings) {
    Map<String, Long> pausesByEvent() {
        Map<String, Long> counts = new LinkedHashMap<>();
        totals.pausesByEvent()
                .forEach((event, count) -> counts.merge(run.events().get(event), count, Long::sum));
        return counts;
    }

    static <T> Map<String, Object> byName(Map<? extends Enum<?>, T> values, Function<T, Object> form) {
        Map<String, Object> named = new LinkedHashMap<>();
        values.forEach((key, value) -> named.put(CollectionRows.nameOf(key), form.apply(value)));
        return named;
    }
}
