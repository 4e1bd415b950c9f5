package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.heapspy.analysis.findings.Finding;
import org.heapspy.analysis.findings.NativeMemoryRule;
import org.heapspy.analysis.holders.HolderGrowth;
import org.heapspy.analysis.holders.LeakSearch;
import org.heapspy.analysis.holders.Roles;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.suspects.Suspect;
import org.heapspy.analysis.suspects.Suspects;
import org.heapspy.analysis.tables.GrowthColumns;
import org.heapspy.analysis.tables.SuspectColumns;
import org.heapspy.hotspot.live.AttachedJvm;
import org.heapspy.model.Frame;
import org.heapspy.model.HeapClass;
import org.heapspy.model.MemoryKind;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.open.SourceSpec;
import org.heapspy.run.AnalysedRun;
import org.heapspy.run.LeakHunt;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.text.Comparison;
import org.heapspy.text.FindingText;
import org.heapspy.text.HolderText;
import org.heapspy.text.LeakText;
import org.heapspy.text.NumberText;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "leaks",
        description = {
            "Name the holders that keep growing: in a running JVM, in two or more heap dumps of one program, or in a flight recording's samples.",
            "A running JVM is frozen five times, briefly, and no collection is forced.",
            "Exits with 3 if a holder keeps growing, or with 1 if a heap was only partly read."
        })
final class LeaksCommand implements Callable<Integer> {
    private static final int FOUND = 3;
    private static final double LEAST_COMMON_CLASSES = 0.2;
    private static final String TOO_FEW =
            "Give a running JVM, two or more dumps of one program, or a flight recording: one snapshot cannot tell a leak from a cache."
                    + "\n'heapspy check' looks for a leak in a GC log, and for growth outside the heap.";

    private final Terminal terminal;

    @Mixin
    private final SourceArguments arguments = new SourceArguments();

    @Parameters(
            index = "1..*",
            paramLabel = "DUMP",
            description = "More dumps. They are compared in the order in which they were taken.")
    private List<String> later = new ArrayList<>();

    @Option(
            names = "--for",
            paramLabel = "TIME",
            converter = TimeArgument.class,
            description = "How long to watch a running JVM. Default: 60s.")
    private Duration span = LeakHunt.USUAL_SPAN;

    @Option(names = "--json", description = "Print the holders that keep growing as one JSON list.")
    private boolean json;

    @Option(names = "--all", description = "With --json, list every holder that changed.")
    private boolean all;

    /** {@code programClasses} holds the names of the classes that are not part of the JDK. */
    private record Dump(HolderGrowth.Sample sample, long takenMillis, boolean isWhole, Set<String> programClasses) {}

    LeaksCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException, IOException {
        List<SourceSpec> specs = Stream.concat(
                        Stream.of(arguments.spec()), later.stream().map(arguments::parse))
                .toList();
        if (specs.size() < 2) {
            return specs.get(0) instanceof SourceSpec.Jvm jvm ? searchJvm(jvm.pid()) : listSuspects(specs.get(0));
        }
        List<Dump> dumps = new ArrayList<>();
        for (SourceSpec spec : specs) {
            dumps.add(read(spec));
        }
        long millis = Readings.UNKNOWN;
        if (dumps.stream().allMatch(dump -> dump.takenMillis > 0)) {
            dumps.sort(Comparator.comparingLong(Dump::takenMillis));
            millis = dumps.get(dumps.size() - 1).takenMillis - dumps.get(0).takenMillis;
        }
        warnIfUnrelated(dumps.get(0).programClasses, dumps.get(dumps.size() - 1).programClasses);
        HolderGrowth growth = HolderGrowth.of(dumps.stream().map(Dump::sample).toList());
        if (json) {
            terminal.printJson(cellsOf(all ? growth.largest(Integer.MAX_VALUE) : growth.leaks(), millis));
        } else {
            print(growth, dumps.size(), millis);
        }
        return exitStatus(!growth.leaks().isEmpty(), dumps.stream().allMatch(Dump::isWhole), "a dump");
    }

    private int searchJvm(long pid) throws SourceException, IOException {
        var hunt = new LeakHunt();
        boolean cutShort = false;
        var jvm = new AttachedJvm(pid);
        Run described = null;
        try (jvm) {
            described = jvm.attach();
            if (Terminal.isInteractive()) {
                terminal.error("Taking " + LeakSearch.SCHEDULE.size() + " snapshots over "
                        + NumberText.briefDuration(span.toNanos() / 1000) + "…");
            }
            hunt.run(() -> jvm.snapshot(arguments.maxFreeze()), span, share -> {});
        } catch (SourceException e) {
            if (hunt.freezes().isEmpty()) {
                throw e;
            } else if (!hunt.hasResult()) {
                throw new SourceException(
                        e.getMessage() + "\nA verdict needs " + LeakSearch.LEAST_SNAPSHOTS
                                + " snapshots, but fewer were taken. Use a shorter --for to take them sooner.",
                        e);
            }
            terminal.error(e.getMessage() + "\nThe verdict rests on the first "
                    + hunt.freezes().size() + " snapshots.");
            cutShort = true;
        }
        LeakSearch.Result result = hunt.result();
        terminal.error(LeakText.freezes(hunt.freezes()));
        boolean growsOutside =
                printNativeGrowth(requireNonNull(described), jvm.processSamples(), cutShort ? null : hunt.lastFrame());
        if (json) {
            terminal.printJson((all
                            ? result.growth().largest(Integer.MAX_VALUE).stream()
                            : result.leaks().stream().map(LeakSearch.Grower::change))
                    .map(change -> GrowthColumns.TABLE.cells(new GrowthColumns.Row(
                            change, result.spanMillis(), result.growerOf(change).orElse(null))))
                    .toList());
        } else {
            for (LeakSearch.Grower grower : result.growers()) {
                printGrowth(LeakText.verdict(grower.verdict()), grower.change(), result.spanMillis());
                terminal.print("      " + LeakText.reason(grower));
            }
            terminal.print(
                    (growsOutside && result.leaks().isEmpty() ? "Inside the heap: " : "") + LeakText.summary(result));
            printTable(result.growth(), result.millis().size());
        }
        boolean found = growsOutside || !result.leaks().isEmpty();
        return cutShort && !found ? CommandLine.ExitCode.SOFTWARE : exitStatus(found, hunt.isWhole(), "a snapshot");
    }

    private int exitStatus(boolean found, boolean isWhole, String input) {
        if (!isWhole) {
            terminal.error("incomplete: " + input + " was read only in part, so all growth is uncertain.");
            return CommandLine.ExitCode.SOFTWARE;
        }
        return found ? FOUND : CommandLine.ExitCode.OK;
    }

    /**
     * Returns whether native memory grew. With --json the text goes to standard error, since the JSON lists only
     * holders.
     */
    private boolean printNativeGrowth(Run described, List<ProcessSample> samples, @Nullable Frame last)
            throws IOException {
        try (AnalysedRun run = AnalysedRun.streamed(AnalysedRun.Part.FINDINGS)) {
            run.begin(described);
            samples.forEach(run::report);
            if (run.diagnosis().distinct().stream().noneMatch(LeaksCommand::isNativeGrowth)) {
                return false;
            }
            // Finding the holders is slow, so add the snapshot only once there is growth to explain.
            Optional.ofNullable(last).ifPresent(run::frame);
            for (FindingText text : FindingText.ofDistinct(run.diagnosis())) {
                String lines = "native leak: " + text.title() + ".\n"
                        + text.evidence().indent(6).stripTrailing();
                if (isNativeGrowth(text.finding()) && json) {
                    terminal.error(lines);
                } else if (isNativeGrowth(text.finding())) {
                    terminal.print(lines);
                }
            }
            return true;
        }
    }

    private static boolean isNativeGrowth(Finding finding) {
        return finding.result() instanceof NativeMemoryRule.OutsideHeap outside
                && outside.excesses().stream()
                        .anyMatch(excess -> excess.growth() != null && excess.kind() != MemoryKind.MALLOC_FREE);
    }

    private void warnIfUnrelated(Set<String> first, Set<String> last) {
        long common = first.stream().filter(last::contains).count();
        if (common < LEAST_COMMON_CLASSES * Math.max(first.size(), last.size())) {
            terminal.error(
                    "warning: the first and the last dump share few classes, so they may be of different programs.");
        }
    }

    private Dump read(SourceSpec spec) throws SourceException, IOException {
        try (AnalysedRun run = AnalysedRun.streamed()) {
            Source source = arguments.openForObjects(spec);
            new SourceRunner(source, arguments.countThrough(null, source), terminal, true, run).readAll();
            HeapAnalysis heap = run.lastFrame()
                    .flatMap(run::snapshotOf)
                    .orElseThrow(() -> new SourceException(
                            spec.title() + " is not a heap dump. 'heapspy check' looks for a leak in a log."));
            return new Dump(
                    HolderGrowth.Sample.of(heap),
                    spec.isJvm()
                            ? System.currentTimeMillis()
                            : run.run().traits().startEpochMillis(),
                    heap.hasExactSizes(),
                    heap.graph().classes().stream()
                            .map(HeapClass::name)
                            .filter(name -> name.contains(".") && !name.contains("$") && !Roles.isJdk(name))
                            .collect(Collectors.toSet()));
        }
    }

    private int listSuspects(SourceSpec spec) throws SourceException, IOException {
        if (!(spec instanceof SourceSpec.File)) {
            throw arguments.usage(TOO_FEW);
        }
        try (AnalysedRun run = AnalysedRun.streamed()) {
            new SourceRunner(spec.open(false), Long.MAX_VALUE, terminal, true, run).readAll();
            List<Suspects> processes = run.suspects();
            if (processes.isEmpty()) {
                throw arguments.usage(TOO_FEW);
            }
            List<Suspect> suspects = Suspects.ranked(processes);
            if (json) {
                terminal.printJson(suspects.stream()
                        .filter(suspect -> all || suspect.keepsGrowing())
                        .map(SuspectColumns.TABLE::cells)
                        .toList());
            } else {
                SuspectListing.print(processes, terminal);
            }
            return exitStatus(suspects.stream().anyMatch(Suspect::keepsGrowing), !run.hasLostData(), "the recording");
        }
    }

    private static List<Map<String, Object>> cellsOf(List<HolderGrowth.Change> changes, long millis) {
        return changes.stream()
                .map(change -> GrowthColumns.TABLE.cells(new GrowthColumns.Row(change, millis, null)))
                .toList();
    }

    private void print(HolderGrowth growth, int dumps, long millis) throws IOException {
        for (HolderGrowth.Change leak : growth.leaks()) {
            printGrowth("leak", leak, millis);
        }
        terminal.print(
                growth.leaks().isEmpty()
                        ? "No holder keeps growing."
                        : "A cache that is still filling looks the same."
                                + (dumps == 2 ? " A third dump would show whether this goes on." : ""));
        printTable(growth, dumps);
    }

    private void printGrowth(String verdict, HolderGrowth.Change change, long millis) throws IOException {
        terminal.print(verdict + ": " + LeakText.growth(change, millis));
        terminal.print("      Path: " + HolderText.paths(change.paths()));
    }

    private void printTable(HolderGrowth growth, int snapshots) throws IOException {
        terminal.print("%n%11s %11s %11s  %s".formatted("Change", "First", "Last", "Holder"));
        for (Comparison.Row row : Comparison.of(growth, snapshots)) {
            terminal.print("%11s %11s %11s  %s".formatted(row.change(), row.first(), row.last(), row.name()));
        }
    }
}
