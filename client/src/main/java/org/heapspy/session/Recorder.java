package org.heapspy.session;

import static java.util.Objects.requireNonNull;

import java.awt.EventQueue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.heapspy.model.Bytes;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.model.Run;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.source.RunState;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
import org.heapspy.storage.FileErrors;
import org.heapspy.storage.OutputFile;
import org.heapspy.timeline.LogEntries;
import org.heapspy.timeline.Progress;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/** Copies a run to a recording as it arrives. A failed write ends the recording with a warning, and not the run. */
public final class Recorder {
    private final Consumer<Warning> warnings;
    private volatile @Nullable RecordingWriter writer;
    private volatile String name = "";
    private final Supplier<RunIndex> index;
    private CollectionCopier collections = new CollectionCopier();
    private long lastIndex;
    private @Nullable Thread exitHook;

    Recorder(Supplier<RunIndex> index, Consumer<Warning> warnings) {
        this.index = index;
        this.warnings = warnings;
    }

    /** Writes everything that is kept of a source, and returns the number of safepoints. */
    static int saveAll(SourceReader sourceReader, Path file, Progress progress) throws IOException {
        Timeline timeline = requireNonNull(sourceReader.timeline());
        boolean whole = sourceReader.isLive() || sourceReader.state() == RunState.ENDED;
        // Taken first, so that every collection in it has its frames in the span.
        RunIndex index = timeline.index();
        var collections = new CollectionCopier();
        Span span = timeline.span();
        Timeline.Reader reader = timeline.reader();
        LogEntries log = sourceReader.reports().log();
        try (OutputFile output = OutputFile.open(file)) {
            try (var writer = new RecordingWriter(output.channel(), timeline.run())) {
                for (int position = span.from(); position < span.to(); position++) {
                    progress.reached((double) (position - span.from()) / span.size());
                    Frame frame = reader.read(position);
                    collections.copyProcessesUpTo(index, frame.safepoint().index(), writer);
                    writer.frame(frame);
                    collections.copyUpTo(
                            index, frame.safepoint().index(), frame.safepoint().timeMicros(), writer);
                }
                collections.copyAll(index, writer);
                for (int entry = 0; entry < log.size(); entry++) {
                    progress.reached(1);
                    writer.report(log.get(entry));
                }
                for (Report table : sourceReader.reports().tables()) {
                    writer.report(table);
                }
                for (Warning warning : sourceReader.warnings()) {
                    writer.warning(warning);
                }
                if (!whole) {
                    writer.warning(Warning.of(Warning.Kind.SAVED_WHILE_READING));
                }
            }
            progress.reached(1);
            output.commit();
        }
        return span.size();
    }

    /** Starts with {@code current}, the frame that has last arrived, if there is one, and the collections that end there. */
    synchronized void start(Path path, Run run, Supplier<@Nullable LoadedFrame> current) throws IOException {
        stop();
        name = String.valueOf(path.getFileName());
        writer = RecordingWriter.create(path, true, run);
        // Ctrl-C ends a recording in good order.
        exitHook = Threads.onExit(this::stop);
        lastIndex = -1;
        collections = new CollectionCopier();
        LoadedFrame newest = current.get();
        if (newest != null) {
            frame(newest.frame());
            collections.skipTo(index.get(), newest.frame().safepoint());
        }
        copyCollections();
    }

    /** The file and its size, while recording. */
    public Optional<String> status() {
        return Optional.ofNullable(writer).map(open -> name + ", " + Bytes.text(open.bytes()));
    }

    public synchronized void stop() {
        stop(null);
    }

    private void stop(@Nullable IOException failedWrite) {
        RecordingWriter open = writer;
        if (open == null) {
            return;
        }
        writer = null;
        String reason = failedWrite == null ? "" : FileErrors.reason(failedWrite);
        try {
            open.close();
        } catch (IOException e) {
            reason = FileErrors.reason(e);
        }
        Optional.ofNullable(exitHook).ifPresent(Threads::cancelOnExit);
        Path beside = open.besideOldFile().orElse(null);
        if (beside != null) {
            reason = (reason.isEmpty() ? "its source ended early" : reason)
                    + ", so the old file is unchanged and the new one is " + beside.getFileName();
        }
        if (!reason.isEmpty()) {
            warnings.accept(Warning.of(Warning.Kind.RECORDING_STOPPED, name, reason));
        }
    }

    synchronized void frame(Frame frame) {
        if (frame.safepoint().index() > lastIndex) {
            lastIndex = frame.safepoint().index();
            write(open -> open.frame(frame));
        }
    }

    /** Writes the collections and stalls that the timeline has gained. */
    void copyCollections() {
        write(open -> collections.copyAll(index.get(), open));
    }

    void report(Report report) {
        write(open -> open.report(report));
    }

    void warning(Warning warning) {
        // The Swing thread warns too, and must not wait for a frame to be written.
        if (writer != null && !EventQueue.isDispatchThread()) {
            write(open -> open.warning(warning));
        }
    }

    private synchronized void write(Writing writing) {
        RecordingWriter open = writer;
        try {
            if (open != null) {
                writing.to(open);
            }
        } catch (IOException e) {
            stop(e);
        }
    }

    private interface Writing {
        void to(RecordingWriter writer) throws IOException;
    }
}
