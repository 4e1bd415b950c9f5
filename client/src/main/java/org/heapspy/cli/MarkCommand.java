package org.heapspy.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.heapspy.model.Counts;
import org.heapspy.open.Marking;
import org.heapspy.source.SourceException;
import org.heapspy.text.Printable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "mark",
        description = {
            "Mark students' collectors. Each subfolder of FOLDER is one submission, and runs in a process of its own.",
            "Exits with 3 if any submission fails. The collectors run with your permissions."
        })
final class MarkCommand implements Callable<Integer> {
    private static final int SOME_FAILED = 3;

    private final Terminal terminal;

    @Parameters(paramLabel = "FOLDER", description = "The folder of the submissions.")
    private Path folder = Path.of("");

    @Option(
            names = "--script",
            paramLabel = "FILE",
            description = "A scenario to run in addition to the built-in ones.")
    private List<Path> scenarios = new ArrayList<>();

    @Option(
            names = "--time-limit",
            paramLabel = "TIME",
            converter = TimeArgument.class,
            description = "The time limit for all the runs of one submission. Default: 30s.")
    private Duration timeLimit = Duration.ofSeconds(30);

    @Option(names = "--json", description = "Print one JSON list.")
    private boolean json;

    MarkCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException, IOException, InterruptedException {
        List<Marking.Result> results = Marking.of(folder, scenarios, timeLimit);
        long passed = results.stream().filter(Marking.Result::passed).count();
        if (json) {
            terminal.printJson(results.stream().map(MarkCommand::fieldsOf).toList());
        } else {
            int width = results.stream()
                    .mapToInt(result -> result.submission().length())
                    .max()
                    .orElse(1);
            for (Marking.Result result : results) {
                terminal.print(("%-" + width + "s  %s")
                        .formatted(
                                Printable.line(result.submission()),
                                result.reason() == null ? "passed" : "failed  " + Printable.line(result.reason())));
            }
            terminal.print("\n" + passed + " of " + Counts.text(results.size(), "submission") + " passed.");
        }
        return passed == results.size() ? 0 : SOME_FAILED;
    }

    private static Map<String, Object> fieldsOf(Marking.Result result) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("submission", result.submission());
        fields.put("passed", result.passed());
        Optional.ofNullable(result.reason()).ifPresent(reason -> fields.put("reason", reason));
        return fields;
    }
}
