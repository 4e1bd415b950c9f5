package org.heapspy.timeline;

import java.util.List;
import org.heapspy.model.Readings;
import org.heapspy.model.Run;
import org.heapspy.model.Safepoint;
import org.heapspy.recording.FrameSummary;
import org.heapspy.timeline.FrameIndex.Column;

/** Collects the {@link FrameIndex} of a run, on one thread. */
final class FrameIndexBuilder {
    private final List<String> events;
    private final PackedRowsBuilder rows = new PackedRowsBuilder(Column.values().length, 1);
    private boolean inBytes;

    FrameIndexBuilder(Run run) {
        events = run.events();
    }

    FrameIndex index() {
        return new FrameIndex(rows.rows().first(), rows.rows().end(), inBytes, rows.rows());
    }

    void add(FrameSummary frame) {
        Safepoint at = frame.safepoint();
        Readings readings = frame.readings();
        rows.set(Column.INDEX, at.index());
        rows.set(Column.EVENT, at.event());
        rows.set(Column.TIME, at.timeMicros());
        rows.set(Column.USED, frame.use().used());
        rows.set(Column.CAPACITY, frame.use().capacity());
        rows.set(Column.PAUSE, readings.pauseMicros());
        rows.set(Column.ALLOCATED, readings.allocatedBytes());
        rows.set(Column.LIMIT, readings.limitBytes());
        rows.set(Column.SCRIPT_LINE, frame.scriptLine());
        rows.set(Column.NAME, readings.name().isEmpty() ? events.get(at.event()) : readings.name());
        rows.finishRow();
        inBytes = frame.use().inBytes();
    }

    void dropBefore(int position) {
        rows.dropBefore(position);
    }
}
