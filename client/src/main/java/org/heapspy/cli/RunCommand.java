package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.heapspy.hotspot.live.JavaCommand;
import org.heapspy.open.OpenRequest;
import org.heapspy.open.SourceSpec;
import org.heapspy.run.AnalysedRun;
import org.heapspy.session.Session;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.window.WindowOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@CommandLine.Command(
        name = "run",
        showEndOfOptionsDelimiterInUsageHelp = true,
        description = {
            "Start a Java program and watch its heap, as in 'heapspy run -- java -jar app.jar'.",
            "Its input, output and exit status are passed through. The program keeps running if you close the window."
        })
final class RunCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Spec
    private CommandSpec spec;

    @Option(names = "--record", paramLabel = "FILE", description = "Also write a recording.")
    private @Nullable Path recording;

    @Option(names = "--overwrite", description = "Replace FILE if it exists.")
    private boolean overwrite;

    @Option(names = "--pause", description = "Freeze the program at its first collection.")
    private boolean pause;

    @Option(
            names = "--headless",
            description = "Show no window. Without --record, print a summary to standard error when the run ends.")
    private boolean headless;

    @Option(names = "--count", paramLabel = "N", description = "Stop watching after N safepoints.")
    private long count = Long.MAX_VALUE;

    @Parameters(arity = "1..*", paramLabel = "java ARGUMENT", description = "The program's command line.")
    private List<String> line;

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException {
        JavaCommand command;
        try {
            command = new JavaCommand(line);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()));
        }
        if ((pause && headless) || count < 0) {
            throw new ParameterException(
                    spec.commandLine(),
                    count < 0
                            ? "--count must not be negative."
                            : "--pause cannot be used with --headless, since only the window can resume the program.");
        }
        RecordingSink recordingSink = recording == null ? null : new RecordingSink(recording, overwrite, true);
        boolean failed = false;
        try {
            if (headless) {
                watch(new SourceSpec.Launched(command, null).open(false), recordingSink);
            } else {
                WindowCommand.show(
                        new WindowOptions(
                                OpenRequest.of(new SourceSpec.Launched(command, recording)),
                                true,
                                new Session.Options(pause, count, Session.Options.USUAL_BUDGET),
                                0),
                        "Add --headless.");
                command.process()
                        .filter(Process::isAlive)
                        .ifPresent(process -> terminal.error(
                                "the window is closed, and the program runs on as process " + process.pid() + "."));
            }
        } catch (SourceException e) {
            failed = true;
            terminal.error(String.valueOf(e.getMessage()));
        }
        int status = command.process()
                .map(process -> process.onExit().join().exitValue())
                .orElse(CommandLine.ExitCode.SOFTWARE);
        return status == 0 && failed ? CommandLine.ExitCode.SOFTWARE : status;
    }

    private void watch(Source source, @Nullable RecordingSink recordingSink) throws SourceException {
        AnalysedRun run = recordingSink == null
                ? RunInfo.newRun()
                : AnalysedRun.streamed(recordingSink, AnalysedRun.Part.DERIVED_STREAMS);
        try {
            new SourceRunner(source, count, terminal, false, run).run(outcome -> {
                if (recordingSink != null) {
                    recordingSink.close();
                    if (outcome != SourceRunner.Outcome.ABORTED) {
                        recordingSink.oldFileKept().ifPresent(terminal::error);
                    }
                } else {
                    RunInfo.of(run, count, outcome).map(InfoText::of).ifPresent(terminal::remark);
                }
            });
        } catch (IOException e) {
            throw requireNonNull(recordingSink).failure(e);
        }
    }
}
