package org.heapspy.session;

import java.io.IOException;
import java.nio.file.Path;
import org.heapspy.export.Captures;
import org.heapspy.export.SnapshotDump;
import org.heapspy.source.HeapCopier;
import org.heapspy.timeline.Breakpoint;

/** Saves a JVM's run at the hits of breakpoints, as {@code watch} does. For the Swing thread. */
public final class Capturing {
    public final Path folder;
    public final boolean withDumps;

    private final SourceReader reader;
    private final Tasks tasks;
    private final Notices notices;
    private final Captures captures;

    Capturing(Path folder, boolean withDumps, SourceReader reader, Tasks tasks, Notices notices) {
        this.folder = folder;
        this.withDumps = withDumps;
        this.reader = reader;
        this.tasks = tasks;
        this.notices = notices;
        captures = new Captures(folder, "jvm", Captures.USUAL_COUNT, Captures.USUAL_GAP);
    }

    void take(Breakpoint hit) {
        if (!captures.isDue()) {
            return;
        }
        Captures.Capture capture = captures.next();
        String told = "Captured at " + hit.label() + ": " + capture.recording()
                + (withDumps ? ", and a dump beside it." : ".")
                + (captures.areAllTaken() ? " That was the last capture." : "");
        tasks.startUnasked("Capturing", progress -> {
            RunSaver.saveAll(reader, capture.recording(), progress);
            if (withDumps) {
                SnapshotDump.write(
                        reader.heapCopier()
                                .orElseThrow(() -> new IOException("the JVM's objects cannot be read"))
                                .copy(HeapCopier.USUAL_MAX_FREEZE, progress::reached),
                        capture.dump(),
                        true,
                        progress::reached);
            }
            return () -> notices.show(told);
        });
    }
}
