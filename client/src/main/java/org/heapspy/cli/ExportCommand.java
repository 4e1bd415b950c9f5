package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.heapspy.analysis.objects.ClassName;
import org.heapspy.analysis.objects.ClassTotals;
import org.heapspy.export.CollectionRows;
import org.heapspy.export.FindingRows;
import org.heapspy.export.Format;
import org.heapspy.export.FrameExport;
import org.heapspy.export.ObjectRows;
import org.heapspy.export.ReportRows;
import org.heapspy.export.RowWriter;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.Stall;
import org.heapspy.open.SourceSpec;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.storage.FileErrors;
import org.heapspy.storage.OutputFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(name = "export", description = "Write one of a source's tables as JSON lines or CSV.")
final class ExportCommand implements Callable<Integer>, Sink {
    enum Table {
        FRAMES,
        SUMMARIES,
        COLLECTIONS,
        STALLS,
        FINDINGS,
        LOG,
        CLASSES,
        OBJECTS,
        METHODS
    }

    private final Terminal terminal;

    @Mixin
    private final SourceArguments arguments = new SourceArguments();

    @Option(
            names = "--table",
            paramLabel = "TABLE",
            description =
                    "frames (the default), summaries, collections, stalls, findings, log, classes, objects or methods.")
    private Table table = Table.FRAMES;

    @Option(names = "--format", paramLabel = "FORMAT", description = "jsonl (the default) or csv.")
    private Format format = Format.JSONL;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write here and not to standard output.")
    private @Nullable Path output;

    @Option(
            names = "--sample",
            paramLabel = "N",
            description = "Which of a file's samples of classes, from 1. Default: the last.")
    private @Nullable Integer sample;

    @Option(names = "--since", paramLabel = "N", description = "Add each class's change since this sample.")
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
            description = "Only the objects of this class, named in full or briefly.")
    private @Nullable String className;

    @Option(names = "--top", paramLabel = "N", description = "Only the N objects that retain most.")
    private int top = Integer.MAX_VALUE;

    private @Nullable AnalysedRun analysed;
    private final List<Report.Classes> samples = new ArrayList<>();
    private Writer out;
    private @Nullable OutputFile file;
    private @Nullable Source source;
    private @Nullable FrameExport frames;
    private @Nullable RowWriter rows;
    private boolean found;

    ExportCommand(Terminal terminal) {
        this.terminal = terminal;
        out = terminal.out();
    }

    @Override
    public Integer call() throws SourceException, IOException {
        if (top < 0) {
            throw arguments.usage("--top must not be negative.");
        }
        try {
            if (output != null) {
                arguments.requireReplaceable(output);
            }
            Source opened = table == Table.OBJECTS
                    ? arguments.spec().openForObjects()
                    : arguments.spec().open(false);
            source = opened;

            analysed = switch (table) {
                case FRAMES, SUMMARIES -> AnalysedRun.streamed(this, AnalysedRun.Part.DERIVED_STREAMS);
                case FINDINGS -> AnalysedRun.streamed(this, AnalysedRun.Part.FINDINGS);
                default -> AnalysedRun.streamed(this);
            };
            var runner = new SourceRunner(opened, safepointsToRead(opened), terminal, output != null, analysed);
            if (table == Table.OBJECTS || table == Table.CLASSES) {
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
        SourceRunner.write(() -> {
            if (output != null) {
                file = OutputFile.open(output);
                out = new BufferedWriter(new OutputStreamWriter(file.stream(), UTF_8));
            }
            switch (table) {
                case FRAMES -> frames = FrameExport.frames(out, format, run);
                case SUMMARIES -> frames = FrameExport.summaries(out, format, run);
                case COLLECTIONS -> rows = format.rows(out, CollectionRows.COLLECTIONS);
                case STALLS -> rows = format.rows(out, CollectionRows.STALLS);
                case FINDINGS -> rows = format.rows(out, FindingRows.COLUMNS);
                case LOG -> rows = format.rows(out, ReportRows.LOG);
                case CLASSES, OBJECTS -> {}
                case METHODS -> rows = format.rows(out, ReportRows.METHODS);
            }
        });
        requireNonNull(source)
                .classCounter()
                .filter(counter -> isCounting())
                .ifPresent(counter -> counter.count(liveOnly));
    }

    @Override
    public void frame(Frame frame) {
        Optional.ofNullable(frames).ifPresent(export -> SourceRunner.write(() -> export.write(frame)));
    }

    @Override
    public void report(Report report) {
        if (table == Table.COLLECTIONS && report instanceof GcCollection collection) {
            writeRow(() -> CollectionRows.write(collection, requireNonNull(rows)));
        } else if (table == Table.STALLS && report instanceof Stall stall) {
            writeRow(() -> CollectionRows.write(stall, requireNonNull(rows)));
        } else if (table == Table.LOG && report instanceof Report.Entry entry && !entry.isGap()) {
            found = true;
            SourceRunner.write(() -> ReportRows.write(entry, requireNonNull(rows)));
        } else if (table == Table.METHODS && report instanceof Report.Methods methods) {
            found = true;
            SourceRunner.write(() -> ReportRows.write(methods, requireNonNull(rows)));
        } else if (table == Table.CLASSES && report instanceof Report.Classes classes) {
            found = true;
            samples.add(classes);
            stopCounting();
        }
    }

    @Override
    public void warning(Warning warning) {
        if (warning.kind() == Warning.Kind.CLASS_COUNT_FAILED) {
            stopCounting();
        }
    }

    /** A live source's rows are wanted as they come. */
    private void writeRow(SourceRunner.Step writing) {
        found = true;
        SourceRunner.write(writing);
        if (requireNonNull(source).control().isPresent()) {
            SourceRunner.write(requireNonNull(rows)::flush);
        }
    }

    /** A live source has no log or methods to wait for, and no classes unless it can count them. */
    private long safepointsToRead(Source opened) {
        if (isCounting()) {
            return Long.MAX_VALUE;
        } else if (table == Table.OBJECTS
                || (table == Table.CLASSES && (at != null || arguments.spec() instanceof SourceSpec.Simulated))) {
            return arguments.countThrough(at, opened);
        }
        boolean nothingComes = opened.control().isPresent()
                && Set.of(Table.LOG, Table.CLASSES, Table.METHODS).contains(table);
        return nothingComes ? 0 : arguments.count(Long.MAX_VALUE);
    }

    private boolean isCounting() {
        return table == Table.CLASSES && source != null && source.classCounter().isPresent();
    }

    private void stopCounting() {
        if (isCounting()) {
            requireNonNull(source).close();
        }
    }

    /** These tables take long to work out, and Ctrl-C cancels them. */
    private void exportOneMoment(SourceRunner runner) throws SourceException, IOException {
        try (Closeable discarding = this::closeFile) {
            SourceException failure = null;
            try {
                runner.readAll();
            } catch (SourceException e) {
                failure = e;
            }
            // The heap of a simulation that has gone wrong shows why.
            writeOneMoment();
            out.flush();
            if (failure != null) {
                if (found && arguments.isUnrepeatable(requireNonNull(source))) {
                    keepWhatArrived();
                }
                throw failure;
            } else if (table == Table.OBJECTS) {
                arguments.objectsOf(requireNonNull(analysed), at);
            }
            if (file != null && (found || !isCounting())) {
                file.commit();
            }
        }
    }

    /** Ctrl-C is how the export of a live source ends. */
    private void finish(SourceRunner.Outcome outcome) throws IOException {
        Source read = requireNonNull(source);
        boolean whole = outcome == SourceRunner.Outcome.DONE
                || (outcome == SourceRunner.Outcome.SIGNALLED && read.control().isPresent());
        boolean keeps = outcome != SourceRunner.Outcome.ABORTED && arguments.isUnrepeatable(read);
        try (Closeable discarding = this::closeFile) {
            if (outcome != SourceRunner.Outcome.ABORTED && (whole || keeps || file == null)) {
                finishRows();
                out.flush();
            }
            if (whole && file != null) {
                file.commit();
            } else if (keeps) {
                keepWhatArrived();
            }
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
                .orElseThrow(() -> new SourceException("No class at this safepoint is named " + className
                        + ". 'heapspy export --table classes' lists them."));
        IntPredicate wanted = ClassTotals.named(graph, name);
        if (IntStream.range(0, graph.size()).noneMatch(wanted)) {
            terminal.error("warning: " + name + " has no objects at this safepoint.");
        }
        return wanted;
    }

    private void writeOneMoment() throws SourceException, IOException {
        AnalysedRun run = requireNonNull(analysed);
        Frame frame = run.lastFrame().orElse(null);
        ObjectGraph graph = frame == null || (at != null && frame.safepoint().index() != at) ? null : frame.objects();
        if (frame != null && graph != null && table == Table.OBJECTS) {
            IntPredicate wanted = wantedObjects(graph);
            found = true;
            rows = format.rows(out, ObjectRows.OBJECTS);
            ObjectRows.writeObjects(frame, run.analysisOf(graph), wanted, top, rows);
        } else if (graph != null && since == null) {
            found = true;
            rows = format.rows(out, ObjectRows.CLASSES);
            ObjectRows.writeClasses(run.analysisOf(graph), rows);
        } else if (table == Table.CLASSES && run.hasBegun()) {
            rows = format.rows(out, ReportRows.classColumns(since != null));
            if (!samples.isEmpty()) {
                Report.Classes chosen = sample(requireNonNullElse(sample, samples.size()));
                ReportRows.write(since == null ? null : sample(since), chosen, rows);
                terminal.error("note: " + chosen.label() + ". " + chosen.note());
            }
        }
        finishRows();
    }

    private void finishRows() throws IOException {
        if (rows != null) {
            if (table == Table.FINDINGS) {
                FindingRows.write(requireNonNull(analysed).diagnosis(), rows);
            } else if (!found) {
                terminal.error("warning: This source has no " + table.name().toLowerCase(Locale.ROOT) + ".");
            }
            rows.flush();
        }
    }

    private Report.Classes sample(int number) {
        if (number < 1 || number > samples.size()) {
            throw arguments.usage(
                    "This source has the samples 1 to " + samples.size() + ", which 'heapspy info' lists.");
        }
        return samples.get(number - 1);
    }
}
