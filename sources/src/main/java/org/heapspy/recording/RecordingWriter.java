package org.heapspy.recording;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.heapspy.model.Frame;
import org.heapspy.model.GcCollection;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.model.Stall;
import org.heapspy.source.Warning;
import org.heapspy.storage.OutputFile;
import org.jspecify.annotations.Nullable;

/** Writes a recording. Each frame goes to the operating system at once, so that no frame is lost if heapspy crashes. */
public final class RecordingWriter implements Closeable {
    private static final int ENTRIES_A_RECORD = 1024;
    private static final Set<Warning.Kind> EARLY_ENDS =
            Set.of(Warning.Kind.SOURCE_FAILED, Warning.Kind.UNEXPECTED_ERROR, Warning.Kind.READING_INTERRUPTED);
    private final FrameFile file;
    private final List<Warning> warnings = new ArrayList<>();
    private final List<Report> reports = new ArrayList<>();
    private final LongStream.Builder reportOffsets = LongStream.builder();
    private boolean sound = true;
    private @Nullable OutputFile output;
    private Optional<Path> beside = Optional.empty();

    /** Takes over an empty file. */
    public RecordingWriter(FileChannel channel, Run run) throws IOException {
        file = new FrameFile(channel);
        try {
            file.write(ByteBuffer.wrap(FileHeader.of(FileHeader.VERSION)));
            file.write(RunCodec.record(run));
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /**
     * Starts a recording that is kept however it ends. It is written under its own name, or beside an existing file of
     * that name. In that case it replaces the old file on closing, unless a write or the source has failed. Throws
     * {@link FileAlreadyExistsException} if the file exists and {@code overwrite} is false.
     */
    public static RecordingWriter create(Path path, boolean overwrite, Run run) throws IOException {
        if (!overwrite && Files.exists(path)) {
            throw new FileAlreadyExistsException(path.toString());
        }
        OutputFile file = OutputFile.open(path);
        try {
            var writer = new RecordingWriter(file.channel(), run);
            writer.output = file;
            writer.beside = file.keep();
            return writer;
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    public void frame(Frame frame) throws IOException {
        writeReports();
        sound = false;
        file.append(frame, FrameSummary.of(frame));
        sound = true;
    }

    public void warning(Warning warning) throws IOException {
        sound = false;
        file.write(RecordHeader.pack(
                RecordHeader.Kind.WARNING, RunCodec.write(warning, new FieldWriter()), new FieldWriter()));
        warnings.add(warning);
        sound = true;
    }

    /** Collections, stalls and the entries of a log wait for the next frame, or until they fill a record. */
    public void report(Report report) throws IOException {
        reports.add(RunCodec.asRecorded(report));
        boolean isOneOfMany =
                report instanceof Report.Entry || report instanceof GcCollection || report instanceof Stall;
        if (!isOneOfMany || reports.size() >= ENTRIES_A_RECORD) {
            writeReports();
        }
    }

    public int frames() {
        return file.frames();
    }

    public long bytes() {
        return file.length();
    }

    /** The recording's temporary path, until it replaces the old file. */
    public Optional<Path> besideOldFile() {
        return beside;
    }

    /** Adds the index, unless a write has failed. A file without one opens with a warning. */
    @Override
    public void close() throws IOException {
        try (file) {
            if (sound) {
                writeReports();
                sound = false;
                long end = file.length();
                file.write(Recording.index(file, warnings, reportOffsets.build().toArray()));
                file.write(ByteBuffer.allocate(Long.BYTES).putLong(0, end));
                if (output != null && warnings.stream().map(Warning::kind).noneMatch(EARLY_ENDS::contains)) {
                    output.commit();
                    beside = Optional.empty();
                }
            }
        }
    }

    private void writeReports() throws IOException {
        if (!reports.isEmpty()) {
            sound = false;
            reportOffsets.add(file.length());
            file.write(RecordHeader.pack(RecordHeader.Kind.REPORTS, new FieldWriter(), ReportCodec.packed(reports)));
            reports.clear();
            sound = true;
        }
    }
}
