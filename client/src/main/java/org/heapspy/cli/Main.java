package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.heapspy.source.SourceException;
import org.heapspy.storage.FileErrors;
import org.heapspy.timeline.Timeline;
import picocli.CommandLine;

/** The program's entry. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // System.out hides failed writes, and a closed pipe must end an endless export.
        var out = new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8);
        System.exit(
                run(new Terminal(new BufferedWriter(out, 1 << 16), new PrintWriter(System.err, true, UTF_8)), args));
    }

    static int run(Terminal terminal, String... args) {
        var line = new CommandLine(new WindowCommand())
                .addSubcommand(new ListCommand(terminal))
                .addSubcommand(new InfoCommand(terminal))
                .addSubcommand(new ExportCommand(terminal))
                .addSubcommand(new WhyCommand(terminal))
                .addSubcommand(new CheckCommand(terminal))
                .addSubcommand(new ReportCommand(terminal))
                .addSubcommand(new RecordCommand(terminal))
                .addSubcommand(new RenderCommand(terminal, Timeline.MAX_UNSAVED_FRAMES))
                .addSubcommand(new ServeCommand(terminal))
                .addSubcommand(new RunCommand(terminal))
                .addSubcommand(new CompletionCommand(terminal))
                .setOut(new PrintWriter(terminal.out(), true))
                .setErr(terminal.err())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setPosixClusteredShortOptionsAllowed(false)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler((failure, ignored) -> {
                    terminal.error(failure.getMessage() + "\nSee '"
                            + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
                    return CommandLine.ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, terminal));
        line.getSubcommands().getOrDefault("run", line).setStopAtPositional(true);
        try {
            return line.execute(RotatedArguments.joined(args));
        } catch (OutOfMemoryError e) {
            terminal.error(String.valueOf(SourceException.outOfMemory("This", e).getMessage()));
            return CommandLine.ExitCode.SOFTWARE;
        }
    }

    /** Commands word their own failures, except those of standard output. */
    private static int report(Exception failure, Terminal terminal) {
        if (failure instanceof SourceException) {
            terminal.error(String.valueOf(failure.getMessage()));
        } else if (!(failure instanceof IOException writing)) {
            terminal.error("unexpected failure (" + failure + "). Please report this.");
        } else if (String.valueOf(writing.getMessage()).contains("pipe")) {
            // A reader such as head closes the pipe when it has had enough.
            return CommandLine.ExitCode.OK;
        } else {
            terminal.error("Cannot write " + standardOutput() + ": " + FileErrors.reason(writing) + ".");
        }
        return CommandLine.ExitCode.SOFTWARE;
    }

    private static String standardOutput() {
        try {
            return "the output to " + Files.readSymbolicLink(Path.of("/proc/self/fd/1"));
        } catch (IOException noProcfs) {
            return "the output";
        }
    }
}
