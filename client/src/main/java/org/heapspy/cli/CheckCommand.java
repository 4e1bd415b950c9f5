package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.analysis.conditions.ConditionChecker;
import org.heapspy.analysis.conditions.Vocabulary;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.model.Corruption;
import org.heapspy.model.Counts;
import org.heapspy.model.Defect;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Readings;
import org.heapspy.model.Report;
import org.heapspy.open.SourceSpec;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.table.Type;
import org.heapspy.text.FindingText;
import org.heapspy.text.NumberText;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "check",
        description = {
            "Check a source for findings or conditions, to gate a build.",
            "Exits with 3 if there is a finding or, with --when, if a condition holds. Exits with 1 if the source was only partly read, or never gives a value that a condition needs. Reading a live source stops as soon as a condition holds or its heap is corrupt."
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
            description = "Fail if this condition holds, as in 'gc.pause > 200ms'. The option may be repeated.")
    private List<String> when = new ArrayList<>();

    private final List<Hits> hits = new ArrayList<>();
    private @Nullable AnalysedRun run;
    private @Nullable Source live;
    private boolean leftAtHit;
    private long assertedAt = Readings.UNKNOWN;

    private static final class Hits {
        final Condition condition;
        final ConditionChecker checker;
        final Set<String> neverGiven;
        final SortedSet<Long> recent = new TreeSet<>();
        /** The values at the first hit or, if there is no hit, at the latest frame. */
        List<Condition.Measurement> measured = List.of();

        long first = Long.MAX_VALUE;
        long count;

        Hits(Condition condition) {
            this.condition = condition;
            neverGiven = new LinkedHashSet<>(condition.names());
            checker = new ConditionChecker(condition, transition -> ConditionChecker.UNKNOWN);
        }

        void test(long safepoint, @Nullable Frame frame, @Nullable GcCollection ended) {
            neverGiven.removeIf(name -> condition.isGiven(name, frame, ended));
            measured = count == 0 && frame != null ? condition.measurementsIn(frame) : measured;
            if (checker.holds(safepoint, frame, ended) && recent.add(safepoint)) {
                first = Math.min(first, safepoint);
                count++;
                // A safepoint is tested again when its collection is reported, which is soon after, so keep only recent
                // hits.
                recent.headSet(safepoint - 1000).clear();
            }
        }

        Stream<String> measurements() {
            return measured.stream()
                    .map(each -> each.written() + " is " + NumberText.use(each.value(), each.isBytes()) + ".");
        }
    }

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException, IOException {
        SourceSpec spec = arguments.spec();
        Source source =
                when.stream().anyMatch(Condition::needsObjects) ? arguments.openForObjects(spec) : arguments.open(spec);
        live = source.control().isPresent() || spec instanceof SourceSpec.StandardInput ? source : null;
        run = when.isEmpty()
                ? AnalysedRun.streamed(this, AnalysedRun.Part.FINDINGS)
                : AnalysedRun.streamed(this, AnalysedRun.Part.FINDINGS, AnalysedRun.Part.DERIVED_STREAMS);
        try {
            new SourceRunner(source, arguments.count(Long.MAX_VALUE), terminal, true, run).run(outcome -> {});
        } catch (SourceException e) {
            // If the collector crashed or corrupted its heap, report that as a finding and not as a read error.
            if (!countsFindings() || run.reports().defects().isEmpty()) {
                throw e;
            }
            terminal.error(String.valueOf(e.getMessage()));
        }
        parseConditions();
        Diagnosis diagnosis = run.diagnosis();
        List<FindingText> findings = FindingText.ofDistinct(diagnosis);
        List<String> reasons = reasons(findings);
        List<String> uncertainties = leftAtHit ? List.of() : uncertainties();
        for (String line :
                Stream.concat(reasons.stream(), uncertainties.stream()).toList()) {
            terminal.print(line.lines().collect(Collectors.joining("\n  ")));
        }
        if (!reasons.isEmpty()) {
            return FAILED;
        } else if (!uncertainties.isEmpty()) {
            return CommandLine.ExitCode.SOFTWARE;
        } else if (run.lastFrame().isEmpty() && diagnosis.figures().isEmpty()) {
            terminal.print("empty: the source has no safepoints, so there is nothing to judge.");
        } else {
            terminal.print("ok");
            remarksOnPassing(findings).forEach(remark -> terminal.error("note: " + Printable.line(remark)));
        }
        return CommandLine.ExitCode.OK;
    }

    @Override
    public void frame(Frame frame) {
        parseConditions();
        test(frame.safepoint().index(), frame, null);
        if (frame.safepoint().index() == assertedAt) {
            leave();
        }
    }

    @Override
    public void report(Report report) {
        if (report instanceof Corruption && countsFindings()) {
            leave();
        } else if (report instanceof Defect.FailedAssertion failed && countsFindings()) {
            assertedAt = failed.safepoint();
        } else if (report instanceof GcCollection ended && !hits.isEmpty()) {
            Frame frame = requireNonNull(run)
                    .lastFrame()
                    .filter(last -> last.safepoint().index() == ended.lastSafepoint())
                    .orElse(null);
            test(ended.lastSafepoint(), frame, ended);
        }
    }

    private void test(long safepoint, @Nullable Frame frame, @Nullable GcCollection ended) {
        if (leftAtHit) {
            return;
        }
        hits.forEach(each -> each.test(safepoint, frame, ended));
        if (hits.stream().anyMatch(each -> each.count > 0)) {
            leave();
        }
    }

    private void leave() {
        if (live != null) {
            leftAtHit = true;
            live.close();
        }
    }

    /** The reasons why the source cannot pass, even if nothing was found. */
    private List<String> uncertainties() {
        return Stream.concat(
                        Stream.of("incomplete: the source was read only in part, so it cannot pass.")
                                .filter(line -> requireNonNull(run).hasLostData()),
                        hits.stream()
                                .filter(each -> each.count == 0 && !each.neverGiven.isEmpty())
                                .map(each -> "cannot tell: " + each.condition.text() + ": the source never gives "
                                        + String.join(" or ", each.neverGiven) + "."))
                .toList();
    }

    /** Parses the conditions at the first frame, which may have more streams than the run began with. */
    private void parseConditions() {
        if (hits.size() == when.size()) {
            return;
        }
        AnalysedRun read = requireNonNull(run);
        var vocabulary =
                new Vocabulary(read.run(), read.lastFrame().map(Frame::layouts).orElse(List.of()), read::analysisOf);
        try {
            for (String text : when) {
                var condition = new Condition(text, vocabulary);
                read.lastFrame().flatMap(frame -> JavaHeap.of(frame.objects())).ifPresent(condition::requireNamesIn);
                hits.add(new Hits(condition));
            }
        } catch (IllegalArgumentException e) {
            throw arguments.usage("--when: " + e.getMessage());
        }
    }

    private List<String> remarksOnPassing(List<FindingText> findings) {
        List<String> remarks =
                new ArrayList<>(hits.stream().flatMap(Hits::measurements).toList());
        for (FindingText text : findings) {
            if (text.finding().severity() != Finding.Severity.NOTE) {
                remarks.add("a " + text.severity() + " is not counted without --fail-on " + text.severity() + ": "
                        + text.title() + ".");
            } else if (FindingText.suspectsLeak(text.finding()) && countsFindings()) {
                remarks.add(text.title() + (text.finding().cannotTell() ? " " : ". ") + text.evidence());
            }
        }
        return remarks;
    }

    private boolean countsFindings() {
        return when.isEmpty() || failOn != null;
    }

    private List<String> reasons(List<FindingText> findings) {
        Finding.Severity least = failOn == Threshold.WARNING ? Finding.Severity.WARNING : Finding.Severity.PROBLEM;
        return Stream.concat(
                        findings.stream()
                                .filter(text -> countsFindings()
                                        && text.finding().severity().compareTo(least) <= 0)
                                .map(text -> text.severity() + " "
                                        + Type.wordFor(text.finding().rule()) + ": " + text.title() + ". "
                                        + text.evidence()),
                        hits.stream()
                                .filter(each -> each.count > 0)
                                .map(each -> each.condition.text() + ": holds" + whereItHolds(each) + "."
                                        + each.measurements().map(" "::concat).collect(Collectors.joining())))
                .toList();
    }

    /** A heap dump or a frozen JVM is a single snapshot, so it has no safepoint worth naming. */
    private String whereItHolds(Hits found) {
        boolean isOneSnapshot = requireNonNull(run)
                .lastFrame()
                .filter(frame -> frame.safepoint().index() == 0 && frame.objects() instanceof JavaHeap)
                .isPresent();
        if (isOneSnapshot) {
            return "";
        }
        return " at " + (leftAtHit ? "" : Counts.text(found.count, "safepoint") + ", first at ") + "#" + found.first;
    }
}
