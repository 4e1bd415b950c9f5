package org.heapspy.session;

import java.util.List;
import java.util.stream.Stream;
import org.heapspy.model.Report;
import org.heapspy.observe.Inputs;

/** The notes that have been put on safepoints. For the Swing thread. */
public final class Bookmarks {
    private final SourceReader reader;
    private final RunData runData;
    private final TimelineCursor cursor;
    private final Tasks tasks;

    Bookmarks(SourceReader reader, RunData runData, TimelineCursor cursor, Tasks tasks) {
        this.reader = reader;
        this.runData = runData;
        this.cursor = cursor;
        this.tasks = tasks;
    }

    public List<Report.Bookmark> all() {
        return Inputs.read(reader.run().reports()::bookmarks);
    }

    /** Empty where there is none. */
    public String noteAt(long safepoint) {
        return all().stream()
                .filter(mark -> mark.safepoint() == safepoint)
                .map(Report.Bookmark::note)
                .findFirst()
                .orElse("");
    }

    /** An empty note takes the bookmark away. */
    public void put(long safepoint, String note) {
        tasks.start("Keeping the bookmark", progress -> {
            reader.report(new Report.Bookmark(safepoint, note));
            return () -> {};
        });
    }

    public void show(Report.Bookmark mark) {
        if (runData.frameIndex().size() > 0) {
            cursor.moveTo(runData.frameIndex().positionOf(mark.safepoint()));
        }
    }

    /** After the last comes the first. */
    public void showNext() {
        long here = cursor.frame().map(frame -> frame.safepoint().index()).orElse(-1L);
        Stream.concat(all().stream().filter(mark -> mark.safepoint() > here), all().stream())
                .findFirst()
                .ifPresent(this::show);
    }
}
