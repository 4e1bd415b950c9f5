package org.heapspy.cli;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.heapspy.model.Bytes;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.source.Sink;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.storage.FileErrors;
import org.heapspy.storage.OutputFile;
import org.heapspy.storage.Unchecked;
import org.jspecify.annotations.Nullable;

/** A sink that writes a recording. */
final class RecordingSink implements Sink, Closeable {
    private final Path output;
    private final boolean overwrite;
    private final boolean keepsWhatArrives;
    private @Nullable RecordingWriter writer;
    private @Nullable OutputFile draft;

    /**
     * If the output exists and the source can be read again, the recording goes to a draft that only {@link #commit}
     * keeps. Otherwise whatever arrives is kept, even after a failure.
     */
    RecordingSink(Path output, boolean overwrite, boolean isUnrepeatable) throws SourceException {
        requireWritable(output, overwrite);
        this.output = output;
        this.overwrite = overwrite;
        keepsWhatArrives = isUnrepeatable || !Files.exists(output);
    }

    /**
     * Checks the output before any work is done. An existing file may be irreplaceable, so it needs {@code overwrite}.
     */
    static void requireWritable(Path output, boolean overwrite) throws SourceException {
        if (Files.exists(output) && !overwrite) {
            throw new SourceException(output + " already exists. Choose another name, or add --overwrite.");
        } else if (!Files.isDirectory(output.toAbsolutePath().resolveSibling("."))) {
            throw new SourceException("Cannot write " + output + ": its folder does not exist.");
        }
    }

    @Override
    public void begin(Run run) {
        Unchecked.run(() -> {
            if (keepsWhatArrives) {
                writer = RecordingWriter.create(output, overwrite, run);
            } else {
                draft = OutputFile.open(output);
                writer = new RecordingWriter(draft.channel(), run);
            }
        });
    }

    @Override
    public void frame(Frame frame) {
        Unchecked.run(() -> requireNonNull(writer).frame(frame));
    }

    @Override
    public void warning(Warning warning) {
        Unchecked.run(() -> requireNonNull(writer).warning(warning));
    }

    @Override
    public void report(Report report) {
        Unchecked.run(() -> requireNonNull(writer).report(report));
    }

    @Override
    public void close() throws IOException {
        finish(false);
    }

    /** Closes the recording after the source has been read successfully. */
    void commit() throws IOException {
        finish(true);
    }

    /** Empty if nothing was written. */
    Optional<String> outcome() {
        return Optional.ofNullable(writer)
                .map(done -> "Recorded " + Counts.text(done.frames(), "safepoint") + " in " + output + " ("
                        + Bytes.text(done.bytes()) + ").");
    }

    /** A message for the user, if the recording was closed without replacing the old file. */
    Optional<String> oldFileKept() {
        return Optional.ofNullable(writer)
                .flatMap(RecordingWriter::besideOldFile)
                .map(beside -> " What arrived is in " + beside + ".")
                .or(() -> Optional.ofNullable(draft).map(discarded -> ""))
                .map(rest -> output + " is unchanged." + rest);
    }

    SourceException failure(IOException cause) {
        String kept = oldFileKept()
                .or(() -> Optional.ofNullable(writer)
                        .map(cut -> "It holds the " + Counts.text(cut.frames(), "safepoint") + " before that."))
                .map(text -> " " + text)
                .orElse("");
        return new SourceException("Cannot write " + output + ": " + FileErrors.reason(cause) + "." + kept, cause);
    }

    private void finish(boolean isWhole) throws IOException {
        try (OutputFile written = draft) {
            if (writer != null) {
                writer.close();
            }
            if (written != null && isWhole) {
                written.commit();
                draft = null;
            }
        }
    }
}
