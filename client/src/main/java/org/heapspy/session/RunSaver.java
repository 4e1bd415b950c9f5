package org.heapspy.session;

import java.nio.file.Path;
import org.heapspy.model.Counts;
import org.heapspy.model.Run;

/** Writes the run to recordings. */
public final class RunSaver {
    private final SourceReader reader;
    private final RunData runData;
    private final Tasks tasks;
    private final Notices notices;

    RunSaver(SourceReader reader, RunData runData, Tasks tasks, Notices notices) {
        this.reader = reader;
        this.runData = runData;
        this.tasks = tasks;
        this.notices = notices;
    }

    /** Writes everything that is kept. */
    public void saveAs(Path file) {
        tasks.start("Saving " + file.getFileName(), progress -> {
            int saved = Recorder.saveAll(reader, file, progress);
            return () -> notices.show("Saved " + Counts.text(saved, "safepoint") + " to " + file + ".");
        });
    }

    public void startRecording(Path file) {
        Run run = runData.run();
        tasks.start("Recording to " + file.getFileName(), progress -> {
            reader.recorder().start(file, run, reader::newest);
            reader.reports().bookmarks().forEach(reader.recorder()::report);
            return () -> {};
        });
    }

    public void stopRecording() {
        tasks.start("Finishing the recording", progress -> {
            reader.recorder().stop();
            return () -> notices.show("The recording is finished.");
        });
    }
}
