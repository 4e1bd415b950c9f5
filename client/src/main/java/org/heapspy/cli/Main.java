package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.heapspy.source.SourceException;
import org.heapspy.storage.FileErrors;
import org.heapspy.timeline.Timeline;
import picocli.CommandLine;

/** The program's entry. */
public final class Main {
    private static final int INTERRUPTED = 130;

    private Main() {}

    public static void main(String[] args) {
        // Otherwise picocli loads the classes of every type that it could convert.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time|net|util|math).*");
        System.setProperty("picocli.disable.closures", "true");
        // System.out hides failed writes, and a closed pipe must end an endless export.
        var out = new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8);
        System.exit(
                run(new Terminal(new BufferedWriter(out, 1 << 16), new PrintWriter(System.err, true, UTF_8)), args));
    }

    static int run(Terminal terminal, String... args) {
        try {
            Optional<Path> file = onlyFileOfInfo(args);
            return file.isPresent() ? describe(file.get(), terminal) : parseAndRun(terminal, args);
        } catch (OutOfMemoryError e) {
            terminal.error(String.valueOf(SourceException.outOfMemory("This", e).getMessage()));
            return CommandLine.ExitCode.SOFTWARE;
        }
    }

    /** {@code info FILE} has nothing to parse, and starting the parser would add a seventh to its time on a small log. */
    private static Optional<Path> onlyFileOfInfo(String[] args) {
        return args.length == 2 && args[0].equals("info") && !args[1].startsWith("-")
                ? Optional.ofNullable(RotatedArguments.regularFile(args[1], FileSystems.getDefault()))
                : Optional.empty();
    }

    private static int describe(Path file, Terminal terminal) {
        try {
            return InfoCommand.withDefaults(terminal, file).call();
        } catch (SourceException | IOException | RuntimeException failure) {
            return report(failure, terminal);
        }
    }

    private static int parseAndRun(Terminal terminal, String[] args) {
        CommandLine line = commandsFor(terminal, List.of(args))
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
        Optional.ofNullable(line.getSubcommands().get("run")).ifPresent(run -> run.setStopAtPositional(true));

        return line.execute(RotatedArguments.joined(args));
    }

    /** Reading a command's annotations is most of a short run's time, so a command that is plainly named is built alone. */
    private static CommandLine commandsFor(Terminal terminal, List<String> args) {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("list", () -> new ListCommand(terminal));
        commands.put("info", () -> new InfoCommand(terminal));
        commands.put("export", () -> new ExportCommand(terminal));
        commands.put("query", () -> new QueryCommand(terminal));
        commands.put("why", () -> new WhyCommand(terminal));
        commands.put("check", () -> new CheckCommand(terminal));
        commands.put("leaks", () -> new LeaksCommand(terminal));
        commands.put("dump", () -> new DumpCommand(terminal));
        commands.put("watch", () -> new WatchCommand(terminal));
        commands.put("report", () -> new ReportCommand(terminal));
        commands.put("record", () -> new RecordCommand(terminal));
        commands.put("render", () -> new RenderCommand(terminal, Timeline.MAX_UNSAVED_FRAMES));
        commands.put("mark", () -> new MarkCommand(terminal));
        commands.put("serve", () -> new ServeCommand(terminal));
        commands.put("run", () -> new RunCommand(terminal));
        Supplier<Object> named = args.isEmpty() ? null : commands.get(args.get(0));
        if (named != null && Collections.disjoint(args, List.of("-h", "--help", "-V", "--version"))) {
            return new CommandLine(CommandLine.Model.CommandSpec.create().name("heapspy")).addSubcommand(named.get());
        }
        var line = new CommandLine(new WindowCommand());
        commands.values().forEach(command -> line.addSubcommand(command.get()));
        return line.addSubcommand(new CompletionCommand(terminal));
    }

    /** Commands word their own failures, except those of standard output. */
    private static int report(Exception failure, Terminal terminal) {
        if (failure instanceof CancellationException) {
            return INTERRUPTED;
        } else if (failure instanceof SourceException) {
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
