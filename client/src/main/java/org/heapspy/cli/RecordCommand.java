package org.heapspy.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "record",
        description = {
            "Save a source as a .heapspy recording.",
            "Ctrl-C ends the recording, and leaves a complete file and the VM running.",
            "A recording holds figures, addresses, the names of classes and threads, and a JVM's command line with secrets masked. It holds no object's contents."
        })
final class RecordCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private final SourceArguments arguments = new SourceArguments();

    @Option(
            names = {"-o", "--output", "-output"},
            required = true,
            paramLabel = "FILE",
            description = "The recording to write.")
    private Path output;

    @Option(
            names = {"--overwrite", "-overwrite"},
            description = "Replace FILE if it exists.")
    private boolean overwrite;

    @Option(
            names = {"--verbose", "-verbose"},
            description = "Print each safepoint to standard error.")
    private boolean verbose;

    RecordCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException {
        arguments.requireOtherThanSource(output);
        Source source = arguments.open(arguments.spec());
        boolean isUnrepeatable = arguments.isUnrepeatable(source);
        var recordingSink = new RecordingSink(output, overwrite, isUnrepeatable);
        var runner = new SourceRunner(
                source,
                arguments.count(Long.MAX_VALUE),
                terminal,
                !verbose,
                AnalysedRun.streamed(
                        verbose ? new VerboseSink(terminal, recordingSink) : recordingSink,
                        AnalysedRun.Part.DERIVED_STREAMS));
        try {
            runner.run(outcome -> finish(recordingSink, outcome), isUnrepeatable);
        } catch (IOException e) {
            throw recordingSink.failure(e);
        }
        return 0;
    }

    private void finish(RecordingSink recordingSink, SourceRunner.Outcome outcome) throws IOException {
        if (outcome == SourceRunner.Outcome.DONE) {
            recordingSink.commit();
        } else {
            recordingSink.close();
        }
        Optional<String> kept = recordingSink.oldFileKept();
        if (kept.isEmpty() && (verbose || Terminal.isInteractive())) {
            recordingSink.outcome().ifPresent(told -> terminal.remark((verbose ? "" : "\n") + told));
        } else if (outcome != SourceRunner.Outcome.ABORTED) {
            kept.ifPresent(terminal::error);
        }
    }
}
