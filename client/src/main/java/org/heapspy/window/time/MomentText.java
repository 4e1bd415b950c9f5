package org.heapspy.window.time;

import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.text.CollectionText;
import org.heapspy.text.NumberText;
import org.heapspy.text.Printable;
import org.heapspy.timeline.RunIndex;

/** Where in a run a frame is, as in "before GC 412 · young · 12.400 s". */
final class MomentText {
    private MomentText() {}

    static boolean namesCollection(Frame frame) {
        return frame.readings().gcId() != Readings.UNKNOWN || frame.readings().phase() != Readings.Phase.NONE;
    }

    static String of(RunIndex index, Frame frame) {
        Readings readings = frame.readings();
        String time = " · " + NumberText.uptime(frame.safepoint().timeMicros());
        if (!namesCollection(frame)) {
            return "at #" + frame.safepoint().index() + " · "
                    + Printable.name(index.run().nameOf(frame)) + time;
        }
        String place = switch (readings.phase()) {
            case BEFORE -> "before";
            case AFTER -> "after";
            case NONE -> "in";
        };
        return place
                + (readings.gcId() == Readings.UNKNOWN ? " a GC" : " GC " + readings.gcId())
                + index.collectionOf(frame).stream()
                        .mapToObj(row -> " · "
                                + CollectionText.of(index.collectionTable().scope(row)))
                        .findFirst()
                        .orElse("")
                + time;
    }
}
