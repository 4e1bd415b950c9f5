package org.heapspy.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.heapspy.open.SourceSpec;
import org.heapspy.picture.HtmlReport;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.source.Threads;
import org.heapspy.storage.FileErrors;
import org.heapspy.storage.OutputFile;
import org.heapspy.timeline.Timeline;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "report",
        description = {
            "Write one HTML file on a run, or on several side by side: findings, figures, charts, and what a heap holds.",
            "A live source is read for 100 safepoints unless --count is given."
        })
final class ReportCommand implements Callable<Integer> {
    /** A proportional fill says little that the charts do not, and keeping it takes longer than reading the log. */
    private static final int MOST_FILLED_FRAMES = 20_000;

    private final Terminal terminal;

    @Mixin
    private final SourceArguments arguments = new SourceArguments();

    @Parameters(index = "1..*", paramLabel = "SOURCE", description = "More runs, to compare with the first.")
    private List<String> more = new ArrayList<>();

    @Option(names = "--values", description = "Add examples of the program's values, which may be secret.")
    private boolean values;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "FILE.html.")
    private Path output;

    ReportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException {
        // Painting needs no screen, and must not fail on a DISPLAY that has gone.
        System.setProperty("java.awt.headless", "true");
        List<SourceSpec> specs = Stream.concat(
                        Stream.of(arguments.spec()), more.stream().map(arguments::parse))
                .toList();
        if (!output.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.html?")) {
            throw arguments.usage("The output is FILE.html.");
        }
        specs.forEach(spec -> arguments.requireReplaceable(output, spec));
        Threads.start("fonts", new FutureTask<>(HtmlReport::warmUp));
        List<HtmlReport.Subject> runs = new ArrayList<>();
        try {
            for (SourceSpec spec : specs) {
                runs.add(read(spec));
            }
            byte[] html = HtmlReport.of(runs, values).getBytes(StandardCharsets.UTF_8);
            OutputFile.write(output, out -> out.write(html));
        } catch (IOException e) {
            throw new SourceException("Cannot write the report to " + output + ": " + FileErrors.reason(e) + ".", e);
        } finally {
            runs.forEach(subject -> subject.run().close());
        }
        return 0;
    }

    private HtmlReport.Subject read(SourceSpec spec) throws SourceException, IOException {
        Source source = arguments.open(spec);
        AnalysedRun run = AnalysedRun.kept(
                new Timeline.Budget(Long.MAX_VALUE, Timeline.MAX_UNSAVED_FRAMES, MOST_FILLED_FRAMES),
                frame -> {},
                AnalysedRun.Part.FINDINGS);
        new SourceRunner(source, arguments.countThrough(null, source), terminal, true, run).readAll();
        run.conclude();
        run.analyseSnapshot();
        return new HtmlReport.Subject(spec.title(), run, run.warnings());
    }
}
