package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.analysis.conditions.ConditionChecker;
import org.heapspy.analysis.conditions.Vocabulary;
import org.heapspy.analysis.findings.Evidence;
import org.heapspy.analysis.findings.Figure;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.Rule;
import org.heapspy.export.CollectionRows;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.SpaceLayout;
import org.heapspy.source.Sink;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.text.FindingText;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "check",
        description = {
            "Judge a source, to gate a build.",
            "The status is 3 on a finding or, with --when, on a safepoint at which a condition holds. It is 1 if the source was read only in part."
        })
final class CheckCommand implements Callable<Integer>, Sink {
    private static final int FAILED = 3;

    enum Threshold {
        PROBLEM,
        WARNING
    }

    private final Terminal terminal;

    @Mixin
    private final SourceArguments arguments = new SourceArguments();

    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description = "problem (the default) or warning. With --when, findings count only if this is given.")
    private @Nullable Threshold failOn;

    @Option(
            names = "--when",
            paramLabel = "CONDITION",
            description = "Fail where this holds, as in 'gc.pause > 200ms'. It may be repeated.")
    private List<String> when = new ArrayList<>();

    private final List<Hits> hits = new ArrayList<>();
    private @Nullable Run run;
    private @Nullable Evidence evidence;
    private @Nullable Frame last;
    private boolean lostData;
    private boolean hasCollections;

    private static final class Hits {
        final Condition condition;
        final ConditionChecker checker;
        final SortedSet<Long> recent = new TreeSet<>();
        long first = Long.MAX_VALUE;
        long count;

        Hits(Condition condition) {
            this.condition = condition;
            checker = new ConditionChecker(condition, transition -> ConditionChecker.UNKNOWN);
        }

        void test(long safepoint, @Nullable Frame frame, @Nullable GcCollection ended) {
            if (checker.holds(safepoint, frame, ended) && recent.add(safepoint)) {
                first = Math.min(first, safepoint);
                count++;
                // A collection is reported soon after its last frame, and must not count that one again.
                recent.headSet(safepoint - 1000).clear();
            }
        }
    }

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException, IOException {
        var runner =
                new SourceRunner(arguments.spec().open(false), arguments.count(Long.MAX_VALUE), terminal, true, this);
        runner.run(outcome -> {});
        parseConditions(List.of());
        List<Finding> findings = Rule.judge(requireNonNull(evidence));
        List<String> reasons = reasons(findings);
        for (String reason : reasons) {
            terminal.print(Printable.line(reason));
        }
        boolean empty = last == null && Figure.of(requireNonNull(evidence)).isEmpty();
        if (lostData || empty) {
            terminal.print(
                    lostData
                            ? "incomplete: the source was read only in part, so it cannot pass."
                            : "empty: the source has no safepoints, so there is nothing to judge.");
        } else if (reasons.isEmpty()) {
            terminal.print("ok");
            remarksOnPassing(findings).forEach(remark -> terminal.error("note: " + remark));
        }
        if (!reasons.isEmpty()) {
            return FAILED;
        }
        return lostData ? CommandLine.ExitCode.SOFTWARE : CommandLine.ExitCode.OK;
    }

    @Override
    public void begin(Run described) {
        run = described;
        evidence = new Evidence(described.traits(), true);
    }

    @Override
    public void frame(Frame frame) {
        if (last == null) {
            parseConditions(frame.layouts());
        }
        last = frame;
        requireNonNull(evidence).frame(frame);
        hits.forEach(each -> each.test(frame.safepoint().index(), frame, null));
    }

    @Override
    public void report(Report report) {
        requireNonNull(evidence).report(report);
        if (report instanceof GcCollection ended) {
            hasCollections = true;
            Frame frame = last != null && last.safepoint().index() == ended.lastSafepoint() ? last : null;
            hits.forEach(each -> each.test(ended.lastSafepoint(), frame, ended));
        }
    }

    @Override
    public void warning(Warning warning) {
        lostData |= warning.dataLost();
    }

    private void parseConditions(List<SpaceLayout> spaces) {
        var vocabulary = new Vocabulary(requireNonNull(run), spaces);
        try {
            when.subList(hits.size(), when.size()).forEach(text -> hits.add(new Hits(new Condition(text, vocabulary))));
        } catch (IllegalArgumentException e) {
            throw arguments.usage("--when: " + e.getMessage());
        }
    }

    private List<String> remarksOnPassing(List<Finding> findings) {
        List<String> remarks = new ArrayList<>();
        for (Finding finding : findings) {
            var text = new FindingText(finding, requireNonNull(run).traits());
            if (finding.severity() != Finding.Severity.NOTE) {
                remarks.add("a " + text.severity() + " is not counted without --fail-on " + text.severity() + ": "
                        + text.title() + ".");
            } else if (finding.rule() == Rule.LEAK && finding.lacking() != null && (when.isEmpty() || failOn != null)) {
                remarks.add(text.title() + " " + text.evidence());
            }
        }
        if (!when.isEmpty() && !hasCollections) {
            remarks.add("the source has no collections, so no condition on one can hold.");
        }
        return remarks;
    }

    private List<String> reasons(List<Finding> findings) {
        Finding.Severity least = failOn == Threshold.WARNING ? Finding.Severity.WARNING : Finding.Severity.PROBLEM;
        return Stream.concat(
                        findings.stream()
                                .filter(finding -> (when.isEmpty() || failOn != null)
                                        && finding.severity().compareTo(least) <= 0)
                                .map(finding -> new FindingText(
                                        finding, requireNonNull(run).traits()))
                                .map(text -> text.severity() + " "
                                        + CollectionRows.nameOf(text.finding().rule()) + ": " + text.title() + ". "
                                        + text.evidence()),
                        hits.stream()
                                .filter(each -> each.count > 0)
                                .map(each -> each.condition.text() + ": holds at "
                                        + Counts.text(each.count, "safepoint") + ", first at #" + each.first + "."))
                .toList();
    }
}
