package org.heapspy.window.time;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.heapspy.chart.TimeBase;
import org.heapspy.model.Frame;
import org.heapspy.model.Readings;
import org.heapspy.text.CollectionText;
import org.heapspy.text.NumberText;
import org.heapspy.text.Printable;
import org.heapspy.timeline.ClockTime;
import org.heapspy.timeline.RunIndex;

/** Describes a frame's place in the run, as in "before GC 412 · young · 12.400 s". */
final class MomentText {
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern(
                    "yyyy-MM-dd HH:mm:ss.SSS 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private MomentText() {}

    static boolean namesCollection(Frame frame) {
        return frame.readings().gcId() != Readings.UNKNOWN || frame.readings().phase() != Readings.Phase.NONE;
    }

    /** The clock time if the charts use it, and otherwise the uptime. */
    static String timeOf(RunIndex index, long micros) {
        return TimeBase.bestFor(index, false) == TimeBase.CLOCK
                ? CLOCK.format(Instant.ofEpochMilli((long) new ClockTime(index).epochMillis(micros)))
                : NumberText.uptime(micros);
    }

    static String of(RunIndex index, Frame frame) {
        Readings readings = frame.readings();
        String time = " · " + timeOf(index, frame.safepoint().timeMicros());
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
