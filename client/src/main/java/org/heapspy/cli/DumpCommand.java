package org.heapspy.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.heapspy.export.SnapshotDump;
import org.heapspy.hotspot.live.AttachedJvm;
import org.heapspy.model.Counts;
import org.heapspy.open.SourceSpec;
import org.heapspy.source.HeapCopier;
import org.heapspy.source.SourceException;
import org.heapspy.storage.FileErrors;
import org.heapspy.text.FreezeText;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "dump",
        description = {
            "Write a standard heap dump of a running JVM, which is frozen only while its heap is copied.",
            "No collection is forced. The dump has the reachable objects, and only the file's owner can read it."
        })
final class DumpCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "pid:NUMBER", converter = JvmArgument.class, description = "The JVM.")
    private SourceSpec.Jvm jvm;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "The .hprof file to write.")
    private Path output;

    @Option(names = "--overwrite", description = "Replace FILE if it exists.")
    private boolean overwrite;

    @Option(
            names = "--no-values",
            description = "Blank every primitive field and array, strings included, so that the dump can be shared.")
    private boolean noValues;

    @Mixin
    private final FreezeOption freeze = new FreezeOption();

    DumpCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException {
        RecordingSink.requireWritable(output, overwrite);
        if (!Files.exists(output) && !Files.isWritable(output.toAbsolutePath().resolveSibling("."))) {
            throw new SourceException(
                    "Cannot write " + output + ": its folder is not writable. The JVM was not frozen.");
        }
        HeapCopier.Snapshot snapshot;
        try (var attached = new AttachedJvm(jvm.pid())) {
            attached.attach();
            snapshot = attached.snapshot(freeze.most);
        }
        terminal.error(FreezeText.of(snapshot.freeze()));
        try {
            long objects = SnapshotDump.write(snapshot, output, !noValues, share -> {});
            terminal.error(
                    "Wrote " + Counts.text(objects, "object") + " to " + output + ". " + FreezeText.ofDump(!noValues));
        } catch (IOException e) {
            throw new SourceException("Cannot write " + output + ": " + FileErrors.reason(e) + ".", e);
        }
        return CommandLine.ExitCode.OK;
    }
}
