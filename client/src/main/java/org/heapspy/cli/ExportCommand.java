package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.heapspy.export.FrameExport;
import org.heapspy.model.Frame;
import org.heapspy.model.Run;
import org.heapspy.source.Sink;
import org.heapspy.source.SourceException;
import org.heapspy.text.Printable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(name = "export", description = "Write a source's frames or summaries as JSON lines or CSV.")
final class ExportCommand implements Callable<Integer>, Sink {
    private final Terminal terminal;

    @Mixin
    private final SourceArguments arguments = new SourceArguments();

    @Option(names = "--table", paramLabel = "TABLE", description = "frames (the default) or summaries.")
    private FrameExport.Table table = FrameExport.Table.FRAMES;

    @Option(names = "--format", paramLabel = "FORMAT", description = "jsonl (the default) or csv.")
    private FrameExport.Format format = FrameExport.Format.JSONL;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write here and not to standard output.")
    private @Nullable Path output;

    private Writer out;
    private @Nullable FrameExport export;

    ExportCommand(Terminal terminal) {
        this.terminal = terminal;
        out = terminal.out();
    }

    @Override
    public Integer call() throws SourceException {
        try {
            if (output != null) {
                arguments.requireOtherThanSource(output);
            }
            new Feed(arguments.spec().open(false), arguments.count(Long.MAX_VALUE), terminal, output != null, this)
                    .run(() -> {
                        if (out != terminal.out()) {
                            out.close();
                        }
                    });
        } catch (IOException e) {
            // A reader such as head closes the pipe when it has had enough.
            if (output != null || !String.valueOf(e.getMessage()).contains("pipe")) {
                throw new SourceException(
                        "Cannot write " + (output == null ? "the output" : output) + ": " + Printable.reason(e) + ".",
                        e);
            }
        }
        return 0;
    }

    @Override
    public void begin(Run run) {
        try {
            out = output == null ? out : Files.newBufferedWriter(output);
            export = FrameExport.to(out, table, format, run);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void frame(Frame frame) {
        try {
            requireNonNull(export).write(frame);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
