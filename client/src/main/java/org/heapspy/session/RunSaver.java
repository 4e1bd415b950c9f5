package org.heapspy.session;

import java.io.IOException;
import java.nio.file.Path;
import org.heapspy.model.Counts;
import org.heapspy.model.Frame;
import org.heapspy.model.Report;
import org.heapspy.recording.RecordingWriter;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.RunState;
import org.heapspy.source.Warning;
import org.heapspy.storage.OutputFile;
import org.heapspy.timeline.LogEntries;
import org.heapspy.timeline.Progress;
import org.heapspy.timeline.RunIndex;
import org.heapspy.timeline.Span;
import org.heapspy.timeline.Timeline;

/** Writes the run to recordings. */
public final class RunSaver {
    private final SourceReader reader;
    private final Tasks tasks;
    private final Notices notices;

    RunSaver(SourceReader reader, Tasks tasks, Notices notices) {
        this.reader = reader;
        this.tasks = tasks;
        this.notices = notices;
    }

    /** Writes everything that is kept. */
    public void saveAs(Path file) {
        tasks.start("Saving " + file.getFileName(), progress -> {
            int saved = saveAll(reader, file, progress);
            return () -> notices.show("Saved " + Counts.text(saved, "safepoint") + " to " + file + ".");
        });
    }

    public void startRecording(Path file) {
        tasks.start("Recording to " + file.getFileName(), progress -> {
            reader.recorder().start(file, reader.run());
            reader.run().reports().bookmarks().forEach(reader.recorder()::report);
            return () -> {};
        });
    }

    public void stopRecording() {
        tasks.start("Finishing the recording", progress -> {
            reader.recorder().stop();
            return () -> notices.show("The recording is finished.");
        });
    }

    /** Returns the number of safepoints. It waits for the holders of each snapshot. */
    static int saveAll(SourceReader sourceReader, Path file, Progress progress) throws IOException {
        AnalysedRun run = sourceReader.run();
        Timeline timeline = run.timeline();
        boolean whole = sourceReader.isLive() || sourceReader.state() == RunState.ENDED;
        // Taken first, so that every collection in it has its frames in the span.
        RunIndex index = timeline.index();
        var collections = new CollectionCopier();
        Span span = timeline.span();
        Timeline.Reader reader = timeline.reader();
        LogEntries log = run.reports().log();
        try (OutputFile output = OutputFile.open(file)) {
            try (var writer = new RecordingWriter(output.channel(), timeline.run())) {
                for (int position = span.from(); position < span.to(); position++) {
                    double done = position - span.from();
                    progress.reached(done / span.size());
                    Frame frame = run.withDerivedStreams(
                            reader.read(position), share -> progress.reached((done + share) / span.size()));
                    collections.copyProcessesUpTo(index, frame.safepoint().index(), writer::report);
                    writer.frame(frame);
                    collections.copyUpTo(
                            index, frame.safepoint().index(), frame.safepoint().timeMicros(), writer::report);
                }
                collections.copyAll(index, writer::report);
                for (int entry = 0; entry < log.size(); entry++) {
                    progress.reached(1);
                    writer.report(log.get(entry));
                }
                for (Report table : run.reports().tables()) {
                    writer.report(table);
                }
                for (Warning warning : run.warnings()) {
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
}
