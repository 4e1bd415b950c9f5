package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.heapspy.analysis.RunTotals;
import org.heapspy.analysis.findings.Evidence;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.source.Sink;
import org.heapspy.source.Warning;
import org.heapspy.text.RunFacts;
import org.heapspy.timeline.Diagnosis;
import org.jspecify.annotations.Nullable;

/** Gathers what {@code info} says. */
final class InfoSink implements Sink {
    private final long limit;
    private final List<Warning> warnings = new ArrayList<>();
    private final RunTotals totals = new RunTotals();
    private Report.@Nullable ProgramState state;
    private @Nullable Run run;
    private @Nullable Evidence evidence;
    private @Nullable Frame lastFrame;
    private boolean reachedEnd;
    private long safepoints;
    private long timeMicros;
    private long firstMicros;
    private long entries;
    private long methods;
    private final List<String> samples = new ArrayList<>();

    InfoSink(long limit) {
        this.limit = limit;
    }

    @Override
    public void begin(Run described) {
        run = described;
        totals.begin(described);
        evidence = new Evidence(described.traits(), true);
    }

    @Override
    public void frame(Frame frame) {

        firstMicros = safepoints++ == 0 ? frame.safepoint().timeMicros() : firstMicros;
        timeMicros = frame.safepoint().timeMicros();
        lastFrame = frame;
        totals.frame(frame);
        requireNonNull(evidence).frame(frame);
    }

    @Override
    public void warning(Warning warning) {
        warnings.add(warning);
    }

    @Override
    public void report(Report report) {
        totals.report(report);
        requireNonNull(evidence).report(report);
        if (report instanceof Report.Status status) {
            state = status.state();
        } else if (report instanceof Report.Fact fact) {
            run = requireNonNull(run).withFact(fact.label(), fact.value());
        } else if (report instanceof Report.Classes classes) {
            samples.add(classes.label());
        } else if (report instanceof Report.Methods table) {
            methods = table.rows().size();
        } else if (report instanceof Report.Entry entry && !entry.isGap()) {
            entries++;
        }
    }

    void ended(SourceRunner.Outcome outcome) {
        reachedEnd = outcome == SourceRunner.Outcome.DONE;
    }

    /** Empty if the source never described its heap. */
    Optional<RunInfo> info() {
        if (run == null) {
            return Optional.empty();
        }
        Run last = lastFrame == null ? run : run.withSpaces(lastFrame.layouts());
        Map<String, String> facts = RunFacts.of(last.facts(), state);
        facts.putAll(RunFacts.ofDisplay(last));
        return Optional.of(new RunInfo(
                last,
                facts,
                limit > 0,
                reachedEnd && safepoints < limit && warnings.stream().noneMatch(Warning::dataLost),
                safepoints,
                firstMicros,
                timeMicros,
                totals,
                Diagnosis.of(requireNonNull(evidence)),
                entries,
                samples,
                methods,
                warnings));
    }
}
