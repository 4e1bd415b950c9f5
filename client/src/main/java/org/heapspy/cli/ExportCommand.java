package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.analysis.findings.Diagnosis;
import org.heapspy.analysis.findings.RuleName;
import org.heapspy.analysis.objects.ClassName;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.analysis.tables.ClassChange;
import org.heapspy.analysis.tables.ClassColumns;
import org.heapspy.analysis.tables.ObjectColumns;
import org.heapspy.export.FindingColumns;
import org.heapspy.export.Format;
import org.heapspy.export.RowWriter;
import org.heapspy.export.TableExport;
import org.heapspy.export.TableName;
import org.heapspy.export.TableOutput;
import org.heapspy.model.Frame;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.ProcessSample;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.open.SourceSpec;
import org.heapspy.query.Database;
import org.heapspy.query.ParquetOutput;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.storage.FileErrors;
import org.heapspy.storage.OutputFile;
import org.heapspy.storage.Unchecked;
import org.heapspy.table.Table;
import org.heapspy.table.TableRows;
import org.heapspy.text.FindingText;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(name = "export", description = "Write one of a source's tables as JSON lines, CSV or Parquet.")
final class ExportCommand implements Callable<Integer>, Sink {
    /** A JVM sends its first memory sample at once or never, so there is no point in waiting longer. */
    private static final long SAFEPOINTS_BEFORE_A_SAMPLE = 100;

    private final Terminal terminal;

    @Mixin
    private final SourceArguments arguments = new SourceArguments();

    @Option(names = "--table", paramLabel = "TABLE", description = "One of ${COMPLETION-CANDIDATES}. Default: frames.")
    private TableName table = TableName.FRAMES;

    @Option(names = "--format", paramLabel = "FORMAT", description = "jsonl (the default), csv, table or parquet.")
    private Format format = Format.JSONL;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to FILE instead of standard output.")
    private @Nullable Path output;

    @Option(
            names = "--sample",
            paramLabel = "N",
            description = "Which of the file's class histograms to write, counting from 1. Default: the last.")
    private @Nullable Integer sample;

    @Option(names = "--since", paramLabel = "N", description = "Add each class's change since histogram N.")
    private @Nullable Integer since;

    @Option(names = "--live", description = "Count only the live objects of a running JVM. This forces a full GC.")
    private boolean liveOnly;

    @Option(
            names = "--at",
            paramLabel = "N",
            description = "The safepoint whose objects or classes to write. Default: the last.")
    private @Nullable Integer at;

    @Option(
            names = "--class",
            paramLabel = "NAME",
            description = "Only the objects of this class, given by its full or simple name.")
    private @Nullable String className;

    @Option(names = "--top", paramLabel = "N", description = "Only the N objects with the largest retained size.")
    private int top = Integer.MAX_VALUE;

    @Option(names = "--values", description = "Add the columns that hold the program's values, which may be secret.")
    private boolean values;

    private @Nullable AnalysedRun analysed;
    private final List<Report.Classes> samples = new ArrayList<>();
    private @Nullable TableOutput out;
    private @Nullable OutputFile file;
    private @Nullable Database database;
    private @Nullable Source source;
    private @Nullable TableExport export;
    private boolean found;

    ExportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException, IOException {
        if (top < 0) {
            throw arguments.usage("--top must not be negative.");
        } else if (format == Format.PARQUET && output == null) {
            throw arguments.usage("Parquet is a binary format, so give a file with -o.");
        } else if (table != TableName.OBJECTS && (className != null || top != Integer.MAX_VALUE)) {
            throw arguments.usage(
                    "--class and --top need --table objects. To filter another table, use 'heapspy query'.");
        } else if (table != TableName.CLASSES && (sample != null || since != null)) {
            throw arguments.usage("--sample and --since need --table classes.");
        }
        try (Database engine = format == Format.PARQUET ? Database.open() : null) {
            database = engine;
            if (output != null) {
                arguments.requireReplaceable(output);
            }
            Source opened = table.needsObjects()
                    ? arguments.openForObjects(arguments.spec())
                    : arguments.open(arguments.spec());
            source = opened;
            opened.askForObjects(table.needsObjects() || table == TableName.CLASSES || table == TableName.FINDINGS);

            analysed = switch (table) {
                case FRAMES, SUMMARIES -> AnalysedRun.streamed(this, AnalysedRun.Part.DERIVED_STREAMS);
                case FINDINGS -> AnalysedRun.streamed(this, AnalysedRun.Part.FINDINGS);
                default -> AnalysedRun.streamed(this);
            };
            var runner = new SourceRunner(opened, safepointsToRead(opened), terminal, output != null, analysed);
            if (table.needsObjects() || table == TableName.CLASSES) {
                exportOneMoment(runner);
            } else {
                runner.run(this::finish, arguments.isUnrepeatable(opened));
            }
        } catch (IOException e) {
            if (output == null) {
                throw e;
            }
            throw new SourceException("Cannot write " + output + ": " + FileErrors.reason(e) + ".", e);
        }
        return isCounting() && !found ? CommandLine.ExitCode.SOFTWARE : 0;
    }

    @Override
    public void begin(Run run) {
        Unchecked.run(() -> {
            file = output == null ? null : OutputFile.open(output);
            Writer text =
                    file == null ? terminal.out() : new BufferedWriter(new OutputStreamWriter(file.stream(), UTF_8));
            out = database == null ? format.to(text) : new ParquetOutput(database, requireNonNull(file).stream());
            boolean isLive = requireNonNull(source).control().isPresent();
            export = table == TableName.FRAMES && format == Format.JSONL
                    ? TableExport.ofFrames(text, run)
                    : TableExport.of(table, out, run, isLive).orElse(null);
        });
        requireNonNull(source)
                .classCounter()
                .filter(counter -> isCounting())
                .ifPresent(counter -> counter.count(liveOnly));
    }

    @Override
    public void frame(Frame frame) {
        Optional.ofNullable(export).ifPresent(rows -> Unchecked.run(() -> rows.frame(frame)));
    }

    @Override
    public void report(Report report) {
        Optional.ofNullable(export).ifPresent(rows -> Unchecked.run(() -> rows.report(report)));
        if (table == TableName.CLASSES && report instanceof Report.Classes classes) {
            found = true;
            samples.add(classes);
            stopCounting();
        } else if (table == TableName.MEMORY
                && report instanceof ProcessSample
                && arguments.spec().isJvm()) {
            requireNonNull(source).close();
        }
    }

    @Override
    public void warning(Warning warning) {
        if (warning.kind() == Warning.Kind.CLASS_COUNT_FAILED) {
            stopCounting();
        }
    }

    /** A live source never sends some tables, so do not wait for those. */
    private long safepointsToRead(Source opened) {
        if (isCounting()) {
            return Long.MAX_VALUE;
        } else if (table == TableName.MEMORY && opened.control().isPresent()) {
            return arguments.spec().isJvm() ? SAFEPOINTS_BEFORE_A_SAMPLE : 0;
        } else if (table.needsObjects()
                || (table == TableName.CLASSES && (at != null || arguments.spec() instanceof SourceSpec.Simulated))) {
            return arguments.countThrough(at, opened);
        }
        boolean neverSent = opened.control().isPresent()
                && Set.of(
                                TableName.LOG,
                                TableName.CLASSES,
                                TableName.ALLOCATIONS,
                                TableName.SUSPECTS,
                                TableName.METHODS)
                        .contains(table);
        return neverSent ? 0 : arguments.count(Long.MAX_VALUE);
    }

    private boolean isCounting() {
        return table == TableName.CLASSES
                && source != null
                && source.classCounter().isPresent();
    }

    private void stopCounting() {
        if (isCounting()) {
            requireNonNull(source).close();
        }
    }

    /**
     * Exports a table of one safepoint or class histogram. These tables are slow to compute, so Ctrl-C cancels them.
     */
    private void exportOneMoment(SourceRunner runner) throws SourceException, IOException {
        try (Closeable discarding = this::closeFile) {
            SourceException failure = null;
            try {
                runner.readAll();
            } catch (SourceException e) {
                failure = e;
            }
            // Export the heap even if the source failed, since a failed simulation's heap shows the cause.
            writeOneMoment();
            finishOutput();
            if (failure != null) {
                if (found && arguments.isUnrepeatable(requireNonNull(source))) {
                    keepWhatArrived();
                }
                throw failure;
            } else if (table.needsObjects()) {
                arguments.objectsOf(requireNonNull(analysed), at);
            }
            if (file != null && (found || !isCounting())) {
                file.commit();
            }
        }
    }

    /** Ctrl-C is the normal way to end the export of a live source, so it keeps the output. */
    private void finish(SourceRunner.Outcome outcome) throws IOException {
        Source read = requireNonNull(source);
        boolean whole = outcome == SourceRunner.Outcome.DONE
                || (outcome == SourceRunner.Outcome.SIGNALLED && read.control().isPresent());
        boolean keeps = outcome != SourceRunner.Outcome.ABORTED && arguments.isUnrepeatable(read);
        try (Closeable discarding = this::closeFile) {
            if (outcome != SourceRunner.Outcome.ABORTED && (whole || keeps || file == null)) {
                finishRows();
                finishOutput();
            }
            if (whole && file != null) {
                file.commit();
            } else if (keeps) {
                keepWhatArrived();
            }
        }
    }

    private void finishOutput() throws IOException {
        if (out != null) {
            out.finish();
        }
    }

    private void keepWhatArrived() throws IOException {
        if (file != null) {
            file.keep()
                    .ifPresent(beside -> terminal.error(output + " is unchanged. What arrived is in " + beside + "."));
        }
    }

    private void closeFile() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    private IntPredicate wantedObjects(ObjectGraph graph) throws SourceException {
        if (className == null) {
            return object -> true;
        }
        String name = new ClassName(className)
                .in(graph)
                .orElseThrow(() -> new SourceException("No class in this heap is named " + className
                        + ". 'heapspy export --table classes' lists them."));
        IntPredicate wanted = ClassTotals.named(graph, name);
        if (IntStream.range(0, graph.size()).noneMatch(wanted)) {
            terminal.error("warning: " + name + " has no objects in this heap.");
        }
        return wanted;
    }

    private void writeOneMoment() throws SourceException, IOException {
        AnalysedRun run = requireNonNull(analysed);
        Frame frame = (at == null ? run.lastFrameWithObjects() : run.lastFrame()).orElse(null);
        HeapAnalysis heap = frame == null
                        || frame.objects() == null
                        || (at != null && frame.safepoint().index() != at)
                ? null
                : run.analysisOf(frame.objects());
        if (frame != null && heap != null && table == TableName.OBJECTS) {
            IntPredicate wanted = wantedObjects(heap.graph());
            found = true;
            write(ObjectColumns.TABLE, ObjectColumns.rows(frame, heap, wanted, top));
        } else if (frame != null && heap != null && (table.needsObjects() || since == null)) {
            found = true;
            TableRows<?> rows = table.rows(frame, heap)
                    .orElseThrow(() -> new SourceException("Only a heap dump and a running JVM have " + table + "."));
            TableRows<?> shown = values ? rows.revealed() : rows;
            write(shown, heap);
        } else if (table == TableName.CLASSES && run.hasBegun() && samples.isEmpty()) {
            write(ClassColumns.ofSample(since != null), Stream.empty());
            warnOfNoRows();
        } else if (table == TableName.CLASSES && run.hasBegun()) {
            Report.Classes chosen = sample(requireNonNullElse(sample, samples.size()));
            write(
                    ClassColumns.ofSample(since != null),
                    ClassChange.between(since == null ? null : sample(since), chosen).stream());
            terminal.error("note: " + chosen.label() + ". " + chosen.note());
        }
    }

    /** The search for waste is slow, so the other findings are written first. */
    private void writeFindings(AnalysedRun run) throws IOException {
        Runnable awaitWaste = run.searchForWaste();
        RowWriter<FindingText> rows = requireNonNull(out).open(FindingColumns.TABLE);
        Predicate<FindingText> isWaste = text -> text.finding().rule() == RuleName.WASTE;
        Diagnosis first = run.diagnosis();
        rows.writeAll(FindingColumns.rows(first).filter(isWaste.negate()));
        if (first.evidence().snapshot().isPresent()) {
            awaitWaste.run();
            rows.writeAll(FindingColumns.rows(run.diagnosis()).filter(isWaste));
        }
    }

    private void finishRows() throws IOException {
        AnalysedRun run = requireNonNull(analysed);
        if (table == TableName.FINDINGS && run.hasBegun()) {
            writeFindings(run);
        } else if (export != null && !export.finish() && !table.isOfFrames()) {
            warnOfNoRows();
        }
    }

    private <R> void write(Table<R> columns, Stream<R> rows) throws IOException {
        requireNonNull(out).open(columns).writeAll(rows);
    }

    private <R> void write(TableRows<R> rows, HeapAnalysis heap) throws IOException {
        try {
            heap.whileUnchanged(() -> {
                Unchecked.run(() -> write(rows.table(), rows.rows().get()));
                return rows;
            });
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private void warnOfNoRows() {
        terminal.error("warning: This source has no " + table + ".");
    }

    private Report.Classes sample(int number) {
        if (number < 1 || number > samples.size()) {
            throw arguments.usage(
                    "This source has the samples 1 to " + samples.size() + ", which 'heapspy info' lists.");
        }
        return samples.get(number - 1);
    }
}
