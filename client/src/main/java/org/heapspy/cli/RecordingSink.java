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
import org.heapspy.paint.Retention;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.source.Sink;
import org.heapspy.source.SourceException;
import org.heapspy.source.Warning;
import org.heapspy.storage.FileErrors;
import org.jspecify.annotations.Nullable;

/** A sink that writes a recording. */
final class RecordingSink implements Sink, Closeable {
    private final Path output;
    private final boolean overwrite;
    private @Nullable RecordingWriter writer;

    RecordingSink(Path output, boolean overwrite) throws SourceException {
        if (Files.exists(output) && !overwrite) {
            throw new SourceException(output + " already exists. Choose another name, or add --overwrite.");
        } else if (!Files.isDirectory(output.toAbsolutePath().resolveSibling("."))) {
            throw new SourceException("Cannot write " + output + ": its folder does not exist.");
        }
        this.output = output;
        this.overwrite = overwrite;
    }

    @Override
    public void begin(Run run) {
        SourceRunner.write(() -> writer = RecordingWriter.create(output, overwrite, run));
    }

    @Override
    public void frame(Frame frame) {
        SourceRunner.write(() -> requireNonNull(writer).frame(Retention.addTo(frame)));
    }

    @Override
    public void warning(Warning warning) {
        SourceRunner.write(() -> requireNonNull(writer).warning(warning));
    }

    @Override
    public void report(Report report) {
        SourceRunner.write(() -> requireNonNull(writer).report(report));
    }

    @Override
    public void close() throws IOException {
        if (writer != null) {
            writer.close();
        }
    }

    /** Empty if nothing was written. */
    Optional<String> outcome() {
        return Optional.ofNullable(writer)
                .map(done -> "Recorded " + Counts.text(done.frames(), "safepoint") + " in " + output + " ("
                        + Bytes.text(done.bytes()) + ").");
    }

    SourceException failure(IOException cause) {
        String kept =
                writer == null ? "" : " It holds the " + Counts.text(writer.frames(), "safepoint") + " before that.";
        return new SourceException("Cannot write " + output + ": " + FileErrors.reason(cause) + "." + kept, cause);
    }
}
