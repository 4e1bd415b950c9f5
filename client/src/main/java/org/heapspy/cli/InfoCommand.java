package org.heapspy.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "info",
        description = {
            "Describe a source: its spaces, length, pauses and warnings.",
            "A live source is described and left at once, unless --count is given."
        })
final class InfoCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private final SourceArguments arguments = new SourceArguments();

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    InfoCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** The command as it is parsed from {@code info FILE}. */
    static InfoCommand withDefaults(Terminal terminal, Path file) {
        var command = new InfoCommand(terminal);
        command.arguments.useFile(file);
        command.arguments.cache.setOff(false);
        return command;
    }

    @Override
    public Integer call() throws SourceException, IOException {
        Source source = arguments.open(arguments.spec());
        boolean live = source.control().isPresent();
        long limit = arguments.count(live ? 0 : Long.MAX_VALUE);
        AnalysedRun run = RunInfo.newRun();
        new SourceRunner(source, limit, terminal, true, run).run(outcome -> {
            RunInfo info = RunInfo.of(run, limit, outcome).orElse(null);
            if (info != null && json) {
                terminal.printJson(InfoFields.of(info));
            } else if (info != null) {
                terminal.print(InfoText.of(info));
            }
        });
        return 0;
    }
}
