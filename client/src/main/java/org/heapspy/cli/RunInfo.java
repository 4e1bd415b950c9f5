package org.heapspy.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.heapspy.analysis.RunTotals;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.Figure;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.objects.StrengthTotals;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Warning;
import org.heapspy.table.Type;
import org.heapspy.text.RunFacts;
import org.heapspy.timeline.Reports;

/**
 * What {@code info} has found.
 *
 * @param run with the spaces of its last safepoint
 * @param wasRead false if the source was only described
 */
record RunInfo(
        Run run,
        Map<String, String> facts,
        boolean wasRead,
        boolean isComplete,
        RunTotals totals,
        Diagnosis diagnosis,
        Optional<StrengthTotals> heap,
        long methods,
        List<Warning> warnings) {
    /** With the parts that {@link #of} reads. */
    static AnalysedRun newRun() {
        return AnalysedRun.streamed(AnalysedRun.Part.TOTALS, AnalysedRun.Part.FINDINGS);
    }

    /** Empty if the source never described its heap. {@code limit} is how many safepoints were wanted. */
    static Optional<RunInfo> of(AnalysedRun analysed, long limit, SourceRunner.Outcome outcome) {
        if (!analysed.hasBegun()) {
            return Optional.empty();
        }
        Run last = analysed.runAtLastFrame();
        Reports reports = analysed.reports();
        Map<String, String> facts = RunFacts.of(reports.facts(last), reports.programState());
        facts.putAll(RunFacts.ofDisplay(last));
        Report.Methods methods = reports.methods();
        return Optional.of(new RunInfo(
                last,
                facts,
                limit > 0,
                outcome == SourceRunner.Outcome.DONE
                        && analysed.totals().safepoints() < limit
                        && !analysed.hasLostData(),
                analysed.totals(),
                analysed.diagnosis(),
                analysed.lastFrame().flatMap(analysed::snapshotOf).map(HeapAnalysis::totals),
                methods == null ? 0 : methods.rows().size(),
                analysed.warnings()));
    }

    Optional<Long> stoppedMicros() {
        return Optional.ofNullable(diagnosis.figures().get(Figure.STOPPED)).map(Math::round);
    }

    Map<String, Long> pausesByEvent() {
        Map<String, Long> counts = new LinkedHashMap<>();
        totals.pausesByEvent()
                .forEach((event, count) -> counts.merge(run.events().get(event), count, Long::sum));
        return counts;
    }

    static <T> Map<String, Object> byName(Map<? extends Enum<?>, T> values, Function<T, Object> form) {
        Map<String, Object> named = new LinkedHashMap<>();
        values.forEach((key, value) -> named.put(Type.wordFor(key), form.apply(value)));
        return named;
    }
}
