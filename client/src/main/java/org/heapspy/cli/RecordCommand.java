package org.heapspy.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.heapspy.source.SourceException;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "record",
        description = {
            "Save a source as a .heapspy recording.",
            "Ctrl-C ends the recording in good order, and leaves the VM running.",
            "It holds figures, addresses, the names of classes and threads, and a JVM's command line with secrets masked. It holds no object's contents."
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
            description = "Name each safepoint on standard error.")
    private boolean verbose;

    RecordCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException {
        arguments.requireOtherThanSource(output);
        var recordingSink = new RecordingSink(output, overwrite);
        try {
            new SourceRunner(
                            arguments.spec().open(false),
                            arguments.count(Long.MAX_VALUE),
                            terminal,
                            !verbose,
                            verbose ? new VerboseSink(terminal, recordingSink) : recordingSink)
                    .run(outcome -> {
                        recordingSink.close();
                        recordingSink
                                .outcome()
                                .filter(told -> verbose || Terminal.isInteractive())
                                .ifPresent(told -> terminal.remark((verbose ? "" : "\n") + told));
                    });
        } catch (IOException e) {
            throw recordingSink.failure(e);
        }
        return 0;
    }
}
