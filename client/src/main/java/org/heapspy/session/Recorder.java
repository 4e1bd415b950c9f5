package org.heapspy.session;

import static java.util.Objects.requireNonNull;

import java.awt.EventQueue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.heapspy.model.Bytes;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Sink;
import org.heapspy.source.Threads;
import org.heapspy.source.Warning;
import org.heapspy.storage.FileErrors;
import org.heapspy.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/** Copies a run to a recording as it arrives. A failed write ends the recording with a warning, and not the run. */
public final class Recorder implements Sink {
    private volatile @Nullable RecordingWriter writer;
    private volatile String name = "";
    private @Nullable AnalysedRun run;
    private CollectionCopier collections = new CollectionCopier();
    private long lastIndex;
    private @Nullable Thread exitHook;

    /** Starts with the frame that has last arrived, if there is one, and the collections that end there. */
    synchronized void start(Path path, AnalysedRun recorded) throws IOException {
        stop();
        name = String.valueOf(path.getFileName());
        run = recorded;
        writer = RecordingWriter.create(path, true, recorded.run());
        // Ctrl-C ends a recording in good order.
        exitHook = Threads.onExit(this::stop);
        lastIndex = -1;
        collections = new CollectionCopier();
        recorded.lastFrame().ifPresent(last -> {
            frame(last);
            collections.skipTo(recorded.timeline().index(), last.safepoint());
        });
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
            requireNonNull(run).warning(Warning.of(Warning.Kind.RECORDING_STOPPED, name, reason));
        }
    }

    @Override
    public synchronized void frame(Frame frame) {
        if (frame.safepoint().index() > lastIndex) {
            lastIndex = frame.safepoint().index();
            write(open -> open.frame(frame));
        }
    }

    @Override
    public void report(Report report) {
        if (Timeline.keeps(report)) {
            copyCollections();
        } else {
            write(open -> open.report(report));
        }
    }

    @Override
    public void warning(Warning warning) {
        // The Swing thread warns too, and must not wait for a frame to be written.
        if (writer != null && !EventQueue.isDispatchThread()) {
            write(open -> open.warning(warning));
        }
    }

    /** Writes the collections and stalls that the timeline has gained. */
    private void copyCollections() {
        write(open -> collections.copyAll(requireNonNull(run).timeline().index(), open::report));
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
