package org.heapspy.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.heapspy.analysis.conditions.Condition;
import org.heapspy.analysis.conditions.Vocabulary;
import org.heapspy.export.Captures;
import org.heapspy.model.Run;
import org.heapspy.open.SourceSpec;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.storage.FileErrors;
import org.heapspy.storage.TemporaryFolderException;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@CommandLine.Command(
        name = "watch",
        description = {
            "Keep the last minutes of a running JVM's activity, and save them as a recording when a condition holds or the JVM dies.",
            "The JVM keeps running. Exits with 0 after the last capture, or 1 if a capture could not be saved completely."
        })
final class WatchCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "pid:NUMBER", converter = JvmArgument.class, description = "The JVM.")
    private SourceSpec.Jvm jvm;

    @Option(
            names = "--when",
            paramLabel = "CONDITION",
            description = "Capture when this condition is true, as in 'gc.pause > 200ms'. The option may be repeated.")
    private List<String> when = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FOLDER",
            description = "Where the captures go.")
    private Path folder;

    @Option(
            names = "--keep",
            paramLabel = "TIME",
            converter = TimeArgument.class,
            description = "How much history each capture includes. Default: 10min.")
    private Duration keep = Duration.ofMinutes(10);

    @Option(
            names = "--dump",
            description = "Write a heap dump whenever a condition holds. A JVM that has died cannot be dumped.")
    private boolean dump;

    @Option(
            names = "--captures",
            paramLabel = "N",
            description = "Exit after N captures. Default: " + Captures.USUAL_COUNT + ".")
    private int captures = Captures.USUAL_COUNT;

    @Option(
            names = "--gap",
            paramLabel = "TIME",
            converter = TimeArgument.class,
            description = "The minimum time between two captures. Default: 30s.")
    private Duration gap = Captures.USUAL_GAP;

    @Mixin
    private final FreezeOption freeze = new FreezeOption();

    WatchCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException {
        if (captures < 1) {
            throw usage("--captures must be 1 or more.");
        } else if (when.stream().anyMatch(Condition::needsObjects)) {
            throw usage("--when: watch cannot test instances or retained. Use a condition on heap.used, with --dump.");
        }
        Source source = jvm.open(false);
        var plan = new CapturingSink.Plan(
                this::conditionsOf,
                new Captures(folder, "jvm-" + jvm.pid(), captures, gap),
                keep,
                dump ? freeze.most : null);
        try (var capturing = new CapturingSink(source, plan, terminal)) {
            if (!Files.isWritable(Files.createDirectories(folder))) {
                throw new AccessDeniedException(folder.toString());
            }
            new SourceRunner(source, Long.MAX_VALUE, terminal, false, AnalysedRun.streamed(capturing))
                    .run(outcome -> capturing.finish());
            return capturing.hasFailed() ? CommandLine.ExitCode.SOFTWARE : CommandLine.ExitCode.OK;
        } catch (TemporaryFolderException e) {
            throw new SourceException(String.valueOf(e.getMessage()), e);
        } catch (IOException e) {
            throw new SourceException("Cannot write to " + folder + ": " + FileErrors.reason(e) + ".", e);
        }
    }

    private List<Condition> conditionsOf(Run run) {
        try {
            return when.stream()
                    .map(text -> new Condition(text, new Vocabulary(run, List.of())))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw usage("--when: " + e.getMessage());
        }
    }

    private ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
