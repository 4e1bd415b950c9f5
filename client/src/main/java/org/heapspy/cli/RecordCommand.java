package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.heapspy.model.Bytes;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.source.Sink;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.text.Figures;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "record",
        description = {
            "Save a source as a .heapspy recording.",
            "Ctrl-C ends the recording in good order, and leaves the VM running."
        })
final class RecordCommand implements Callable<Integer>, Sink {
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

    private List<String> events = List.of();
    private @Nullable RecordingWriter writer;

    RecordCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException {
        try {
            arguments.requireOtherThanSource(output);
            if (Files.exists(output) && !overwrite) {
                throw new SourceException(output + " already exists. Choose another name, or add --overwrite.");
            }
            new Feed(arguments.spec().open(false), arguments.count(Long.MAX_VALUE), terminal, !verbose, this)
                    .run(this::finish);
        } catch (IOException e) {
            String kept = writer == null
                    ? ""
                    : " It holds the " + Figures.count(writer.frames(), "safepoint") + " before that.";
            throw new SourceException("Cannot write " + output + ": " + Printable.reason(e) + "." + kept, e);
        }
        return 0;
    }

    @Override
    public void begin(Run run) {
        events = run.events();
        write(() -> writer = RecordingWriter.create(output, overwrite, run));
    }

    @Override
    public void frame(Frame frame) {
        write(() -> requireNonNull(writer).frame(frame));
        if (verbose) {
            terminal.remark("#" + frame.safepoint().index() + " "
                    + Printable.line(events.get(frame.safepoint().event())));
        }
    }

    @Override
    public void warning(Warning warning) {
        write(() -> requireNonNull(writer).warning(warning));
    }

    private void finish() throws IOException {
        if (writer != null) {
            writer.close();
            if (verbose || Terminal.isInteractive()) {
                terminal.remark((verbose ? "" : "\n") + "Recorded " + Figures.count(writer.frames(), "safepoint")
                        + " in " + output + " (" + Bytes.text(writer.bytes()) + ").");
            }
        }
    }

    private static void write(Feed.Step step) {
        try {
            step.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
